"""A Neo4j server for people without Docker: Neo4j's own jars, fetched by Maven, listening on loopback."""

import os
import re
import secrets
import shutil
import socket
import subprocess
import tempfile
import time
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import orjson
import psutil
from filelock import FileLock

from wsd.atomic import replacing
from wsd.errors import Neo4jError
from wsd.neo4j.queries import style_command
from wsd.progress import Report, silent
from wsd.store import cache_folder, data_folder

VERSION = "5.26.30"
HOST = "127.0.0.1"
BOLT_PORT = 7687
HTTP_PORT = 7474
MEMORY = "2g"

_START_SECONDS = 300
_STOP_SECONDS = 120
_OPENS = [f"--add-opens=java.base/{name}=ALL-UNNAMED" for name in ("java.nio", "java.io", "sun.nio.ch")]
_SETTINGS = {
    "server.default_listen_address": HOST,
    "server.default_advertised_address": HOST,
    "server.memory.pagecache.size": "512m",
    "dbms.security.auth_enabled": "true",
    "dbms.usage_report.enabled": "false",
    "client.allow_telemetry": "false",
    # Browser would otherwise load an analytics script before it learns that telemetry is off.
    "dbms.security.http_static_content_security_policy_header": (
        "default-src 'self'; img-src 'self' data:; style-src 'self' 'unsafe-inline'; base-uri 'none'; "
        "object-src 'none'; frame-ancestors 'none'; connect-src 'self' ws://127.0.0.1:* ws://localhost:*"
    ),
    "db.tx_log.preallocate": "false",
    "db.tx_log.rotation.retention_policy": "keep_none",
}


class Running(NamedTuple):
    pid: int
    bolt_port: int
    http_port: int

    @property
    def uri(self) -> str:
        return f"bolt://{HOST}:{self.bolt_port}"

    @property
    def browser(self) -> str:
        return f"http://{HOST}:{self.http_port}/browser/"


class Server:
    """The server whose data, settings and password are in `home` (default: the user's data folder)."""

    def __init__(self, home: Path | None = None) -> None:
        self.home = (home or data_folder() / "neo4j").resolve()
        self.password_file = self.home / "password"
        self.log = self.home / "console.log"
        self._state = self.home / "server.json"
        self._home_argument = f"--home-dir={self.home}"

    @property
    def password(self) -> str:
        return self.password_file.read_text("utf-8-sig").strip()

    def running(self) -> Running | None:
        """Return the live server, if there is one. Another process that has taken its pid does not count."""
        with suppress(FileNotFoundError, psutil.Error):
            running = Running(**orjson.loads(self._state.read_bytes()))
            if self._home_argument in psutil.Process(running.pid).cmdline():
                return running
        return None

    def start(
        self,
        *,
        bolt_port: int = BOLT_PORT,
        http_port: int = HTTP_PORT,
        memory: str = MEMORY,
        report: Report = silent,
    ) -> Running:
        """Start the server unless it runs, and wait until it answers. It outlives this process."""
        if not re.fullmatch(r"[1-9]\d*[mMgG]", memory):
            raise Neo4jError(f"{memory!r} is not an amount of memory; write it as 2g or 1500m")
        self.home.mkdir(mode=0o700, parents=True, exist_ok=True)
        with FileLock(self.home / "lock"):
            if running := self.running():
                return running
            java = find_java()
            _check_ports({"--bolt-port": bolt_port, "--http-port": http_port})
            command = [java, "-cp", str(_fetch_jars(report) / "*"), f"-Xmx{memory}", *_OPENS]
            self._configure(bolt_port, http_port)
            if not (self.home / "data" / "databases" / "system").exists():
                report("Setting a new password")
                self._set_password(command)
            report(f"Starting Neo4j {VERSION}")
            command += ["-XX:+UseParallelGC", "-XX:+ExitOnOutOfMemoryError", "-Dfile.encoding=UTF-8"]
            command += ["org.neo4j.server.CommunityEntryPoint", self._home_argument]
            process = self._spawn([*command, f"--config-dir={self.home / 'conf'}", "--console-mode"])
            running = Running(process.pid, bolt_port, http_port)
            try:
                with replacing(self._state) as file:
                    file.write(orjson.dumps(running._asdict()))
                self._await_start(process)
            except BaseException:
                process.kill()
                process.wait()
                raise
            return running

    def stop(self) -> bool:
        """Stop the server and wait for it to end. Return whether it was running."""
        if not (running := self.running()):
            return False
        with suppress(psutil.NoSuchProcess):
            process = psutil.Process(running.pid)
            process.terminate()
            deadline = time.monotonic() + _STOP_SECONDS
            while self.running():
                if time.monotonic() > deadline:
                    raise Neo4jError(f"Neo4j (process {running.pid}) has not stopped yet; see {self.log}")
                time.sleep(0.1)
        return True

    def _configure(self, bolt_port: int, http_port: int) -> None:
        settings = _SETTINGS | {"browser.post_connect_cmd": style_command()}
        for name, port in ("bolt", bolt_port), ("http", http_port):
            settings |= {f"server.{name}.{kind}_address": f":{port}" for kind in ("listen", "advertised")}
        lines = ["# `wsd neo4j start` writes this file anew each time.", *map("=".join, settings.items())]
        (self.home / "conf").mkdir(exist_ok=True)
        (self.home / "conf" / "neo4j.conf").write_text("\n".join(lines) + "\n", "utf-8")

    def _set_password(self, java: list[str]) -> None:
        password, arguments = secrets.token_hex(16), self.home / "arguments"
        _write_private(self.password_file, password + "\n")
        # Java reads its arguments from a file, which keeps the password out of the list of processes.
        _write_private(arguments, f"org.neo4j.cli.AdminTool dbms set-initial-password {password}")
        try:
            if self._spawn([*java, "-XX:TieredStopAtLevel=1", f"@{arguments}"]).wait():
                raise Neo4jError(f"Neo4j could not set its password; see {self.log}")
        finally:
            arguments.unlink()

    def _spawn(self, command: list[str]) -> "subprocess.Popen[bytes]":
        environment = {name: value for name, value in os.environ.items() if not name.startswith("NEO4J_")}
        environment |= {"NEO4J_HOME": str(self.home), "NEO4J_CONF": str(self.home / "conf")}
        with self.log.open("wb") as log:
            return subprocess.Popen(
                command,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                cwd=self.home,
                env=environment,
                start_new_session=True,
            )

    def _await_start(self, process: "subprocess.Popen[bytes]") -> None:
        deadline = time.monotonic() + _START_SECONDS
        while b" Started." not in self.log.read_bytes():
            if process.poll() is not None:
                raise Neo4jError(f"Neo4j stopped while starting; {self.log} says why")
            if time.monotonic() > deadline:
                raise Neo4jError(f"Neo4j did not start within {_START_SECONDS} s; see {self.log}")
            time.sleep(0.1)


