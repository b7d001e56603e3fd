"""starter.py and practice.py against a scripted server on loopback, which makes each fault of a link on cue."""
import json
import os
import socket
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

BOTS = Path(__file__).resolve().parents[2] / "client/bots"
PATIENCE = 20
JOINED = {"type": "joined", "room": "KXQ7M4", "seat": 1, "token": "secret"}
CLOSED = {"type": "error", "reason": "closed", "message": "The server's operator has closed KXQ7M4."}
IMPATIENT = "starter.SILENCE_SECONDS = 1"


def state(game, result=None):
    players = [{"wins": 0, "again": False, "left": False}] * 2
    return {"type": "state", "room": "KXQ7M4", "game": game, "ply": 0, "piles": [3], "turn": None if result else 1,
            "result": result, "players": players, "rules": {"take": "any"}}


def failing_connection(number):
    return f"""
import errno, itertools, socket
connect, attempts = socket.create_connection, itertools.count(1)
def create_connection(*arguments, **options):
    if next(attempts) == {number}:
        raise OSError(errno.ENETUNREACH, "Network is unreachable")
    return connect(*arguments, **options)
socket.create_connection = create_connection
"""


class Peer:
    def __init__(self, connection):
        connection.settimeout(PATIENCE)
        self.connection, self.lines = connection, connection.makefile("rb")

    def send(self, *messages):
        self.connection.sendall(b"".join(json.dumps(message).encode() + b"\n" for message in messages))

    def expect(self, kind):
        while (message := json.loads(self.lines.readline()))["type"] != kind:
            pass
        return message

    def close(self):
        self.lines.close()
        self.connection.close()


class Link(unittest.TestCase):
    def start(self, script, prelude=""):
        self.listener = self.enterContext(socket.create_server(("127.0.0.1", 0)))
        self.listener.settimeout(PATIENCE)
        address = ["127.0.0.1", str(self.listener.getsockname()[1])]
        call = "starter.main(*sys.argv[1:], 'KXQ7M4')" if script == "starter" else "import practice; practice.main()"
        self.home = self.enterContext(tempfile.TemporaryDirectory())
        self.bot = self.enterContext(subprocess.Popen(
            [sys.executable, "-B", "-c", f"import sys, starter\n{prelude}\n{call}", *address], cwd=BOTS, text=True,
            env={**os.environ, "HOME": self.home},
            stdout=subprocess.PIPE, stderr=subprocess.PIPE))
        self.addCleanup(self.bot.kill)

    def accept(self, request):
        peer = Peer(self.listener.accept()[0])
        self.addCleanup(peer.close)
        peer.expect(request)
        return peer

    def expect_failure(self, cause):
        errors = self.bot.communicate(timeout=PATIENCE)[1]
        self.assertEqual(self.bot.returncode, 1)
        self.assertIn(cause, errors)
        self.assertNotIn("Traceback", errors)

    def expect_a_move_in_the_next_game(self, peer):
        peer.send(JOINED, state(1), state(1, {"winner": 1}), state(2))
        self.assertEqual([peer.expect("move")["game"] for _ in range(2)], [1, 2])

    def test_the_starter_keeps_the_lines_that_came_before_it_moved(self):
        self.start("starter")
        self.expect_a_move_in_the_next_game(self.accept("join"))

    def test_practice_keeps_the_lines_that_came_before_it_moved(self):
        self.start("practice")
        self.expect_a_move_in_the_next_game(self.accept("create"))

    def test_the_starter_tries_again_while_the_network_is_unreachable(self):
        self.start("starter", failing_connection(2))
        peer = self.accept("join")
        peer.send(JOINED)
        peer.close()
        self.accept("resume")

    def test_the_starter_names_a_network_that_is_unreachable_from_the_start(self):
        self.start("starter", failing_connection(1))
        self.expect_failure("Network is unreachable")

    def test_the_starter_leaves_a_silent_link_for_a_new_one(self):
        self.start("starter", IMPATIENT)
        self.accept("join").send(JOINED)
        self.accept("resume")

    def test_the_starter_stays_on_a_quiet_link_that_answers_pings(self):
        self.start("starter", "starter.SILENCE_SECONDS = 3")
        peer = self.accept("join")
        peer.send(JOINED)
        for _ in range(2):
            peer.expect("ping")
            peer.send({"type": "pong"})
        self.expect_a_move_in_the_next_game(peer)

    def test_an_os_error_in_choose_move_is_not_taken_for_a_lost_link(self):
        self.start("starter", "starter.choose_move = lambda piles, state: open('no-such-table')")
        self.accept("join").send(JOINED, state(1))
        self.assertIn("no-such-table", self.bot.communicate(timeout=PATIENCE)[1])

    def test_the_starter_ends_and_forgets_its_seat_when_the_operator_closes_the_room(self):
        self.start("starter")
        self.accept("join").send(JOINED, CLOSED)
        self.expect_failure(CLOSED["message"])
        self.assertEqual([file.read_text() for file in Path(self.home, ".nim-bot").iterdir()], [""])

    def test_practice_ends_when_the_operator_closes_the_room(self):
        self.start("practice")
        self.accept("create").send(JOINED, CLOSED)
        self.expect_failure(CLOSED["message"])

    def test_practice_gives_up_on_a_silent_link(self):
        self.start("practice", IMPATIENT)
        self.accept("create")
        self.expect_failure("does not answer")

    def test_practice_names_a_link_that_ends_in_the_middle_of_a_line(self):
        self.start("practice")
        peer = self.accept("create")
        peer.connection.sendall(b'{"type":"sta')
        peer.close()
        self.expect_failure("closed the connection")


if __name__ == "__main__":
    unittest.main()
