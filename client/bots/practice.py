"""Plays the choose_move of starter.py against the server's computer, and prints the score."""
import argparse
import json
import socket
import sys
from typing import Any

from starter import LinkLost, choose_move, connect, messages, position_of, score_of, send


def play_games(link: socket.socket, games: int) -> dict[str, Any]:
    """Return the last game's final state, or an assignment's marks."""
    position: dict[str, Any] = {}
    for message in messages(link):
        if message["type"] == "error" and message.get("id") == "move":
            print(f"Your move was refused: {message['message']} That game is resigned.")
            send(link, "resign", **position)
        elif message["type"] == "error":
            sys.exit(message["message"])
        elif message["type"] == "hosting":
            send(link, "join", code=message["event"])
        elif message["type"] == "marks":
            break
        elif message["type"] != "state":
            continue
        elif message["turn"] == 1:
            position = position_of(message)
            pile, count = choose_move(message["piles"], message)
            send(link, "move", pile=pile, count=count, id="move", **position)
        elif message["result"] and "event" not in message:
            if message["game"] >= games:
                break
            send(link, "again")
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
    parser.add_argument("--computer", choices=["random", "fair", "perfect"], help="default fair")
    parser.add_argument("--games", type=int, help="default 100")
    parser.add_argument("--deals", type=int, help="play an assignment of this many positions, which can all be won")
    parser.add_argument("--rules", type=rules_from, default={}, help='as JSON, such as {"last_stone": "loses"}')
    options = parser.parse_args()
    if options.deals is not None and (options.computer or options.games is not None):
        parser.error("--deals goes with neither --computer nor --games")
    computer, games = options.computer or "fair", 100 if options.games is None else options.games
    if games < 1:
        parser.error("--games must be 1 or more")
    try:
        with connect(options.host, options.port) as link:
            send(link, "hello", protocol=1, name="Practice bot")
            if options.deals is None:
                send(link, "create", rules=options.rules, opponent=computer, private=True)
            else:
                send(link, "assign", rules=options.rules, deals=options.deals)
            last = play_games(link, games)
    except LinkLost as error:
        sys.exit(f"Cannot play on {options.host} port {options.port}: {error}")
    if last["type"] == "marks":
        print(f"{score_of(last)}\nRoom {last['table'][0]['room']} has the games for review.")
    else:
        mine, its = (player["wins"] for player in last["players"])
        print(f"Your bot {mine}, the {computer} computer {its}. Room {last['room']} has the games for review.")


if __name__ == "__main__":
    main()
