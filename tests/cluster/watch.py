"""Runs PostgreSQL, three nodes and HAProxy on this machine, so that you can kill a node and watch."""
import argparse
import signal
import sys
import time

from nodes import Cluster, running_cluster, running_database
from programs import Failure, Node, Port, process_status

RESTART_SECONDS = 10
STOP_SIGNALS = signal.SIGINT, signal.SIGTERM, signal.SIGHUP

INVITATION = """\
Three nodes are running behind HAProxy. This address works on this machine only:
  scripts/play 127.0.0.1 {port}
  or open http://127.0.0.1:{port}/

Start a game, and then try these in another terminal:
  kill -9 PID       a crash. The node is started again after {restart} seconds, with a new PID.
  kill PID          a clean stop, as in an upgrade. The same goes for it.
  kill -STOP PID    a freeze, until kill -CONT PID

The logs are in {folder}. Ctrl-C stops everything, and deletes them and the games.
"""


def is_frozen(node: Node) -> bool:
    return process_status(node.pid)[0] == "T"


def role_of(node: Node, metrics: dict[str, float], newest_term: float) -> str:
    if not node.is_running():
        return "down"
    if not metrics:
        return "frozen" if is_frozen(node) else "not answering"
    # A leader that wakes from a freeze believes for a moment that it still leads.
    if not metrics["nim_linked"] or metrics["nim_term"] < newest_term:
        return "seeking leader"
    return "LEADER" if metrics["nim_leader"] else "gateway"


def describe(nodes: list[Node]) -> str:
    metrics = [{} if is_frozen(node) else node.metrics(seconds=0.5) for node in nodes]
    newest_term = max(said.get("nim_term", 0) for said in metrics)
    return "".join(f"{node.name} (PID {node.pid}) {role_of(node, said, newest_term):<16}"
                   for node, said in zip(nodes, metrics)).rstrip()


def watch(cluster: Cluster) -> None:
    """Prints a line whenever a role changes, and starts again what has ended."""
    shown = ""
    ended_at: dict[str, float] = {}
    while True:
        if (line := describe(cluster.nodes)) != shown:
            print(time.strftime("%T"), line, flush=True)
            shown = line
        for program in *cluster.nodes, cluster.database, cluster.balancer:
            if program.is_running():
                continue
            if time.monotonic() - ended_at.setdefault(program.name, time.monotonic()) >= RESTART_SECONDS:
                print(time.strftime("%T"), f"Starting {program.name} again.", flush=True)
                del ended_at[program.name]
                program.start()
        time.sleep(0.2)


def stop(*_: object) -> None:
    for number in STOP_SIGNALS:  # A second Ctrl-C must not cut the clean-up short.
        signal.signal(number, signal.SIG_IGN)
    sys.exit(0)


def main() -> None:
    parser = argparse.ArgumentParser(prog="scripts/cluster", description=__doc__)
    parser.add_argument("--port", type=int, default=7777, help="where players connect; 0 picks a free one")
    port = parser.parse_args().port
    if not 0 <= port <= 65535:
        parser.error(f"--port must be from 0 to 65535, not {port}")
    for number in STOP_SIGNALS:
        signal.signal(number, stop)
    try:
        front = Port(port)
        with running_database() as database, running_cluster(database, front=front) as cluster:
            print(INVITATION.format(port=front.number, restart=RESTART_SECONDS, folder=database.log.parent))
            watch(cluster)
    except Failure as failure:
        sys.exit(f"scripts/cluster: {failure}")


if __name__ == "__main__":
    main()
