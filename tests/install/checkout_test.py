"""A clone made with the settings of Git for Windows."""
import os
import subprocess
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
NO_SETTINGS = {"PATH": os.environ["PATH"], "GIT_CONFIG_NOSYSTEM": "1"}


def git(*arguments):
    command = ["git", "-c", "user.name=test", "-c", "user.email=test@example.org", *arguments]
    return subprocess.run(command, env=NO_SETTINGS, check=True, stdout=subprocess.PIPE, text=True).stdout


class Checkout(unittest.TestCase):
    def test_a_clone_with_autocrlf_has_the_same_bytes_in_every_file(self):
        with tempfile.TemporaryDirectory() as scratch:
            # A repository of its own, so that uncommitted changes count and the sources need not be a clone.
            origin, clone = Path(scratch, "origin"), Path(scratch, "clone")
            git("init", "--quiet", "--bare", origin)
            git("-C", ROOT, "--git-dir", origin, "--work-tree", ".", "add", "--all")
            git("-C", ROOT, "--git-dir", origin, "--work-tree", ".", "commit", "--quiet", "--message", "All")
            git("clone", "--quiet", "--config", "core.autocrlf=true", origin, clone)
            names = git("-C", clone, "ls-files", "-z").strip("\0").split("\0")
            self.assertIn("scripts/setup", names)
            self.assertEqual([name for name in names if (clone / name).read_bytes() != (ROOT / name).read_bytes()], [])


if __name__ == "__main__":
    unittest.main()
