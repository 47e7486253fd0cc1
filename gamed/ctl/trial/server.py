"""What the private servers have in common: a program, a port, a log and a child process."""

import os
import secrets
import shutil
import socket
import subprocess
import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path
from signal import SIGCONT, SIGKILL, SIGTERM, Signals
from typing import Any, Self

from gamed.ctl.spawn import START_SECONDS
from gamed.ctl.trial.leash import Leash
from protocols.refusal import Refusal

LOOPBACK = "127.0.0.1"
STOP_SECONDS = 30

# Below those of outgoing connections, one of which could take a port while its server restarts.
_PORTS = range(20_000, 32_000)
_given_ports: set[int] = set()


class MissingProgram(Refusal):
    """It names the package to install."""


def find_program(*names: str, package: str, also_in: Iterable[Path] = ()) -> Path:
    """The first of them that is installed."""
    path = os.pathsep.join([*os.get_exec_path(), "/usr/sbin", *map(str, also_in)])
    for name in names:
        if found := shutil.which(name, path=path):
            return Path(found)
    raise MissingProgram("no_program", f"{names[0]} is not installed (Debian: {package}).")


def free_port() -> int:
    while True:
        if (port := secrets.choice(_PORTS)) not in _given_ports:
            with suppress(OSError), socket.create_server((LOOPBACK, port)):
                _given_ports.add(port)
                return port


class PrivateServer(ABC):
    """A server in a child process. Started again, it has the same port and data."""

    stop_signal = SIGTERM
    kill_signal = SIGKILL

    def __init__(self, folder: Path, program: Path) -> None:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        self.folder = folder.absolute()
        self.program = program
        self.log = self.folder / f"{program.name}.log"
        self.port = free_port()
        self._running: tuple[subprocess.Popen[bytes], Leash] | None = None

    def __enter__(self) -> Self:
        self.start()
        return self

    def __exit__(self, *exception: object) -> None:
        self.stop()

    @property
    def pid(self) -> int:
        assert self._running, "it is not running"
        return self._running[0].pid

    @property
    def running(self) -> bool:
        return self._running is not None

    def start(self) -> None:
        """Returns once it is ready."""
        self.stop()
        process = self._launch()
        self._running = process, Leash(process.pid, self.stop_signal)
        try:
            self._wait_until(self._is_ready)
        except BaseException:
            self.stop()
            raise

    def stop(self) -> None:
        self._end(self.stop_signal)

    def kill(self) -> None:
        """As a crash would."""
        self._end(self.kill_signal)

    @abstractmethod
    def _launch(self) -> subprocess.Popen[bytes]: ...

    def _spawn(self, *command: object, **options: Any) -> subprocess.Popen[bytes]:
        """In a session of its own, so that it still serves the nodes while Ctrl-C stops them."""
        with self.log.open("ab") as log:
            return subprocess.Popen(
                [str(word) for word in command],
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                start_new_session=True,
                **options,
            )

    def _is_ready(self) -> bool:
        with socket.socket() as caller:
            return caller.connect_ex((LOOPBACK, self.port)) == 0

    def _wait_until(self, condition: Callable[[], bool]) -> None:
        assert self._running
        deadline = time.monotonic() + START_SECONDS
        while not condition():
            if self._running[0].poll() is not None or time.monotonic() > deadline:
                raise self._failure()
            time.sleep(0.01)

    def _failure(self) -> Refusal:
        last_words = self.log.read_text(errors="replace")[-800:]
        return Refusal("no_server", f"{self.program.name} did not start:\n{last_words}")

    def _end(self, ending: Signals) -> None:
        if not self._running:
            return
        process, leash = self._running
        process.send_signal(ending)
        process.send_signal(SIGCONT)  # It may have been frozen.
        with suppress(subprocess.TimeoutExpired):
            process.wait(STOP_SECONDS)
        process.kill()
        process.wait()
        leash.release()
        self._running = None
