"""Connections that speak JSON lines, for the rows that need exact requests rather than a load."""
import json
import selectors
import socket
from collections.abc import Iterable
from typing import Any

Message = dict[str, Any]
PATIENCE_SECONDS = 120


def line(kind: str, **fields: object) -> bytes:
    return json.dumps({"type": kind, **fields}, separators=(",", ":")).encode() + b"\n"


class Peer:
    def __init__(self, port: int) -> None:
        self.socket = socket.create_connection(("127.0.0.1", port), PATIENCE_SECONDS)
        self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.unread = bytearray()
        self.ask("welcome", "hello", protocol=1, name="Bench")

    def fill(self) -> bytes:
        if not (chunk := self.socket.recv(2**20)):
            raise SystemExit(f"The server closed a connection after {self.unread[-200:]!r}")
        self.unread += chunk
        return chunk

    def read(self) -> Message:
        while (end := self.unread.find(b"\n")) < 0:
            self.fill()
        message: Message = json.loads(self.unread[:end])
        del self.unread[:end + 1]
        return message

    def expect(self, *kinds: str) -> Message:
        """Skips other messages, but no error."""
        while (message := self.read())["type"] not in kinds:
            if message["type"] == "error":
                raise SystemExit(f"The server refused: {message['message']}")
        return message

    def ask(self, answer: str, kind: str, /, **fields: object) -> Message:
        self.socket.sendall(line(kind, **fields))
        return self.expect(answer)


class Answers:
    """Awaits `count` messages of a kind on each connection. It parses none, to stay out of the timings."""

    def __init__(self, peers: Iterable[Peer], kind: str, count: int = 1) -> None:
        self.mark = f'"type":"{kind}"'.encode()
        self.count = count
        self.selector = selectors.DefaultSelector()
        for peer in peers:
            self.selector.register(peer.socket, selectors.EVENT_READ, peer)

    def have_come(self, seconds: float = 0) -> bool:
        for key, _ in self.selector.select(seconds):
            peer: Peer = key.data
            if b'"type":"error"' in peer.fill():
                peer.expect()
            if peer.unread.count(self.mark) >= self.count:
                self.selector.unregister(peer.socket)
        return self.missing() == 0

    def missing(self) -> int:
        return len(self.selector.get_map())
