"""A trial cluster as its operator sees it, from a reactor that must not block."""

import json
from contextlib import AsyncExitStack, asynccontextmanager, closing, suppress
from http.client import HTTPConnection, HTTPException
from pathlib import Path
from tempfile import NamedTemporaryFile, TemporaryDirectory

import psycopg
from twisted.internet.threads import deferToThread

from bench.cluster.relay import Relay
from bench.cluster.waiting import PATIENCE_SECONDS, until
from gamed.ctl.trial.cluster import TrialCluster
from gamed.ctl.trial.node import Node
from protocols.refusal import Refusal
from tests.forked import Forked

SETTINGS = """
limits.exempt_addresses = ["127.0.0.1"]
limits.abort_seconds = 0
limits.empty_room_seconds = 10
limits.requests_per_minute = 1000
limits.room_entries_per_minute = 1000
limits.tick_lateness_ms = 10000
games.plaza.standing_bots = false
"""


class ForkedNode(Node, Forked):
    """It starts quickly, and has no stocker of puzzles to disturb a measurement."""


class ForkedCluster(TrialCluster):
    node_type = ForkedNode


class Stage:
    """
    Commands go by any node but the one that is `shunned`. If it is cuttable, `relays` has the one
    to "PostgreSQL" and the one to "Valkey" for each node.
    """

    def __init__(self, cluster):
        self.cluster, self.nodes = cluster, cluster.nodes
        self.servers = {"PostgreSQL": cluster.postgres, "Valkey": cluster.valkey}
        self.relays = {}
        self.shunned = ""

    async def ask(self, command, **arguments):
        node = next(node for name, node in self.nodes.items() if name != self.shunned)
        return await deferToThread(node.remote.ask, command, **arguments)

    async def get(self, path):
        status, body = await deferToThread(_get, self.cluster.url, path)
        assert status == 200, f"{path} gave {status}: {body[:200]}"
        return body

    def connect(self):
        """To the database. It blocks."""
        return psycopg.connect(self.cluster.database, application_name="bench")

    async def query(self, sql):
        def fetch():
            with self.connect() as db:
                return db.execute(sql).fetchall()

        return await deferToThread(fetch)

    async def runs(self):
        """A node's number changes each time that it joins."""
        return dict(await self.query("SELECT name, run FROM nodes"))

    async def coordinator(self):
        return next(node["name"] for node in await self.ask("nodes") if node["coordinator"])

    async def places(self):
        return {room["id"]: room["node"] for room in await self.ask("rooms")}

    async def whole(self):
        """Waits until every node serves, and has the coordinator's ear."""

        async def is_whole():
            with suppress(OSError, HTTPException, Refusal):
                for node in self.nodes.values():
                    status, body = await deferToThread(_get, node.http, "/healthz")
                    if not (status == 200 and json.loads(body)["lobby"]):
                        return False
                listed = {node["name"] for node in await self.ask("nodes") if not node["leaving"]}
                return listed == self.nodes.keys() >= {*(await self.places()).values()}
            return False

        await until(is_whole, "the cluster did not become whole")

    def logs(self):
        return "".join(f"Node {name}:\n{node.log.read_text()}" for name, node in self.nodes.items())

    def check_logs(self):
        for name, node in self.nodes.items():
            _, found, rest = node.log.read_text().partition("Traceback")
            assert not found, f"node {name} logged a traceback{rest[:4000]}"


@asynccontextmanager
async def staged(nodes, cuttable=False, postgres=None):
    """A `Stage` that is whole. It may be lent a running `postgres`."""
    async with AsyncExitStack() as stack:
        folder = Path(stack.enter_context(TemporaryDirectory(prefix="gamed-")))
        stage = Stage(cluster := ForkedCluster(folder, 0, SETTINGS, postgres))
        relays = await stack.enter_async_context(AsyncExitStack())  # They outlast the nodes.
        await deferToThread(cluster.__enter__)
        stack.push_async_callback(deferToThread, cluster.__exit__)
        stack.callback(lambda: [node.kill() for node in cluster.nodes.values()])
        for _ in range(nodes):
            urls = cluster.database, cluster.valkey.url
            own = dict(zip(stage.servers, map(Relay, urls), strict=True)) if cuttable else {}
            for relay in own.values():
                relays.push_async_callback(relay.close)
            node = await deferToThread(cluster.add_node, "", *(one.url for one in own.values()))
            stage.relays[node.name] = own
        await stage.whole()
        try:
            yield stage
        except Exception as error:
            with NamedTemporaryFile("w", prefix="gamed-", suffix=".log", delete=False) as kept:
                kept.write(stage.logs())
            error.add_note(f"The nodes' logs are in {kept.name}")
            raise
        finally:
            stage.check_logs()  # A traceback says more than whatever it led to.


def _get(url, path):
    with closing(HTTPConnection(url.removeprefix("http://"), timeout=PATIENCE_SECONDS)) as http:
        http.request("GET", path)
        answer = http.getresponse()
        return answer.status, answer.read()
