"""Breaks a cluster at random moments while it carries busy rooms and a tournament, and checks what the players see."""
import argparse
import asyncio
import os
import random
import resource
import signal
import statistics
import sys
from collections import defaultdict

from faults import FAULTS, Fault, choose_target, inflict
from network import Namespaces, enter_own_network
from nodes import Cluster, running_cluster, running_database
from players import Crowd, Room, all_move
from programs import PATIENCE_SECONDS, Failure
from records import Tournament, check_reviews
from witness import require

THINK_SECONDS = 0.25
SECONDS_PER_FAULT = 3


def plan(kinds: list[Fault], count: int, seed: int) -> list[Fault]:
    faults = [kinds[index % len(kinds)] for index in range(count)]
    random.Random(seed).shuffle(faults)
    return faults


def report(times: dict[str, list[float]], crowd: Crowd, reviews: int) -> None:
    print(f"\n{'Seconds until every room moved again':<38}faults  median  most")
    for name in (fault.name for fault in FAULTS if fault.name in times):
        print(f"{name:<38}{len(times[name]):6}{statistics.median(times[name]):8.2f}{max(times[name]):6.2f}")
    print("PostgreSQL's time counts from its restart.")
    witnesses = crowd.witnesses.values()
    moves = sum(len(game.moves) for witness in witnesses for game in witness.games.values())
    print(f"{moves} moves were seen and none lost, {reviews} reviews agree, and the tournament's table is right.")
    print(f"{sum(witness.turns_with_gap for witness in witnesses)} turns had a gap of over a second. No clock lost "
          f"more than {max(witness.most_charged_for_gap for witness in witnesses):.2f} s beyond its time outside gaps.")


async def play_through(faults: list[Fault], cluster: Cluster, room_count: int, seed: int) -> None:
    crowd = Crowd([cluster.balancer.port.number], seed)
    times: defaultdict[str, list[float]] = defaultdict(list)
    try:
        tournament = Tournament(crowd, 6 if room_count < 100 else 16, SECONDS_PER_FAULT * len(faults))
        await tournament.start()
        rooms = [Room(crowd, THINK_SECONDS) for _ in range(room_count)]
        for number, fault in enumerate(faults, 1):
            print(f"{number:3} {fault.name}: ", end="", flush=True)
            times[fault.name].append(await inflict(fault, cluster, crowd, rooms))
            print(f"{times[fault.name][-1]:.2f} s", flush=True)
        await choose_target(cluster, crowd, faults[-1])
        await tournament.finish()
        await all_move(crowd, rooms)
    finally:
        crowd.leave()
    await tournament.check_table()
    report(times, crowd, len(await check_reviews(crowd)))


def stop_cleanly(cluster: Cluster) -> None:
    """A sanitizer reports leaks only now."""
    for node in cluster.nodes:
        node.send(signal.SIGTERM)
        require(node.process and node.process.wait(PATIENCE_SECONDS) == 0, "a node did not stop cleanly", node.name)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--faults", type=int, help="how many; by default one of each kind")
    parser.add_argument("--rooms", type=int, default=20)
    parser.add_argument("--seed", type=int, default=os.environ.get("TEST_SEED", 1))
    options = parser.parse_args()
    if options.rooms < 1 or (options.faults is not None and options.faults < 1):
        parser.error("--faults and --rooms must be at least 1")
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    network = enter_own_network()
    kinds = [fault for fault in FAULTS if isinstance(network, Namespaces) or not fault.needs_namespaces]
    for name in (fault.name for fault in FAULTS if fault not in kinds):
        print(f"Skipped, as network namespaces need root, iproute2 and nftables: {name}")
    faults = plan(kinds, options.faults or len(kinds), options.seed)
    with running_database(network.hub) as database, running_cluster(database, network) as cluster:
        try:
            asyncio.run(play_through(faults, cluster, options.rooms, options.seed))
            stop_cleanly(cluster)
        except Failure as failure:
            for program in database, cluster.balancer, *cluster.nodes:
                print(f"\n== {program.name}\n{program.last_lines(40)}")
            sys.exit(f"\nFAILED with --seed {options.seed}: {failure}")


if __name__ == "__main__":
    main()
