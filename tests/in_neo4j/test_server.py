"""Starting, reaching and losing a server."""

import json
import os
import shutil
import socket
import subprocess
import sys
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

import psutil
import pytest

from wsd.errors import Neo4jError
from wsd.loader import neo4j_load
from wsd.neo4j import Database, Server, load, runs, save
from wsd.neo4j.queries import STYLE
from wsd.neo4j.server import VERSION, find_java, free_ports
from wsd.neo4j.whole import pull_draft

from .conftest import loaded_sizes, sizes, snapshot, unavailable, values, wipe


def connect(jars):
    return Database(jars.server.running().uri, password=jars.server.password)


def test_the_started_server_is_private(jars, run):
    server, running = jars.server, jars.server.running()
    process = psutil.Process(running.pid)
    listening = [c.laddr for c in process.net_connections() if c.status == psutil.CONN_LISTEN]
    assert {(ip.removeprefix("::ffff:"), port) for ip, port in listening} == {
        ("127.0.0.1", running.bolt_port),
        ("127.0.0.1", running.http_port),
    }
    assert server.password_file.stat().st_mode & 0o777 == 0o600 and len(server.password) >= 32
    again, status = jars.start(), run("neo4j", "status", env=jars.env)
    assert "already running" in again.stderr and f"Neo4j {VERSION}, running at {running.uri}" in status.stdout
    seen = [
        jars.first_start.stderr,
        again.stderr,
        status.stdout,
        *process.cmdline(),
        *process.environ().values(),
    ]
    seen += [file.read_text() for file in [*server.home.rglob("*.log"), *server.home.rglob("*.conf")]]
    assert not any(server.password in text for text in seen)
    with connect(jars) as database:
        settings = dict(values(database, "SHOW SETTINGS YIELD name, value"))
    assert settings["dbms.usage_report.enabled"] == settings["client.allow_telemetry"] == "false"
    assert json.loads(settings["browser.post_connect_cmd"].removeprefix("style")) == json.loads(
        STYLE.read_text()
    )
    with build_opener(ProxyHandler({})).open(running.browser) as page:
        assert "Neo4j Browser" in page.read().decode()
        assert "segment" not in page.headers["Content-Security-Policy"]


def test_a_server_killed_in_a_load_and_in_a_save_loses_and_repeats_nothing(
    jars, mini, tagged, monkeypatch, run
):
    def kill_after(module, query, skip=0):
        """Kill the server once it has run a query, before the transaction commits."""
        real, seen = module.run, []

        def run(tx, name, **parameters):
            result = real(tx, name, **parameters)
            seen.append(name)
            if name == query and seen.count(name) == skip + 1:
                result.consume()
                psutil.Process(jars.server.running().pid).kill()
            return result

        monkeypatch.setattr(module, "run", run)

    monkeypatch.setattr(neo4j_load, "BATCH_ROWS", 10)
    kill_after(neo4j_load, "load/senses", skip=2)
    with connect(jars) as database, pytest.raises(Neo4jError, match="lost the connection"):
        wipe(database)
        load(database, mini)
    assert "wsd neo4j start" in run("neo4j", "status", env=jars.env, ok=False).stderr
    jars.start()
    with connect(jars) as database:
        assert database.state().written == len(mini.synset_id) + 20
        load(database, mini)
        assert sizes(database) == loaded_sizes(mini) and pull_draft(database).compile().digest == mini.digest
        save(database, tagged)
        before = snapshot(database)
        kill_after(runs, "save/mark")
        with pytest.raises(Neo4jError, match="lost the connection"):
            save(database, tagged)
    jars.start()
    with connect(jars) as database:
        assert snapshot(database) == before
        assert save(database, tagged) == 2


def test_stop(jars, run):
    running = jars.server.running()
    assert "has stopped" in run("neo4j", "stop", env=jars.env).stderr
    assert jars.server.running() is None and "Stopped." in jars.server.log.read_text()
    socket.create_server(("127.0.0.1", running.bolt_port)).close()
    assert "No server" in run("neo4j", "stop", env=jars.env).stderr
    jars.start()


