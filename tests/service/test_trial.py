"""The private servers of `make cluster`."""

import json
import signal
import subprocess
import sys
from contextlib import suppress
from urllib.error import HTTPError
from urllib.request import urlopen

import psutil
import pytest

from gamed.ctl.trial import cluster, server
from gamed.ctl.trial.node import Node
from gamed.ctl.trial.postgres import PrivatePostgres
from gamed.ctl.trial.valkey import PrivateValkey, find_valkey
from protocols.refusal import Refusal
from tests.forked import Forked
from tests.programs import needed
from tests.service.nginx import is_listening
from tests.service.outside import eventually

PARENT = """
import pathlib, sys
from gamed.ctl.trial.valkey import PrivateValkey
with PrivateValkey(pathlib.Path(sys.argv[1])) as server:
    print(server.pid, server.port, flush=True)
    input()
"""


def test_postgres_keeps_its_data_through_a_crash_and_asks_for_its_password(tmp_path):
    def ask(url):
        command = [private.program.with_name("psql"), "-XAtw", "-c", "SHOW fsync", url]
        return subprocess.run(command, capture_output=True, text=True).stdout

    with needed(PrivatePostgres, tmp_path) as private:
        url = private.new_database()
        assert url != private.new_database()
        private.kill()
        assert ask(url) == ""
        private.start()
        assert (ask(url), ask(url.replace(private.password, "wrong"))) == ("on\n", "")
    assert not is_listening(private.port)


@pytest.mark.parametrize("ending", [signal.SIGTERM, signal.SIGKILL])
def test_even_a_frozen_server_ends_with_its_parent(tmp_path, ending):
    needed(find_valkey)
    command = [sys.executable, "-c", PARENT, tmp_path]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as parent:
        pid, port = map(int, parent.stdout.readline().split())
        psutil.Process(pid).suspend()
        parent.send_signal(ending)
        eventually(lambda: not is_listening(port))


def test_a_server_that_does_not_start_says_why(tmp_path):
    with pytest.raises(Refusal, match=r"(?s)did not start.*no-such-setting"):
        needed(PrivateValkey, tmp_path, "no-such-setting 1").start()


def test_every_missing_program_is_named_with_its_package(tmp_path, monkeypatch):
    monkeypatch.setattr(server.shutil, "which", lambda *_, **__: None)
    with pytest.raises(Refusal, match=r"postgresql.*redis-server.*nginx-light"):
        cluster.TrialCluster(tmp_path)


class ForkedNode(Node, Forked):
    pass


def test_the_one_address_serves_while_nodes_come_and_go(tmp_path_factory):
    def site_name():
        with suppress(HTTPError), urlopen(f"{trial.url}/api/site", timeout=30) as answer:
            return json.load(answer)["name"]

    trial = needed(cluster.TrialCluster, tmp_path_factory.mktemp("c"), 1, '[site]\nname = "Trial"')
    trial.node_type = ForkedNode
    with trial:
        a, b = trial.nodes["a"], trial.add_node()
        ports = a.http, a.tcp
        a.stop()
        assert eventually(site_name) == "Trial"
        a.start()
        assert (a.http, a.tcp) == ports
        b.kill()
        assert eventually(site_name) == "Trial"
    assert not any(each.running for each in (a, b, trial.postgres, trial.valkey, trial.proxy))
