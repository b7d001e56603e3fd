"""Manual.cmake on the two layouts of CLI11's help."""
import subprocess
import tempfile
import unittest
from pathlib import Path

SCRIPT = Path(__file__).resolve().parents[2] / "cmake/packaging/Manual.cmake"
OPTIONS = "OPTIONS:\n  -h, --help   Print this; and exit\n"


def page_from(help_text):
    with tempfile.TemporaryDirectory() as scratch:
        Path(scratch, "help").write_text(help_text)
        Path(scratch, "template").write_text("@help@")
        Path(scratch, "program").write_text("#!/bin/sh\ncat help\n")
        Path(scratch, "program").chmod(0o700)
        done = subprocess.run(["cmake", "-DPROGRAM=./program", "-DTEMPLATE=template", "-DPAGE=page", "-P", SCRIPT],
                              cwd=scratch, capture_output=True)
        return Path(scratch, "page").read_text().strip() if done.returncode == 0 else None


class Manual(unittest.TestCase):
    def test_only_the_options_are_taken_from_either_layout(self):
        for start in ("Serves Nim.\nUsage: nim-server [OPTIONS]\n\n",
                      "Serves Nim, in a description \nthat wraps. \n\n\nnim-server [OPTIONS] [HOST]\n\n\n"):
            self.assertEqual(page_from(start + OPTIONS), OPTIONS.strip())

    def test_an_unknown_layout_fails_the_build(self):
        self.assertIsNone(page_from("Serves Nim.\n" + OPTIONS))

    def test_help_that_looks_like_markup_stays_text(self):
        self.assertEqual(page_from("x [OPTIONS]\nData in\n./nim-data or a\\b\n"), "Data in\n\\&./nim-data or a\\eb")


if __name__ == "__main__":
    unittest.main()
