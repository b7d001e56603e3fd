"""PostgreSQL, a node and HAProxy, each as a child process that can be killed and started again."""
import http.client
import os
import re
import secrets
import shutil
import signal
import socket
import subprocess
import time
from collections.abc import Callable, Sequence
from contextlib import closing, suppress
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PATIENCE_SECONDS = 120
NOBODY = 65534


class Failure(Exception):
    """A program has failed, or the cluster has broken a promise."""


def wait_until(condition: Callable[[], object], what: str) -> None:
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not condition():
        if time.monotonic() > deadline:
            raise Failure(f"waited in vain until {what}")
        time.sleep(0.02)


def run(*command: object, env: dict[str, str] | None = None, text: str = "") -> str:
    done = subprocess.run(list(map(str, command)), env=env, input=text, capture_output=True, text=True)
    if done.returncode != 0:
        raise Failure(f"{' '.join(map(str, command))}: {done.stderr.strip()}")
    return done.stdout.strip()


def find(name: str) -> str:
    """Debian keeps these off an ordinary user's PATH."""
    folders = [*map(str, sorted(Path("/usr/lib/postgresql").glob("*/bin"))), os.environ["PATH"], "/usr/sbin"]
    if not (path := shutil.which(name, path=os.pathsep.join(folders))):
        raise Failure(f"{name} is not installed; scripts/setup cluster installs it")
    return path


def process_status(pid: int | str) -> list[str]:
    """The state's letter and the parent's id. A process that is gone counts as a zombie."""
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[:2]
    except OSError:
        return ["Z", "0"]


def children_of(parent: int) -> list[int]:
    return [int(pid) for pid in os.listdir("/proc") if pid.isdigit() and int(process_status(pid)[1]) == parent]


class Port:
    """Stays bound without listening, so that nothing else is given the number while its program is down."""

    def __init__(self, number: int = 0) -> None:
        self.socket = socket.socket()
        self.socket.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        try:
            self.socket.bind(("127.0.0.1", number))
        except OSError as error:
            raise Failure(f"cannot use port {number}: {error.strerror}") from error
        self.number: int = self.socket.getsockname()[1]


class Program:
    """It ends with this process, even if that is killed, and does not get the terminal's Ctrl-C."""

    stop_signal = signal.SIGKILL

    def __init__(self, log: Path, command: Sequence[object], variables: dict[str, str] | None = None) -> None:
        self.name = log.stem
        self.log = log
        self.command = list(map(str, command))
        inherited = {name: value for name, value in os.environ.items() if not name.startswith(("NIM_", "PG"))}
        self.env = inherited | (variables or {})
        self.process: subprocess.Popen[bytes] | None = None

    def start(self) -> None:
        with self.log.open("a") as log:
            self.process = subprocess.Popen(["setpriv", f"--pdeathsig={self.stop_signal.name}", *self.command],
                                            env=self.env, cwd="/", stdin=subprocess.DEVNULL, stdout=log, stderr=log,
                                            start_new_session=True)

    @property
    def pid(self) -> int:
        assert self.process
        return self.process.pid

    def is_running(self) -> bool:
        return self.process is not None and self.process.poll() is None

    def require_running(self) -> None:
        if not self.is_running():
            raise Failure(f"{self.name} has exited. Its log ends:\n{self.last_lines()}")

    def last_lines(self, count: int = 20) -> str:
        lines = self.log.read_text(errors="replace").splitlines()
        return "\n".join([line for line in lines if not re.search(r" info +(room|game) ", line)][-count:])

    def send(self, number: signal.Signals) -> None:
        if self.process:
            self.process.send_signal(number)

    def freeze(self) -> None:
        """Waits until all its threads have stopped. On a busy machine some run on for a while after SIGSTOP."""
        self.require_running()
        self.send(signal.SIGSTOP)
        os.waitid(os.P_PID, self.pid, os.WSTOPPED | os.WEXITED | os.WNOWAIT)

    def stop(self) -> None:
        if self.process:
            self.send(self.stop_signal)
            self.send(signal.SIGCONT)
            self.process.wait()


