"""Fills a data folder with finished games."""
import itertools
import random
import sqlite3
from contextlib import closing
from pathlib import Path

import rig

GAMES_PER_ROOM = 2


def copy_row(database: sqlite3.Connection, table: str, where: str, **replaced: str) -> None:
    """Copy one row for each entry of the table `wanted`, with some columns replaced."""
    columns = [row[1] for row in database.execute(f"PRAGMA table_info({table})")]
    values = ", ".join(replaced.get(column, f"sample.{column}") for column in columns)
    database.execute(f"INSERT OR IGNORE INTO {table} SELECT {values} "
                     f"FROM wanted, (SELECT * FROM {table} WHERE {where} LIMIT 1) AS sample")


def fill(data: Path, games: int) -> None:
    """Play real games, and copy one of them and its room under new codes."""
    with rig.nim(data) as server:
        while server.measure("--seconds", 0.2, "--fleeting")["games"] == 0:
            pass
    with closing(sqlite3.connect(data / "nim.db")) as database, database:
        draw = random.Random(1)
        codes = {"".join(draw.choices("3479CDFGHJKMNPQRTVWX", k=6)): None for _ in range(games)}
        database.execute("CREATE TEMP TABLE wanted (code TEXT)")
        database.executemany("INSERT INTO wanted VALUES (?)", zip(itertools.islice(codes, games // GAMES_PER_ROOM)))
        copy_row(database, "rooms", "winner IS NOT NULL", code="wanted.code", game=str(GAMES_PER_ROOM))
        for game in range(1, GAMES_PER_ROOM + 1):
            copy_row(database, "games", "true", id="NULL", room="wanted.code", game=str(game))
        assert database.execute("SELECT count(*) FROM games").fetchone()[0] >= games
