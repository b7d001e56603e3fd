"""The Compose files as `docker compose config` reads them, which needs no engine."""
import json
import os
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
SKIPPED = 77
PLAIN = {name: value for name, value in os.environ.items() if not name.startswith(("NIM_", "COMPOSE_"))}


def find_compose():
    for command in ["docker", "compose"], ["docker-compose"], [str(ROOT / "build/tools/compose/bin/docker-compose")]:
        if shutil.which(command[0]):
            version = subprocess.run([*command, "version", "--short"], capture_output=True, text=True)
            if version.returncode == 0 and not version.stdout.startswith("1."):
                return command
    return None


def configuration(name="compose.yaml", env_file=None, shell=None):
    with tempfile.TemporaryDirectory() as scratch:
        folder = shutil.copytree(ROOT / "docker", Path(scratch, "docker"), ignore=shutil.ignore_patterns(".env"))
        if env_file:
            (folder / ".env").write_text(env_file)
        done = subprocess.run([*COMPOSE, "--file", name, "config", "--format", "json"], cwd=folder, text=True,
                              env=PLAIN | (shell or {}), capture_output=True)
    assert done.returncode == 0 and not done.stderr, f"{name}: {done.stderr}"
    return json.loads(done.stdout)


def settings(service):
    return {name: value for name, value in service.get("environment", {}).items() if value is not None}


def ports(service):
    return [(int(port["published"]), port["target"]) for port in service["ports"]]


def compose_files():
    return sorted(path.name for path in ROOT.glob("docker/compose*.yaml"))


class Compose(unittest.TestCase):
    def test_every_file_is_valid_with_no_env_file(self):
        self.assertIn("compose.yaml", compose_files())
        for name in compose_files():
            self.assertTrue(configuration(name)["services"])

    def test_in_every_file_any_variable_of_the_env_file_reaches_every_server(self):
        wanted = {"NIM_PUBLIC_URL": "http://nim.example.org", "NIM_KEEP_DAYS": "90"}
        for name in compose_files():
            services = configuration(name, "".join(f"{key}={value}\n" for key, value in wanted.items()))["services"]
            servers = [service for service in services.values() if service.get("image") == "nim"]
            self.assertTrue(servers, name)
            for server in servers:
                self.assertLessEqual(wanted.items(), settings(server).items(), name)

    def test_with_no_settings_the_server_gets_none_and_port_7777(self):
        server = configuration()["services"]["server"]
        self.assertEqual((settings(server), ports(server)), ({}, [(7777, 7777)]))

    def test_the_volume_has_the_name_that_the_documented_restore_uses(self):
        volume = configuration()["volumes"]["data"]["name"]
        self.assertIn(f"-v {volume}:/data nim --restore", (ROOT / "docs/operating.md").read_text())

    def test_the_published_port_is_the_one_that_the_server_listens_on(self):
        for shell, port in ({}, 8000), ({"NIM_PORT": "9000"}, 9000):
            server = configuration(env_file="NIM_PORT=8000\n", shell=shell)["services"]["server"]
            self.assertEqual((settings(server), ports(server)), ({"NIM_PORT": str(port)}, [(port, port)]))

    def test_the_public_url_can_still_come_from_the_shell(self):
        shell = {"NIM_PUBLIC_URL": "http://nim.example.org"}
        self.assertEqual(settings(configuration(shell=shell)["services"]["server"]), shell)


if __name__ == "__main__":
    COMPOSE = find_compose()
    if not COMPOSE:
        print("Skipped: Docker Compose 2 or later is not installed.")
        sys.exit(SKIPPED)
    unittest.main()
