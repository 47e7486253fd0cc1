"""What a node says when it cannot start, and what a single process is spared."""

import re

import pytest

from bench.cluster.stage import ForkedCluster
from gamed.ctl.trial.node import Node
from gamed.ctl.trial.server import LOOPBACK, free_port
from tests.service.outside import Caller, eventually

WRONG = "not-the-password"


@pytest.fixture(scope="module")
def cluster(tmp_path_factory, own_postgres):
    with ForkedCluster(tmp_path_factory.mktemp("c"), 0, postgres=own_postgres) as cluster:
        yield cluster


@pytest.fixture
def refusal(cluster, tmp_path_factory):
    """Starts a node that must fail, and gives the one line in which it says why."""

    def start(name="z", database=cluster.database, bus=cluster.valkey.url):
        node = Node(tmp_path_factory.mktemp("n"), name, database, bus, "")
        node.launch()
        try:
            eventually(lambda: not node.running)
        finally:
            node.kill()
        log = node.log.read_text()
        assert node.process.poll() == 1, log
        for secret in (WRONG, cluster.postgres.password, cluster.valkey.password, "Traceback"):
            assert secret not in log
        (line,) = re.findall(r"^gamed: .*|.*#(?:error|critical)\].*", log, re.MULTILINE)
        return line

    return start


def test_a_missing_server_is_named(cluster, refusal):
    nowhere = f"{LOOPBACK}:{free_port()}"
    database = cluster.database.replace(f"{LOOPBACK}:{cluster.postgres.port}", nowhere)
    bus = cluster.valkey.url.replace(f"{LOOPBACK}:{cluster.valkey.port}", nowhere)
    assert f"PostgreSQL at {nowhere}/gamed_1: Connection refused" in refusal(database=database)
    assert f"{nowhere} cannot be reached" in refusal(bus=bus)


def test_a_wrong_password_is_named_but_not_shown(cluster, refusal):
    database = cluster.database.replace(cluster.postgres.password, WRONG)
    bus = cluster.valkey.url.replace(cluster.valkey.password, WRONG)
    assert "password authentication failed" in refusal(database=database)
    assert "the user or the password is wrong" in refusal(bus=bus)


def test_a_name_that_is_in_use_is_refused_and_its_node_is_left_alone(cluster, refusal):
    first = cluster.add_node("a")
    assert "a node called a is already running" in refusal(name="a")
    Caller(first.tcp).greeted("Ada").close()
    assert first.log.read_text().count("Joined the cluster") == 1


@pytest.mark.cold_start
def test_a_single_process_imports_nothing_of_the_clusters(start_daemon, monkeypatch):
    monkeypatch.setenv("PYTHONPROFILEIMPORTTIME", "1")
    daemon = start_daemon()
    Caller(daemon.tcp).greeted("Ada").close()
    daemon.stop()
    lines = daemon.log.read_text().splitlines()
    imported = {line.rpartition("|")[2].strip() for line in lines if "import time:" in line}
    assert "gamed.service.core" in imported
    unwanted = "gamed.cluster", "gamed.service.node", "psycopg", "hiredis"
    assert [name for name in imported if name.startswith(unwanted)] == []