def test_stop_spares_another_process_with_the_old_pid(tmp_path):
    with subprocess.Popen([sys.executable, "-c", "input()"], stdin=subprocess.PIPE) as other:
        (tmp_path / "server.json").write_text(json.dumps({"pid": other.pid, "bolt_port": 1, "http_port": 2}))
        assert not Server(tmp_path).stop()
        other.communicate(b"\n")
    assert other.returncode == 0


def test_a_busy_port_and_missing_tools_are_explained(jars, run, tmp_path):
    bolt, http = free_ports(2)
    env = {"XDG_DATA_HOME": str(tmp_path), "WSD_CACHE": str(tmp_path), "JAVA_HOME": ""}

    def error(**more):
        return run(
            "neo4j", "start", "--bolt-port", bolt, "--http-port", http, env=env | more, ok=False
        ).stderr

    with socket.create_server(("127.0.0.1", http)):
        assert f"port {http} is not free" in (message := error()) and "--http-port" in message
    assert "install Java 17" in error(PATH=str(tmp_path))
    (tmp_path / "java").symlink_to(find_java())
    assert "Maven, which fetches Neo4j, was not found" in error(PATH=str(tmp_path))


def test_a_wrong_login_is_explained_and_never_shown(empty, login, run):
    uri = login["NEO4J_URI"]
    for env, message in [
        ({"NEO4J_PASSWORD": "not-the-secret"}, "refused the login; check NEO4J_USERNAME and NEO4J_PASSWORD"),
        ({"NEO4J_DATABASE": "elsewhere"}, "no database 'elsewhere'"),
        ({"NEO4J_PASSWORD": ""}, "refused the login"),
        ({"NEO4J_URI": uri.replace("//", "//neo4j:not-the-secret@")}, "NEO4J_URI holds a login"),
        ({"NEO4J_URI": uri.removeprefix("bolt://")}, "like bolt://host:7687"),
        ({"NEO4J_URI": uri.replace("bolt", "http")}, "like bolt://host:7687"),
    ]:
        done = run("neo4j", "status", env=env, ok=False)
        assert message in done.stderr and "secret" not in done.stderr and len(done.stderr.splitlines()) == 1


@pytest.mark.parametrize("silent", [False, True], ids=["refusing", "silent"])
def test_no_server(run, mini_store, silent):
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        if silent:
            held.listen()
        uri = f"bolt://127.0.0.1:{held.getsockname()[1]}"
        done = run("tag", "--save", "A goose.", store=mini_store, env={"NEO4J_URI": uri}, ok=False)
    assert done.stderr.startswith(f"Error: no Neo4j server answers at {uri};") and done.stdout == ""


def test_docker_compose_accepts_the_file():
    commands = [c for c in (["docker-compose"], ["docker", "compose"]) if shutil.which(c[0])]
    working = [c for c in commands if not subprocess.run([*c, "version"], capture_output=True).returncode]
    if not working:
        unavailable("neither `docker compose` nor `docker-compose` is installed")
    file = Path(__file__).parents[2] / "docker-compose.yml"
    command = [*working[0], "--file", file, "--env-file", os.devnull, "config", "--format", "json"]
    refused = subprocess.run(command, capture_output=True, text=True)
    assert refused.returncode and "set NEO4J_PASSWORD" in refused.stderr
    config = subprocess.check_output(command, env=os.environ | {"NEO4J_PASSWORD": "a-long-password"})
    service = json.loads(config)["services"]["neo4j"]
    assert service["image"] == f"neo4j:{VERSION}-community"
    assert [(port["host_ip"], port["target"]) for port in service["ports"]] == [
        ("127.0.0.1", 7474),
        ("127.0.0.1", 7687),
    ]
    assert [(volume["type"], volume["target"]) for volume in service["volumes"]] == [("volume", "/data")]
    assert service["environment"]["NEO4J_AUTH"] == "neo4j/a-long-password"
    assert "cypher-shell" in service["healthcheck"]["test"][1] and "a-long" not in str(service["healthcheck"])
    style = service["environment"]["NEO4J_browser_post__connect__cmd"].removeprefix("style")
    assert json.loads(style) == json.loads(STYLE.read_text())
