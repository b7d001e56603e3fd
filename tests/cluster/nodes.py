"""Three nodes with their database and their balancer."""
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path

from network import Loopback
from programs import Balancer, Database, Node, Port, wait_until


def agreed_leader(nodes: Sequence[Node]) -> Node | None:
    """The leader, if all of these nodes are linked to it."""
    for node in nodes:
        node.require_running()
    metrics = [node.metrics() for node in nodes]
    leaders = [node for node, said in zip(nodes, metrics) if said.get("nim_leader")]
    is_agreed = all(said.get("nim_linked") for said in metrics) and len({said["nim_term"] for said in metrics}) == 1
    return leaders[0] if is_agreed and len(leaders) == 1 else None


@dataclass
class Cluster:
    database: Database
    nodes: list[Node]
    balancer: Balancer

    def leader_if_whole(self) -> Node | None:
        return agreed_leader(self.nodes) if self.balancer.nodes_in_use() == len(self.nodes) else None


@contextmanager
def running_database(host: str = Loopback.hub) -> Iterator[Database]:
    # /tmp may be in memory, where a commit costs nothing.
    with tempfile.TemporaryDirectory(prefix="nim-cluster-", dir="/var/tmp") as folder:
        database = Database(Path(folder), host)
        try:
            database.start()
            wait_until(database.is_ready, "PostgreSQL was ready")
            yield database
        finally:
            database.stop()


@contextmanager
def running_cluster(database: Database, network: Loopback = Loopback(), front: Port | None = None) -> Iterator[Cluster]:
    folder, front = database.log.parent, front or Port()
    flags = ["--trusted-proxy", network.hub]
    with ExitStack() as cleanup:
        nodes = [Node(folder / f"node{number}.log", database, *network.add_host(number, folder, cleanup), *flags)
                 for number in (1, 2, 3)]
        cluster = Cluster(database, nodes, Balancer(folder, front, nodes))
        for program in *nodes, cluster.balancer:
            cleanup.callback(program.stop)
            program.start()
        wait_until(cluster.leader_if_whole, "the nodes had a leader")
        yield cluster
