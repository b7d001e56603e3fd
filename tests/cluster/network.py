"""Where the nodes run: all on loopback, or each in a network namespace whose links can be cut."""
import os
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path

from programs import Program, find, run, wait_until

INSIDE = "TEST_IN_OWN_NETWORK"


class Loopback:
    hub = "127.0.0.1"

    def add_host(self, number: int, folder: Path, cleanup: ExitStack) -> tuple[str, list[str]]:
        """The address of a node, and the command that runs a program there."""
        return self.hub, []


class Namespaces(Loopback):
    """A bridge in this process's own namespace joins the nodes'. None has a name, so none outlasts the test."""

    hub = "10.77.0.1"

    def __init__(self) -> None:
        run(find("ip"), "-batch", "-", text=f"link set lo up\nlink add hub type bridge\n"
                                            f"address add {self.hub}/24 dev hub\nlink set hub up\n")

    def add_host(self, number: int, folder: Path, cleanup: ExitStack) -> tuple[str, list[str]]:
        holder = Program(folder / f"network{number}.log", ["unshare", "--net", "sleep", "infinity"])
        holder.start()
        cleanup.callback(holder.stop)
        namespace = f"/proc/{holder.pid}/ns/net"
        wait_until(lambda: not os.path.samefile(namespace, "/proc/self/ns/net"), "a namespace was made")
        host, prefix = f"10.77.0.{10 + number}", ["nsenter", f"--net={namespace}"]
        run(find("ip"), "-batch", "-", text=f"link add wire{number} type veth peer name wire netns {holder.pid}\n"
                                            f"link set wire{number} master hub up\n")
        run(*prefix, find("ip"), "-batch", "-", text=f"link set lo up\naddress add {host}/24 dev wire\n"
                                                     "link set wire up\n")
        return host, prefix


def enter_own_network() -> Loopback:
    """Starts this script again in a namespace of its own, if the system allows all that `Namespaces` needs."""
    if os.environ.get(INSIDE):
        return Namespaces()
    trial = "ip link add type bridge && ip link add type veth && nft add table ip cut"
    if subprocess.run(["unshare", "--net", "sh", "-c", trial], capture_output=True).returncode != 0:
        return Loopback()
    os.execvpe("unshare", ["unshare", "--net", *sys.orig_argv], os.environ | {INSIDE: "1"})
