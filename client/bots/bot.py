"""A Nim bot to start from. Change choose_move, and run: nim-client --local --bot "python3 bot.py" """
import sys


def choose_move(piles: list[int]) -> tuple[int, int]:
    """Return a pile, counted from 1, and how many to take from it."""
    return piles.index(max(piles)) + 1, 1


for line in sys.stdin:
    pile, count = choose_move([int(size) for size in line.split()])
    print(pile, count, flush=True)  # Only moves go here. To debug, print with file=sys.stderr.
