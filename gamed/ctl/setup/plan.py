"""Where a site's parts are to be, and what it is called."""

import re
import sys
import sysconfig
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from gamed.compiled import ROOT
from gamed.service.datafolder import CONTROL_SOCKET
from protocols.refusal import Refusal

USUAL_DATA = Path("/var/lib/gamed")
USUAL_BACKUPS = Path("/var/backups/gamed")
USUAL_HOST = "games.example.org"
SOCKET_PATH_BYTES = 107

_LABEL = "[a-z0-9]([a-z0-9-]{0,61}[a-z0-9])?"
_UNFIT = "\"'\\$:"  # Each has a meaning that some setting of a unit cannot escape.


@dataclass(frozen=True)
class Installation:
    """The commands that run this gamed, and the folders that they read."""

    twistd: list[str]
    gamedctl: list[str]
    folders: list[Path]


def this_installation() -> Installation:
    folders = [sys.prefix, sys.base_prefix, str(ROOT), *sys.path[1:]]  # The first is this script's.
    return Installation(
        _command("twistd", "from twisted.scripts.twistd import run; run()"),
        _command("gamedctl", "from gamed.ctl.main import main; main()"),
        [path for folder in folders if (path := Path(folder).absolute()).is_dir()],
    )


def _command(script: str, code: str) -> list[str]:
    """An environment that borrows another's libraries lacks their scripts."""
    path = Path(sysconfig.get_path("scripts"), script)
    return [str(path)] if path.exists() else [sys.executable, "-P", "-c", code]


@dataclass(frozen=True)
class Plan:
    """`folder` gets the files, and so has the settings. With no `backups`, none are scheduled."""

    installation: Installation
    folder: Path
    data: Path
    backups: Path | None = None
    host: str | None = None
    name: str | None = None

    def check(self) -> None:
        for path in map(str, self.read + self.written):
            if not path.isprintable() or any(character in path for character in _UNFIT):
                raise Refusal(
                    "bad_folder",
                    f"A unit cannot name {path!r}. Choose a path with no control character, and"
                    f" none of these: {' '.join(_UNFIT)}",
                )
        if len(f"{self.data}-65535/{CONTROL_SOCKET}".encode()) > SOCKET_PATH_BYTES:
            raise Refusal("bad_folder", f"The path {self.data} is too long to hold a socket.")
        if self.backups and self.backups.is_relative_to(self.data):
            raise Refusal("bad_folder", "The backups' folder should be outside the data folder.")
        for folder in self.read:
            if any(map(folder.is_relative_to, self.written)):
                raise Refusal(
                    "bad_folder",
                    f"The service could change {folder}. Give the data and the backups folders of"
                    " their own.",
                )

    @property
    def settings(self) -> Path:
        return self.folder / "gamed.toml"

    @property
    def read(self) -> list[Path]:
        """The folders that the service reads, but for those inside another."""
        folders = {self.folder, *self.installation.folders}
        folders |= {folder.resolve() for folder in folders}
        return sorted(folder for folder in folders if folders.isdisjoint(folder.parents))

    @property
    def written(self) -> list[Path]:
        return [self.data, self.backups or USUAL_BACKUPS]


def host_name(typed: str) -> str:
    """As nginx and a certificate spell it."""
    with suppress(UnicodeError):
        host = typed.strip().rstrip(".").encode("idna").decode().lower()
        if re.fullmatch(rf"{_LABEL}(\.{_LABEL})*", host):
            return host
    raise Refusal("bad_value", f"--host takes a host name alone, such as {USUAL_HOST}.")
