"""A Nim bot to start from. Change choose_move, and run:

    python3 starter.py HOST PORT CODE [NAME]
"""
import itertools
import json
import secrets
import socket
import sys
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any, TextIO

SILENCE_SECONDS = 8.0  # After this long with no message the bot pings, and after as long again it gives the link up.


def choose_move(piles: list[int], state: dict[str, Any]) -> tuple[int, int]:
    """Return a pile, counted from 1, and how many to take from it."""
    take = state["rules"]["take"]
    fewest = min(take) if isinstance(take, list) else 1
    return piles.index(max(piles)) + 1, fewest


class LinkLost(Exception):
    """Apart from OSError, so that a fault in choose_move is not taken for one in the network."""


def connect(host: str, port: int) -> socket.socket:
    try:
        return socket.create_connection((host, port), timeout=SILENCE_SECONDS)
    except OSError as error:
        raise LinkLost(error) from error


def send(link: socket.socket, kind: str, **fields: Any) -> None:
    try:
        link.sendall(json.dumps({"type": kind, **fields}).encode() + b"\n")
    except OSError as error:
        raise LinkLost(error) from error


def receive(link: socket.socket) -> bytes:
    for _ in range(2):
        try:
            return link.recv(65536)
        except socket.timeout:
            send(link, "ping")
        except OSError as error:
            raise LinkLost(error) from error
    raise LinkLost("the server does not answer")


def messages(link: socket.socket) -> Iterator[dict[str, Any]]:
    """Yield each message of the server, until LinkLost."""
    unfinished = b""
    while received := receive(link):
        *lines, unfinished = (unfinished + received).split(b"\n")
        try:
            yield from map(json.loads, lines)
        except ValueError as error:
            raise LinkLost("this is not a Nim server") from error
    raise LinkLost("the server closed the connection")


def position_of(state: dict[str, Any]) -> dict[str, Any]:
    """A request with these fields counts in this position only. Older servers send no revision."""
    return {key: state[key] for key in ("room", "game", "ply", "revision") if key in state}


def score_of(marks: dict[str, Any]) -> str:
    return f"Won {marks['table'][0]['won']} of {marks['positions']}."


def save(saved: TextIO, secret: str) -> None:
    saved.truncate(0)
    print(secret, file=saved, flush=True)


def ask_for_seat(link: socket.socket, saved: TextIO, code: str) -> None:
    """Until a token arrives the file holds a nonce, with which a repeated join gets the same seat."""
    saved.seek(0)
    secret = saved.read().strip() or "nonce-" + secrets.token_hex(16)
    if secret.startswith("nonce-"):
        save(saved, secret)
        send(link, "join", code=code, nonce=secret)
    else:
        send(link, "resume", token=secret)


def play(link: socket.socket, saved: TextIO, rooms: set[str]) -> None:
    """Answer the server's messages until there is nothing left to play. Add each room to those played in."""
    seat = 0
    position: dict[str, Any] = {}
    has_answered = False
    reported_game = None
    for message in messages(link):
        kind, reason = message["type"], message.get("reason")
        if kind in ("joined", "entered"):
            seat = message.get("seat", 0)
            save(saved, message["token"])
            if kind == "joined":
                rooms.add(message["room"])
        elif kind == "marks" and rooms:
            return print(score_of(message))
        elif kind == "marks" and message["status"] == "finished":
            sys.exit("The host has ended this assignment.")
        elif kind == "marks":
            send(link, "again")  # The assignment's last run was over before this bot started.
        elif kind == "state" and message["turn"] == seat:
            if position != position_of(message) or not has_answered:
                position, has_answered = position_of(message), True
                pile, count = choose_move(message["piles"], message)
                send(link, "move", pile=pile, count=count, id="move", **position)
        elif kind == "state" and message["result"]:
            if reported_game != (message["room"], message["game"]):
                reported_game = (message["room"], message["game"])
                print("I won." if message["result"]["winner"] == seat else "I lost.", flush=True)
            if any(player["left"] for player in message["players"]):
                return
            if "event" not in message and not message["players"][seat - 1]["again"]:
                send(link, "again", id="optional")
        elif kind in ("standings", "left"):
            return
        elif reason == "not_playing":
            has_answered = False  # After a pause the same position comes again.
        elif reason in (None, "stale_move", "shutting_down") or message.get("id") == "optional":
            continue
        elif message.get("id") == "move":
            print(f"My move was refused: {message['message']} I resign this game.", flush=True)
            send(link, "resign", **position)
        else:
            if reason in ("bad_token", "closed"):
                saved.truncate(0)
            sys.exit(message["message"])


def token_file(name: str) -> TextIO:
    """Open the first of this bot's files that no running copy of it holds."""
    folder = Path.home() / ".nim-bot"
    folder.mkdir(mode=0o700, exist_ok=True)
    for copy in itertools.count(1):
        file = (folder / f"{name.upper().encode().hex()}-{copy}").open("a+")
        try:
            if sys.platform != "win32":
                import fcntl
                fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
            break
        except BlockingIOError:
            file.close()
    return file


def main(host: str, port: str, code: str, name: str = "Starter bot") -> None:
    saved, has_connected = token_file(f"{port} {code} {name}"), False
    rooms: set[str] = set()
    while True:
        try:
            with connect(host, int(port)) as link:
                has_connected = True
                send(link, "hello", protocol=1, name=name)
                ask_for_seat(link, saved, code)
                return play(link, saved, rooms)
        except LinkLost as error:
            if not has_connected:
                sys.exit(f"Cannot connect to {host} port {port}: {error}")
            print(f"The connection is lost: {error}. Trying again...", flush=True)
            time.sleep(1)


if __name__ == "__main__":
    if len(sys.argv) not in (4, 5) or not sys.argv[2].isdigit():
        sys.exit(__doc__)
    main(*sys.argv[1:])
