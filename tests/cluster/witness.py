"""Holds every state that a player sees against all that were seen before."""
import math
from dataclasses import dataclass, field
from typing import Any

from programs import Failure

Message = dict[str, Any]

# The server takes 200 ms to call something a stall, and on a busy machine notices later still.
GAP_ALLOWANCE_SECONDS = 1.0


def require(condition: object, promise: str, *evidence: object) -> None:
    if not condition:
        raise Failure(f"{promise}: {', '.join(map(str, evidence))}")


@dataclass
class Gap:
    """A time in which a fault certainly kept a player from moving."""

    start: float = math.inf
    end: float = math.inf

    def seconds_within(self, start: float, end: float) -> float:
        return max(0.0, min(end, self.end) - max(start, self.start))


@dataclass
class Game:
    moves: dict[int, tuple[int, int, int]] = field(default_factory=dict)  # By ply: seat, pile and count.
    result: Message | None = None


class RoomWitness:
    def __init__(self) -> None:
        self.games: dict[int, Game] = {}
        self.latest: Message = {"revision": -1, "game": 0, "ply": 0}
        self.first_sent: dict[int, float] = {}  # When a move first answered each of the last revisions.
        self.standing_ms: dict[int, int] = {}  # Each seat's time when it last was not on turn.
        self.gaps: dict[int, list[Gap]] = {1: [], 2: []}
        self.most_charged_for_gap = 0.0
        self.turns_with_gap = 0

    def sent_move(self, revision: int, now: float) -> None:
        self.first_sent.setdefault(revision, now)
        self.first_sent.pop(revision - 2, None)

    def saw(self, state: Message, at_least: int, now: float) -> None:
        """`at_least` is a revision that somebody had seen before this state can have been sent."""
        room, latest = state["room"], self.latest
        require(state["revision"] >= at_least, "something seen was lost", room, f"revision {at_least}", state)
        game = self.games.setdefault(state["game"], Game())
        if last := state["last_move"]:
            move = last["seat"], last["pile"], last["count"]
            seen = game.moves.setdefault(state["ply"], move)
            require(move == seen, "two moves were seen at one ply", room, seen, state)
        if result := state["result"]:
            require(result["reason"] == "rules", "a game was cut short", state)
            game.result = result
        if state["revision"] == latest["revision"]:
            require(all(state[key] == latest[key] for key in ("game", "ply", "piles", "result")),
                    "two positions were seen at one revision", latest, state)
        if state["revision"] >= latest["revision"] and state["status"] != "waiting":
            self.check_clocks(state, now)
            self.latest = state

    def check_clocks(self, state: Message, now: float) -> None:
        before = self.latest
        if state["game"] != before["game"]:
            self.standing_ms.clear()
        for seat in {1, 2} - {state["turn"]}:
            left = state["players"][seat - 1]["clock_ms"]
            cost = (self.standing_ms.get(seat, state["clock"]["seconds"] * 1000) - left) / 1000
            if seat == before.get("turn") and state["game"] == before["game"]:
                self.check_turn(seat, cost, now)
            else:
                require(cost == 0, "a clock changed out of turn", before, state)
            self.standing_ms[seat] = left

    def check_turn(self, seat: int, cost: float, now: float) -> None:
        require(cost >= 0, "a clock gained time", f"{-cost} s", self.latest)
        # The turn began no sooner than the move before it was sent. A game's first turn has no such bound.
        if (began := self.first_sent.get(self.latest["revision"] - 1)) is None:
            return
        gap = sum(gap.seconds_within(began, now) for gap in self.gaps[seat])
        excess = cost - (now - began - gap)
        require(excess <= GAP_ALLOWANCE_SECONDS, "a clock was charged for the gap",
                f"a turn of {now - began:.2f} s with a gap of {gap:.2f} s cost {cost} s", self.latest)
        self.most_charged_for_gap = max(self.most_charged_for_gap, excess)
        self.turns_with_gap += gap > GAP_ALLOWANCE_SECONDS
        self.gaps[seat] = [gap for gap in self.gaps[seat] if gap.end > now]
