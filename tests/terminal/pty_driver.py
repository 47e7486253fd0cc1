"""Drives a real `gamedctl play` through a pseudo-terminal, and reads its screen."""

import fcntl
import os
import select
import signal
import struct
import subprocess
import termios
import time

import pyte

from tests.programs import GAMEDCTL

PATIENCE_SECONDS = 30  # Only a failing test waits this long.

ENTER = "\r"
UP, DOWN, RIGHT, LEFT = "\x1b[A", "\x1b[B", "\x1b[C", "\x1b[D"


class Terminal:
    """
    `with Terminal(folder, daemon.tcp, "--name", "Ada") as ada:`, where `folder` keeps the keys.
    `output` has every byte that the client has written.
    """

    def __init__(self, folder, *arguments, columns=80, rows=24):
        self.output = b""
        self.screen = pyte.Screen(columns, rows)
        self._stream = pyte.ByteStream(self.screen)
        self._ours, self._theirs = os.openpty()
        self._set_size(columns, rows)
        self._modes = termios.tcgetattr(self._theirs)
        environment = {name: value for name, value in os.environ.items() if name != "NO_COLOR"}
        environment |= {"TERM": "xterm-256color", "LC_ALL": "C.UTF-8"}
        self.process = subprocess.Popen(
            [*GAMEDCTL, "play", *arguments],
            **dict.fromkeys(("stdin", "stdout", "stderr"), self._theirs),
            env=environment | {"XDG_CONFIG_HOME": str(folder)},
            start_new_session=True,
        )

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        self.process.kill()
        self.process.wait()
        os.close(self._ours)
        os.close(self._theirs)

    @property
    def text(self):
        return "\n".join(self.screen.display)

    @property
    def restored(self):
        return termios.tcgetattr(self._theirs) == self._modes and b"\x1b[?1049l" in self.output

    def type(self, *keys):
        os.write(self._ours, "".join(keys).encode())

    def until(self, condition):
        """Reads until `condition()` is true, and gives that."""
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not (result := condition()):
            assert time.monotonic() < deadline, f"it never happened:\n{self.text}"
            self._read(0.05)
        return result

    def see(self, text):
        self.until(lambda: text in self.text)

    def enter_room(self, name, watch=False):
        """From the lobby, as it is on arrival."""
        self.see("2 Rooms")
        self.type("2")
        self.see("Go to a private room")
        self.see(name)
        lines = self.screen.display
        first = next(row for row, line in enumerate(lines) if "Players" in line) + 1
        wanted = next(row for row, line in enumerate(lines) if name in line)
        self.type(DOWN * (wanted - first), ENTER, DOWN * watch, ENTER)
        self.see("Enter chat")

    def say(self, text):
        self.type(ENTER, text, ENTER)

    def resize(self, columns, rows):
        self.screen.resize(rows, columns)
        self._set_size(columns, rows)
        self.process.send_signal(signal.SIGWINCH)

    def interrupt(self):
        """As Ctrl-C does. Gives the exit status."""
        self.process.send_signal(signal.SIGINT)
        return self.status()

    def status(self):
        self.until(lambda: self.process.poll() is not None)
        while self._read(0):
            pass
        return self.process.returncode

    def _set_size(self, columns, rows):
        fcntl.ioctl(self._ours, termios.TIOCSWINSZ, struct.pack("4H", rows, columns, 0, 0))

    def _read(self, seconds):
        if ready := select.select([self._ours], [], [], seconds)[0]:
            data = os.read(self._ours, 2**16)
            self.output += data
            self._stream.feed(data)
        return ready
