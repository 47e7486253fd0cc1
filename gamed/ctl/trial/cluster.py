"""PostgreSQL, Valkey, some nodes and the proxy in front of them."""

from contextlib import ExitStack
from pathlib import Path
from string import ascii_lowercase
from typing import Self

from gamed.ctl.trial.node import Node
from gamed.ctl.trial.postgres import PrivatePostgres, find_postgres
from gamed.ctl.trial.proxy import PrivateProxy, find_nginx
from gamed.ctl.trial.server import MissingProgram
from gamed.ctl.trial.valkey import PrivateValkey, find_valkey


def check_programs() -> None:
    """Names all that are missing at once."""
    missing = []
    for find in (find_postgres, find_valkey, find_nginx):
        try:
            find()
        except MissingProgram as refusal:
            missing.append(refusal.detail)
    if missing:
        raise MissingProgram("no_program", " ".join(missing))


class TrialCluster:
    """
    Its `nodes` are called a, b and so on, and start in that order with the same `settings`. `url`
    is the public address.

    It can be lent a `postgres` that is running, in which it makes a database of its own.
    """

    node_type = Node

    def __init__(
        self,
        folder: Path,
        nodes: int = 2,
        settings: str = "",
        postgres: PrivatePostgres | None = None,
    ) -> None:
        check_programs()
        self.folder = folder
        self.settings = settings
        self.nodes: dict[str, Node] = {}
        self.postgres = postgres or PrivatePostgres(folder / "postgres")
        self.valkey = PrivateValkey(folder / "valkey")
        self.proxy = PrivateProxy(folder / "proxy", {})
        self.url, self.websocket = self.proxy.url, self.proxy.websocket
        self.database = ""
        self._first_nodes = nodes
        self._servers = [self.valkey] if postgres else [self.postgres, self.valkey]
        self._started = ExitStack()

    def __enter__(self) -> Self:
        try:
            for server in self._servers:
                self._started.enter_context(server)
            self.database = self.postgres.new_database()
            self._started.callback(self.proxy.stop)
            self._started.callback(self._stop_nodes)
            for _ in range(self._first_nodes):
                self._new_node().start()
            if self.nodes:
                self.proxy.start()
        except BaseException:
            self._started.close()
            raise
        return self

    def __exit__(self, *exception: object) -> None:
        self._started.close()

    def add_node(self, name: str = "", database: str = "", bus: str = "") -> Node:
        """Starts one more, which may reach the two servers by other addresses."""
        node = self._new_node(name)
        node.database, node.bus = database or node.database, bus or node.bus
        node.start()
        if not self.proxy.running:
            self.proxy.start()
        return node

    def _new_node(self, name: str = "") -> Node:
        name = name or next(letter for letter in ascii_lowercase if letter not in self.nodes)
        assert name not in self.nodes
        folder = self.folder / "nodes" / name
        node = self.node_type(folder, name, self.database, self.valkey.url, self.settings)
        self.nodes[name] = node
        self.proxy.add(name, node.http)
        return node

    def _stop_nodes(self) -> None:
        for node in self.nodes.values():
            node.ask_to_stop()
        for node in self.nodes.values():
            node.stop()
