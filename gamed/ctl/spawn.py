"""Runs a daemon of one's own, for a benchmark or a test."""

import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path
from typing import Self

from gamed.ctl.remote import Remote
from protocols.refusal import Refusal

ANY_PORT = "tcp:0:interface=127.0.0.1:backlog=1024"
START_SECONDS = 120
TWISTD = (sys.executable, "-c", "from twisted.scripts.twistd import run; run()")


class Spawned:
    """A real `twistd -n gamed` on free loopback ports, with its data and log in `folder`."""

    def __init__(self, folder: Path, settings: str = "") -> None:
        self.remote = Remote(folder / "data")
        self.log = folder / "gamed.log"
        self.http = self.tcp = ""
        self.config = folder / "gamed.toml"
        self.config.write_text(settings, encoding="utf-8")

    def __enter__(self) -> Self:
        self.start()
        return self

    def __exit__(self, *exception: object) -> None:
        self.stop()

    @property
    def websocket(self) -> str:
        return f"ws{self.http.removeprefix('http')}/ws"

    def launch(self) -> None:
        """Started again, it has the same ports."""
        flags = ["--config", str(self.config), "--data", str(self.remote.data)]
        flags += ["--http", _endpoint(self.http), "--tcp", _endpoint(self.tcp)]
        self.process = self._twistd(["-n", "gamed", *flags])

    def _twistd(self, arguments: list[str]) -> subprocess.Popen[bytes]:
        with self.log.open("ab") as log:
            return subprocess.Popen([*TWISTD, *arguments], stdout=log, stderr=log)

    def start(self) -> None:
        """Returns once it is ready."""
        self.launch()
        deadline = time.monotonic() + START_SECONDS
        while self.process.poll() is None and time.monotonic() < deadline:
            with suppress(Refusal):
                if (status := self.remote.ask("status"))["ready"]:
                    self.http, self.tcp = status["http"], status["tcp"]
                    return
            time.sleep(0.05)
        self.stop()
        raise Refusal("no_daemon", f"The daemon did not start:\n{self.log.read_text()}")

    def stop(self) -> None:
        self.process.terminate()
        self.process.wait()


def _endpoint(url: str) -> str:
    return ANY_PORT.replace(":0:", f":{url.rpartition(':')[2]}:") if url else ANY_PORT
