"""The faults, and how long the rooms take to move again after one."""
import asyncio
import math
import signal
import time
from collections.abc import Sequence
from dataclasses import dataclass

from network import Namespaces
from nodes import Cluster
from players import Crowd, Player, Room, all_move
from programs import PATIENCE_SECONDS, Node, find, run
from witness import require


@dataclass
class Target:
    cluster: Cluster
    leader: Node
    gateway: Node


class Fault:
    name = ""
    hits_everyone = True
    needs_namespaces = False
    # A node that stops cleanly may go on playing for a moment.
    acts_at_once = True
    # Without a time, it lasts until every room has moved again.
    most_seconds: float | None = None
    stops_all_play = False

    def begin(self, target: Target) -> None:
        raise NotImplementedError

    def has_taken_effect(self, target: Target) -> bool:
        return True

    def end(self, target: Target) -> None:
        raise NotImplementedError


class Signal(Fault):
    def __init__(self, number: signal.Signals, role: str, most_seconds: float | None = None) -> None:
        self.number, self.most_seconds = number, most_seconds
        self.name = f"{'brief ' if most_seconds else ''}{number.name} of the {role}"
        self.hits_everyone = role == "leader"
        self.acts_at_once = number != signal.SIGTERM

    def victim(self, target: Target) -> Node:
        return target.leader if self.hits_everyone else target.gateway

    def begin(self, target: Target) -> None:
        node = self.victim(target)
        if self.number == signal.SIGSTOP:
            return node.freeze()
        node.send(self.number)

    def has_taken_effect(self, target: Target) -> bool:
        return self.number == signal.SIGSTOP or not self.victim(target).is_running()

    def end(self, target: Target) -> None:
        node = self.victim(target)
        if self.number == signal.SIGSTOP:
            return node.send(signal.SIGCONT)
        if self.number == signal.SIGTERM:
            require(node.process and node.process.returncode == 0, "a node did not stop cleanly", node.last_lines(60))
        node.start()


def drop_packets(node: Node, incoming: str, outgoing: str) -> None:
    run(*node.prefix, find("nft"), "--file", "-", text=f"""table ip cut {{
        chain in {{ type filter hook input priority 0; {incoming} drop; }}
        chain out {{ type filter hook output priority 0; {outgoing} drop; }}
    }}\n""")


def pass_packets(node: Node) -> None:
    run(*node.prefix, find("nft"), "delete table ip cut")


class CutFromDatabase(Fault):
    name = "leader cut off from the database"
    needs_namespaces = True

    def begin(self, target: Target) -> None:
        port = target.cluster.database.port.number
        hub = Namespaces.hub
        drop_packets(target.leader, f"ip saddr {hub} tcp sport {port}", f"ip daddr {hub} tcp dport {port}")

    def end(self, target: Target) -> None:
        pass_packets(target.leader)


class CutFromLeader(Fault):
    name = "gateway cut off from the leader"
    needs_namespaces = True
    hits_everyone = False

    def begin(self, target: Target) -> None:
        drop_packets(target.gateway, f"ip saddr {target.leader.host}", f"ip daddr {target.leader.host}")

    def end(self, target: Target) -> None:
        pass_packets(target.gateway)


class DatabaseKilled(Fault):
    name = "PostgreSQL killed and restarted"
    most_seconds = 2.5
    stops_all_play = True

    def begin(self, target: Target) -> None:
        target.cluster.database.kill()

    def end(self, target: Target) -> None:
        target.cluster.database.start()


SIGNALS = signal.SIGKILL, signal.SIGSTOP, signal.SIGTERM
FAULTS = [*(Signal(number, role) for role in ("leader", "gateway") for number in SIGNALS),
          Signal(signal.SIGSTOP, "leader", most_seconds=3),  # It wakes before, during or after the takeover.
          CutFromDatabase(), CutFromLeader(), DatabaseKilled()]


async def choose_target(cluster: Cluster, crowd: Crowd, fault: Fault) -> tuple[Target, list[Player]]:
    """Waits until the cluster is whole. Gives the leader, the busier gateway, and the players that will be hit."""
    deadline = time.monotonic() + PATIENCE_SECONDS
    while True:
        links = {player: player.link for player in crowd.players if player.link}
        if leader := await asyncio.to_thread(cluster.leader_if_whole):
            break
        cluster.database.require_running()
        require(time.monotonic() < deadline, "waited in vain", "until the cluster was whole again")
        await asyncio.sleep(0.05)
    names = await asyncio.to_thread(cluster.balancer.node_names)
    gateway = max((node for node in cluster.nodes if node is not leader),
                  key=lambda node: list(names.values()).count(node.name))
    hit = [player for player, link in links.items() if player.link is link
           and (fault.hits_everyone or names.get(link.get_extra_info("sockname")[1]) == gateway.name)]
    return Target(cluster, leader, gateway), hit


async def inflict(fault: Fault, cluster: Cluster, crowd: Crowd, rooms: Sequence[Room]) -> float:
    """The seconds until every room had moved again: from the fault, or from its end if nobody can play before."""
    await choose_target(cluster, crowd, fault)
    await all_move(crowd, rooms)
    await asyncio.sleep(crowd.random.uniform(0, 0.5))
    target, hit = await choose_target(cluster, crowd, fault)
    fault.begin(target)
    start = time.monotonic()
    for room in rooms:
        room.mark()
    for player in hit:
        player.begin_gap(start if fault.acts_at_once else math.inf)

    def end() -> None:
        for player in hit:
            player.end_gap()
        fault.end(target)

    if fault.most_seconds:
        await asyncio.sleep(crowd.random.uniform(0, fault.most_seconds))
        end()
    if fault.stops_all_play:
        start = time.monotonic()
    await crowd.until(lambda: fault.has_taken_effect(target), "the node had exited")
    moved_at = await all_move(crowd, rooms)
    if not fault.most_seconds:
        end()
    return moved_at - start
