"""Plays the choose_move of starter.py against the server's computer, and prints the score."""
import argparse
import json
import socket
import sys
from typing import Any

from starter import LinkLost, choose_move, connect, messages, position_of, send


def play_games(link: socket.socket, games: int) -> dict[str, Any]:
    """Return the last game's final state."""
    position: dict[str, Any] = {}
    for message in messages(link):
        if message["type"] == "error" and message.get("id") == "move":
            print(f"Your move was refused: {message['message']} That game is resigned.")
            send(link, "resign", **position)
        elif message["type"] == "error":
            sys.exit(message["message"])
        elif message["type"] != "state":
            continue
        elif message["turn"] == 1:
            position = position_of(message)
            pile, count = choose_move(message["piles"], message)
            send(link, "move", pile=pile, count=count, id="move", **position)
        elif message["result"] and message["game"] < games:
            send(link, "again")
        elif message["result"]:
            break
    return message


def rules_from(text: str) -> Any:
    try:
        return json.loads(text)
    except ValueError as error:
        raise argparse.ArgumentTypeError(f"this is not JSON: {error}") from error


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("host")
    parser.add_argument("port", type=int)
    parser.add_argument("--computer", choices=["random", "fair", "perfect"], default="fair")
    parser.add_argument("--games", type=int, default=100)
    parser.add_argument("--rules", type=rules_from, default={}, help='as JSON, such as {"last_stone": "loses"}')
    options = parser.parse_args()
    if options.games < 1:
        parser.error("--games must be 1 or more")
    try:
        with connect(options.host, options.port) as link:
            send(link, "hello", protocol=1, name="Practice bot")
            send(link, "create", rules=options.rules, opponent=options.computer, private=True)
            state = play_games(link, options.games)
    except LinkLost as error:
        sys.exit(f"Cannot play on {options.host} port {options.port}: {error}")
    mine, its = (player["wins"] for player in state["players"])
    print(f"Your bot {mine}, the {options.computer} computer {its}. Room {state['room']} has the games for review.")


if __name__ == "__main__":
    main()
