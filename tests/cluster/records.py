"""A tournament that runs beside the rooms, and the check of what the server has kept against what was seen."""
import itertools
from collections import Counter
from functools import reduce
from operator import xor

from players import CLOCK, Crowd, Player, join, line
from witness import Message, require

PILES = [5, 6, 7]
PLIES_IN_A_MATCH = 26  # Roughly.


async def check_reviews(crowd: Crowd) -> list[Message]:
    """Every game that is known to be over must have the moves and the result that were seen."""
    over = [(code, number, game) for code, witness in crowd.witnesses.items() for number, game in witness.games.items()
            if game.result or number < witness.latest["game"]]
    reviews = await crowd.ask(*(line("review", code=code, game=number) for code, number, _ in over))
    for (_, _, game), review in zip(over, reviews):
        kept = {ply: (move["seat"], move["pile"], move["count"]) for ply, move in enumerate(review["moves"], 1)}
        require(game.moves.items() <= kept.items() and game.result in (None, review["result"]),
                "a review differs from the game that was seen", game, review)
    return reviews


def count_mistakes(review: Message, seat: int) -> int:
    piles, mistakes = list(review["start"]), 0
    for move in review["moves"]:
        was_won = reduce(xor, piles) != 0
        piles[move["pile"] - 1] -= move["count"]
        mistakes += move["seat"] == seat and was_won and reduce(xor, piles) != 0
    return mistakes


class Entrant(Player):
    def __init__(self, tournament: "Tournament", name: str, think_seconds: float) -> None:
        super().__init__(tournament.crowd, name, join(tournament.code), think_seconds)
        self.tournament = tournament
        self.has_entered = False
        self.round = 0
        self.standings: Message | None = None

    def hear(self, message: Message) -> None:
        super().hear(message)
        self.has_entered |= message["type"] == "entered"
        if message["type"] == "joined":
            self.round = message["round"]
        if message["type"] == "standings":
            self.standings = message

    def move(self, state: Message) -> None:
        if self.round == self.tournament.rounds and not self.tournament.may_end:
            self.think(state)
        else:
            super().move(state)


class Tournament:
    """A round robin, paced to last about `seconds`. Its last round waits for `finish`."""

    def __init__(self, crowd: Crowd, size: int, seconds: float) -> None:
        self.crowd, self.size, self.rounds = crowd, size, size - 1
        self.think_seconds = seconds / (self.rounds * PLIES_IN_A_MATCH)
        self.code = ""
        self.entrants: list[Entrant] = []
        self.may_end = False

    async def start(self) -> None:
        hosting, = await self.crowd.ask(line("host", format="round_robin", clock=CLOCK, rules={"piles": PILES}))
        self.code = hosting["event"]
        self.entrants = [Entrant(self, f"Entrant {number}", self.think_seconds) for number in range(self.size)]
        await self.crowd.until(lambda: all(entrant.has_entered for entrant in self.entrants), "all had entered")
        # A start that is sent again after a failover is refused if the first went through.
        await self.crowd.ask(line("start", code=self.code, key=hosting["key"], id="may repeat"))

    async def finish(self) -> None:
        self.may_end = True
        for entrant in self.entrants:
            entrant.think_seconds = 0
        for number in range(1, self.rounds + 1):
            await self.crowd.until(lambda: any(each.round >= number or each.standings for each in self.entrants),
                                   f"round {number} began")
        await self.crowd.until(lambda: all(entrant.standings for entrant in self.entrants), "the tournament ended")

    async def check_table(self) -> None:
        """Works the table out from the games' moves."""
        rounds = await self.crowd.ask(*(line("round", code=self.code, round=n + 1) for n in range(self.rounds)))
        reviews = await self.crowd.ask(*(line("review", code=game["room"], game=game["game"])
                                         for listed in rounds for game in listed["games"]))
        names = sorted(entrant.name for entrant in self.entrants)
        met = Counter(tuple(sorted(review["names"])) for review in reviews)
        require(met == dict.fromkeys(itertools.combinations(names, 2), 2), "not every pair played two games", met)
        wins = Counter(review["names"][review["moves"][-1]["seat"] - 1] for review in reviews)
        mistakes: Counter[str] = Counter()
        for review, seat in itertools.product(reviews, (1, 2)):
            mistakes[review["names"][seat - 1]] += count_mistakes(review, seat)
        order = sorted((-wins[name], mistakes[name]) for name in names)
        right = {name: [order.index((-wins[name], mistakes[name])) + 1, wins[name], 2 * self.rounds - wins[name],
                        mistakes[name]] for name in names}
        for standings in *await self.crowd.ask(line("standings", code=self.code)), self.entrants[0].standings or {}:
            table = {row["name"]: [row[key] for key in ("rank", "wins", "losses", "mistakes")]
                     for row in standings["table"]}
            require(table == right, "the tournament's table is wrong", table, right)
