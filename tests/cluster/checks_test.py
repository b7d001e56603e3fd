"""The fault test's checks fail when they should: the database is changed behind the nodes' backs."""
import asyncio
import unittest

from nodes import running_cluster, running_database
from players import CLOCK, Crowd, Player, join, line
from programs import Failure, wait_until
from records import Tournament, check_reviews
from witness import Gap, RoomWitness

# docs/storage.md has the layout of a logged move.
COUNT_AT, CLOCK_AT = 13, 15


class FirstMoveOnly(Player):
    def think(self, state):
        if state["ply"] == 0:
            self.move(state)


def change_move(code, offset, bits, in_row):
    found = f"position('{code}'::bytea IN moves)"
    at = f"{found} - 1 + {offset}"
    return (f"UPDATE move_log SET moves = set_byte(moves, {at}, get_byte(moves, {at}) # {bits}) WHERE {found} > 0;"
            f"UPDATE rooms SET {in_row} WHERE code = '{code}' AND moves != ''")


class Tampering(unittest.IsolatedAsyncioTestCase):
    @classmethod
    def setUpClass(cls):
        cls.database = cls.enterClassContext(running_database())
        cls.cluster = cls.enterClassContext(running_cluster(cls.database))

    async def asyncSetUp(self):
        asyncio.get_running_loop().set_debug(False)
        self.crowd = Crowd([self.cluster.balancer.port.number], seed=1)
        self.addAsyncCleanup(asyncio.sleep, 0)
        self.addCleanup(self.crowd.leave)

    def change_while_down(self, sql):
        for node in self.cluster.nodes:
            node.stop()
        self.database.ask(sql + "; UPDATE nim_lease SET expires = now()")
        for node in self.cluster.nodes:
            node.start()
        wait_until(self.cluster.leader_if_whole, "the nodes had a leader")

    async def one_move(self):
        """The room's code. The move is in the log, and in the room's row too if a player has dropped since."""
        first = FirstMoveOnly(self.crowd, "Ada", line("create", clock=CLOCK, rules={"piles": [9]}), 0)
        await self.crowd.until(lambda: first.room, "there was a room")
        FirstMoveOnly(self.crowd, "Bo", join(first.room), 0)
        await self.crowd.until(lambda: self.crowd.witnesses[first.room].latest["ply"] == 1, "a move was seen")
        return first.room

    async def require_failure(self, promise):
        with self.assertRaisesRegex(Failure, promise):
            await self.crowd.until(lambda: False, "a check failed")

    async def test_a_deleted_move_is_missed(self):
        code = await self.one_move()
        self.change_while_down(f"DELETE FROM move_log; UPDATE rooms SET moves = '', revision = 1 WHERE code = '{code}'")
        await self.require_failure("^something seen was lost")

    async def test_a_changed_move_is_noticed(self):
        code = await self.one_move()
        self.change_while_down(change_move(code, COUNT_AT, 3, "moves = set_byte(moves, 1, get_byte(moves, 1) # 3)"))
        await self.require_failure("^two moves were seen at one ply")

    async def test_a_changed_clock_is_noticed(self):
        code = await self.one_move()
        self.change_while_down(change_move(code, CLOCK_AT + 3, 1, "clock1 = clock1 - 2000"))
        await self.require_failure("^a clock changed out of turn")

    async def test_any_other_error_than_shutting_down_is_noticed(self):
        code = await self.one_move()
        self.change_while_down(f"UPDATE rooms SET token1 = sha256('another') WHERE code = '{code}'")
        await self.require_failure("^a player got an error.*bad_token")

    async def test_a_changed_table_and_a_game_that_differs_from_its_review_are_noticed(self):
        tournament = Tournament(self.crowd, 2, seconds=0.1)
        await tournament.start()
        await tournament.finish()
        self.crowd.leave()
        await tournament.check_table()
        await check_reviews(self.crowd)
        self.change_while_down("UPDATE entrants SET mistakes = mistakes + 1")
        with self.assertRaisesRegex(Failure, "^the tournament's table is wrong"):
            await tournament.check_table()
        self.crowd.witnesses[tournament.entrants[0].room].games[1].moves[1] = (1, 1, 3)
        with self.assertRaisesRegex(Failure, "^a review differs"):
            await check_reviews(self.crowd)


class Clocks(unittest.TestCase):
    def play_turn_of_five_seconds(self, gap, cost_ms):
        witness = RoomWitness()
        witness.gaps[2].append(gap)
        for ply, now, left in (0, 0, 60_000), (1, 0, 60_000), (2, 5, 60_000 - cost_ms):
            witness.saw({"room": "KXQ7M4", "status": "playing", "game": 1, "ply": ply, "revision": ply + 1,
                         "turn": ply % 2 + 1, "last_move": None, "result": None, "clock": {"seconds": 60},
                         "players": [{"clock_ms": 60_000}, {"clock_ms": left}]}, 0, now)
            witness.sent_move(ply + 1, now)

    def test_a_turn_may_cost_its_time_outside_the_gap(self):
        self.play_turn_of_five_seconds(Gap(), 5000)
        self.play_turn_of_five_seconds(Gap(1, 3), 3000)

    def test_a_clock_that_ran_through_the_gap_is_noticed(self):
        with self.assertRaisesRegex(Failure, "^a clock was charged for the gap"):
            self.play_turn_of_five_seconds(Gap(1, 3), 5000)


if __name__ == "__main__":
    unittest.main()
