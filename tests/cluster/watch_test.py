"""scripts/cluster, as someone who kills a node and watches."""
import os
import re
import signal
import socket
import subprocess
import unittest
from pathlib import Path

from programs import PATIENCE_SECONDS, ROOT, children_of, process_status

SCRIPT = ROOT / "scripts/cluster"


class Watching(unittest.TestCase):
    def test_a_killed_leader_is_followed_by_another_and_ctrl_c_leaves_nothing(self):
        script = self.enterContext(subprocess.Popen([SCRIPT, "--port", "0"], stdout=subprocess.PIPE, text=True))
        self.addCleanup(script.terminate)

        def shown(pattern):
            return next(found for line in script.stdout if (found := re.search(pattern, line)))[1]

        port, folder = int(shown(r"http://127.0.0.1:(\d+)")), Path(shown(r"logs are in (\S+)\."))
        leader = shown(r"PID (\d+)\) LEADER")
        os.kill(int(leader), signal.SIGKILL)
        shown(rf"(?=.*LEADER).*PID ({leader})\) down")
        self.assertTrue(folder.exists())
        socket.create_connection(("127.0.0.1", port), PATIENCE_SECONDS).close()
        children = children_of(script.pid)
        self.assertGreaterEqual(len(children), 4)
        script.send_signal(signal.SIGINT)
        self.assertEqual(script.wait(PATIENCE_SECONDS), 0)
        self.assertEqual([pid for pid in children if process_status(pid)[0] != "Z"], [])
        self.assertFalse(folder.exists())

    def test_a_port_in_use_is_named(self):
        with socket.create_server(("127.0.0.1", 0)) as taken:
            port = str(taken.getsockname()[1])
            done = subprocess.run([SCRIPT, "--port", port], capture_output=True, text=True, timeout=PATIENCE_SECONDS)
        self.assertEqual(done.returncode, 1)
        self.assertIn(f"cannot use port {port}", done.stderr)


if __name__ == "__main__":
    unittest.main()
