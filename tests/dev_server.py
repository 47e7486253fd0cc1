"""A real `gamedctl dev`, on a copy of the example game that a test may edit."""

import os
import re
import shutil
import subprocess
from contextlib import suppress
from pathlib import Path

import psutil

from tests.programs import GAMEDCTL
from tests.service.outside import eventually

EXAMPLE = Path(__file__).parents[1] / "examples/fourfall"


class DevServer:
    """It runs in an empty folder, `home`, which is also where it keeps temporary files."""

    def __init__(self, folder, source="game"):
        self.folder, self.source = folder / "game", folder / source
        self.home, self.log = folder / "home", folder / "dev.log"
        self.home.mkdir()
        shutil.copytree(EXAMPLE, self.source, ignore=shutil.ignore_patterns("__pycache__", "build"))

    def __enter__(self):
        with self.log.open("wb") as log:
            self.process = subprocess.Popen(
                [*GAMEDCTL, "dev", self.folder, "--port", "0"],
                cwd=self.home,
                env=os.environ | {"TMPDIR": str(self.home), "GAMED_DATA": str(self.home / "real")},
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                start_new_session=True,
            )
        self.url, self.host = self.says(r"Open (http://(\S+))/").groups()
        return self

    def __exit__(self, *exception):
        self.process.terminate()
        self.process.wait()

    def says(self, pattern):
        return eventually(lambda: re.search(pattern, self.log.read_text(), re.DOTALL))

    def children(self):
        return psutil.Process(self.process.pid).children(recursive=True)

    def edit(self, name, addition=""):
        """Saves that file as the example has it, with the addition at its end."""
        (self.source / name).write_text((EXAMPLE / name).read_text() + addition)


def is_running(process):
    with suppress(psutil.NoSuchProcess):
        return process.status() != psutil.STATUS_ZOMBIE
    return False
