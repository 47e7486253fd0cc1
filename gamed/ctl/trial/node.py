"""A daemon of one's own that is a node of a cluster."""

import os
import time
import tomllib
from pathlib import Path
from signal import SIGCONT, SIGKILL, SIGSTOP, SIGTERM, Signals

import tomli_w

from gamed.ctl.spawn import Spawned
from gamed.ctl.trial.leash import Leash
from gamed.ctl.trial.server import LOOPBACK, STOP_SECONDS, free_port


class Node(Spawned):
    """
    It has its ports from the first. `settings`, `database` and `bus` may be changed, and hold from
    its next start.
    """

    def __init__(self, folder: Path, name: str, database: str, bus: str, settings: str) -> None:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        super().__init__(folder)
        self.name, self.database, self.bus, self.settings = name, database, bus, settings
        self.http, self.tcp = (f"{scheme}://{LOOPBACK}:{free_port()}" for scheme in ("http", "tcp"))
        self._leash: Leash | None = None

    @property
    def pid(self) -> int:
        return self.process.pid

    @property
    def running(self) -> bool:
        return self._leash is not None and self.process.poll() is None

    def launch(self) -> None:
        self.stop()
        table = tomllib.loads(self.settings)
        table.setdefault("access", {}).setdefault("trusted_proxies", [LOOPBACK])
        own = {"node": self.name, "database": self.database, "bus": self.bus}
        table["cluster"] = own | table.get("cluster", {})
        self.config.write_text(tomli_w.dumps(table), encoding="utf-8")
        super().launch()
        self._leash = Leash(self.pid, SIGKILL)

    def freeze(self) -> None:
        self._signal(SIGSTOP)

    def thaw(self) -> None:
        self._signal(SIGCONT)

    def ask_to_stop(self) -> None:
        self._signal(SIGTERM)
        self.thaw()

    def stop(self) -> None:
        """As systemd would: it is killed if it takes too long."""
        self.ask_to_stop()
        deadline = time.monotonic() + STOP_SECONDS
        while self.running and time.monotonic() < deadline:
            time.sleep(0.01)
        self.kill()

    def kill(self) -> None:
        self._signal(SIGKILL)
        if self._leash:
            self.process.wait()
            self._leash.release()
            self._leash = None

    def _signal(self, number: Signals) -> None:
        if self.running:
            os.kill(self.pid, number)