def find_java() -> str:
    """Return the `java` of JAVA_HOME, else of the PATH, if it can run Neo4j."""
    home = os.environ.get("JAVA_HOME")
    java = (home and shutil.which("java", path=Path(home, "bin"))) or shutil.which("java")
    cure = "install Java 17 or 21 (Debian: apt install default-jre-headless), or set JAVA_HOME"
    if not java:
        raise Neo4jError(f"Neo4j needs Java, which was not found; {cure}")
    banner = subprocess.run([java, "-version"], capture_output=True, text=True, errors="replace").stderr
    version = re.search(r'version "(?:1\.)?(\d+)', banner)
    if not version or int(version[1]) < 17:
        raise Neo4jError(f"{java} is {f'Java {version[1]}' if version else 'no working Java'}; {cure}")
    return java


def free_ports(count: int) -> list[int]:
    """Return loopback ports that nothing listens on."""
    sockets = [socket.create_server((HOST, 0)) for _ in range(count)]
    ports = [held.getsockname()[1] for held in sockets]
    for held in sockets:
        held.close()
    return ports


def _check_ports(ports: dict[str, int]) -> None:
    if len(set(ports.values())) < len(ports):
        raise Neo4jError(f"{' and '.join(ports)} are the same; give each its own port")
    for option, port in ports.items():
        try:
            socket.create_server((HOST, port)).close()
        except OSError as error:
            raise Neo4jError(
                f"port {port} is not free ({os.strerror(error.errno or 0)}); choose another with {option}, "
                "or set NEO4J_URI if a Neo4j server is running there"
            ) from None


def _fetch_jars(report: Report) -> Path:
    jars = cache_folder().absolute() / f"neo4j-{VERSION}"
    jars.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(f"{jars}.lock"):
        if jars.is_dir():
            return jars
        if not (maven := shutil.which("mvn")):
            raise Neo4jError(
                "Maven, which fetches Neo4j, was not found; install it (Debian: apt install maven)"
            )
        report(f"Fetching Neo4j {VERSION} with Maven (140 MB, once)")
        with tempfile.TemporaryDirectory(dir=jars.parent) as work, open(f"{jars}.log", "wb") as log:
            shutil.copy(Path(__file__).with_name("pom.xml"), work)
            command = [maven, "--batch-mode", "dependency:copy-dependencies", "-DincludeScope=runtime"]
            command += [f"-Dneo4j.version={VERSION}", "-DoutputDirectory=lib"]
            if subprocess.run(command, cwd=work, stdin=subprocess.DEVNULL, stdout=log, stderr=log).returncode:
                raise Neo4jError(f"Maven could not fetch Neo4j; check your connection, and see {log.name}")
            Path(work, "lib").rename(jars)
    return jars


def _write_private(path: Path, text: str) -> None:
    path.unlink(missing_ok=True)
    with open(os.open(path, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600), "w", encoding="utf-8") as file:
        file.write(text)