class Database(Program):
    stop_signal = signal.SIGQUIT

    def __init__(self, folder: Path, host: str) -> None:
        self.port = Port()
        self.url = f"postgresql://nim@{host}:{self.port.number}/postgres"
        self.password = secrets.token_hex(16)
        home = folder / "postgresql"
        home.mkdir(mode=0o700)
        (home / "password").write_text(self.password)
        user = []
        if os.geteuid() == 0:  # PostgreSQL refuses to run as root.
            user = [f"--reuid={NOBODY}", f"--regid={NOBODY}", "--clear-groups"]
            folder.chmod(0o711)
            for path in home, home / "password":
                os.chown(path, NOBODY, NOBODY)
        super().__init__(folder / "postgresql.log",
                         [*user, find("postgres"), "-D", home / "data", "-h", host, "-p", self.port.number, "-k", ""],
                         {"LC_ALL": "C", "PGPASSWORD": self.password})
        run("setpriv", *user, find("initdb"), "--no-sync", "--encoding=UTF8", "--username=nim", "--auth=scram-sha-256",
            f"--pwfile={home / 'password'}", home / "data", env=self.env)
        (home / "data/pg_hba.conf").write_text("host all nim samenet scram-sha-256\n")

    def is_ready(self) -> bool:
        self.require_running()
        return subprocess.run([find("pg_isready"), "--quiet", "--dbname", self.url], env=self.env).returncode == 0

    def ask(self, sql: str) -> str:
        return run(find("psql"), "-XAtq", "--set=ON_ERROR_STOP=1", self.url, env=self.env, text=sql)

    def kill(self) -> None:
        """All of its processes, since a session would go on committing without the first."""
        assert self.process
        self.freeze()
        children = children_of(self.pid)
        for child in children:
            os.kill(child, signal.SIGKILL)
        self.process.kill()
        self.process.wait()
        wait_until(lambda: all(process_status(child)[0] == "Z" for child in children), "PostgreSQL was gone")


class Node(Program):
    def __init__(self, log: Path, database: Database, host: str, prefix: Sequence[object], *flags: object) -> None:
        self.host, self.prefix = host, prefix
        self.port, self.metrics_port = Port(), Port()
        server = Path(os.environ["NIM_BIN_DIR"]).resolve() / "nim-server"
        super().__init__(log, [*prefix, server, "--database", database.url, "--listen", host, "--port",
                               self.port.number, "--metrics-port", self.metrics_port.number, *flags],
                         {"PGPASSWORD": database.password})

    def metrics(self, seconds: float = 2) -> dict[str, float]:
        """Empty if the node does not answer."""
        with suppress(OSError, http.client.HTTPException):
            with closing(http.client.HTTPConnection(self.host, self.metrics_port.number, timeout=seconds)) as link:
                link.request("GET", "/metrics")
                text = link.getresponse().read().decode()
            return {name: float(value) for name, value in re.findall(r"^(nim_\w+) (\S+)$", text, re.MULTILINE)}
        return {}


class Balancer(Program):
    def __init__(self, folder: Path, port: Port, nodes: Sequence[Node]) -> None:
        self.port = port
        self.control = folder / "haproxy.socket"
        (folder / "control.cfg").write_text(f"global\n    stats socket {self.control} mode 600\n")
        addresses = {node.name.upper(): f"{node.host}:{node.port.number}" for node in nodes}
        super().__init__(folder / "haproxy.log",
                         [find("haproxy"), "-db", "-f", ROOT / "docker/haproxy.cfg", "-f", folder / "control.cfg"],
                         {"FRONT": f"127.0.0.1:{port.number}", **addresses})

    def ask(self, command: str) -> str:
        self.require_running()
        with suppress(OSError), socket.socket(socket.AF_UNIX) as link:
            link.settimeout(PATIENCE_SECONDS)
            link.connect(str(self.control))
            link.sendall(command.encode() + b"\n")
            return link.makefile().read()
        return ""

    def nodes_in_use(self) -> int:
        return len(re.findall(r"^nim,node\d,.*,UP,.*,L7OK,", self.ask("show stat"), re.MULTILINE))

    def node_names(self) -> dict[int, str]:
        """By the port from which each player has connected."""
        return {int(port): node for port, node in re.findall(r"src=\S+:(\d+) .*srv=(node\d)", self.ask("show sess"))}
