"""A node's copies of the shared files."""

import json
import os
import shutil
import stat
from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path

from gamed.game import IGame
from storage.disk import replace, sync
from storage.files import FILE_BYTES, GONE, File, batch

NOTES = ".shared"
PATH_BYTES = 512
KEPT_ASIDE = 1000  # Of the losers of conflicts, and of removed files.

_SQLITE_HEAD, _SQLITE_ENDINGS = b"SQLite format", ("-wal", "-shm", "-journal")


class Unshareable(OSError):
    """A file that is not of a kind that can be shared."""


def cause_of(error: OSError) -> str:
    return error.strerror or str(error)


def check_content(path: str, content: bytes) -> None:
    if len(content) > FILE_BYTES:
        raise Unshareable(f"it has over {FILE_BYTES} bytes")
    if content.startswith(_SQLITE_HEAD) or path.endswith(_SQLITE_ENDINGS):
        raise Unshareable("it is part of a SQLite database")


def check_name(path: str) -> None:
    if not path.isprintable() or len(path.encode()) > PATH_BYTES:
        raise Unshareable(f"its path is not printable, or has over {PATH_BYTES} bytes")


@dataclass
class Handled:
    """The files that were read or written, why the rest were not, and where any losers are kept."""

    files: list[File] = field(default_factory=list)
    problems: dict[str, str] = field(default_factory=dict)
    losers: dict[str, Path] = field(default_factory=dict)

    @contextmanager
    def noting(self, path: str) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            self.problems[path] = cause_of(error)


class Folder:
    """
    The part of a data folder that is shared: what lies in its folders, but for the games' own and
    for names that start with a dot. A path is relative to it. All but `shares` blocks.
    """

    def __init__(self, root: Path, games: Mapping[str, IGame]) -> None:
        self.root = root
        self._own = {name for game in games.values() for name in game.own_folders}
        self._agreed = root / NOTES / "agreed.json"

    def shares(self, path: str) -> bool:
        """No path that would lead out of the folder is shared."""
        top, *rest = parts = path.split("/")
        hidden = any(not part or part.startswith(".") for part in parts)
        return bool(rest) and top not in self._own and not hidden

    def read(self, path: str) -> File:
        place = self._place(path)
        try:
            if not stat.S_ISREG(place.lstat().st_mode):
                raise Unshareable("it is no plain file")
            with place.open("rb") as file:
                content = file.read(FILE_BYTES + 1)
        except FileNotFoundError:
            return File(path)
        check_content(path, content)
        return File.of(path, content)

    def collect(self, paths: list[str]) -> Handled:
        """
        A batch of the first of them, to be sent. They are put on the disk first, or a power cut
        could undo one, which would then look like a change.
        """
        handled = Handled()

        def readable() -> Iterator[File]:
            for path in paths:
                with handled.noting(path):
                    if (file := self.read(path)).digest:
                        sync(self.root / path)
                    yield file

        handled.files = batch(readable())
        self._sync_folders(file.path for file in handled.files)
        return handled

    def take(self, versions: list[tuple[File, str]]) -> Handled:
        """Makes each copy that version. One that lacks the digest beside it has lost a conflict."""
        handled = Handled()
        for file, agreed in versions:
            with handled.noting(file.path):
                old = self.read(file.path)
                if old.digest not in (GONE, agreed, file.digest):
                    handled.losers[file.path] = self._set_aside(old, "conflicts")
                elif old.digest and not file.digest:
                    self._set_aside(old, "removed")
                if file.digest:
                    replace(self.root / file.path, file.content)
                elif old.digest:
                    (self.root / file.path).unlink()
                handled.files.append(file)
        self._sync_folders(file.path for file in handled.files)
        return handled

    def recall(self) -> dict[str, str]:
        """The digests on which this folder and the database last agreed. Without them, none."""
        try:
            return {path: str(d) for path, d in json.loads(self._agreed.read_bytes()).items()}
        except (FileNotFoundError, ValueError, AttributeError):
            return {}

    def remember(self, agreed: Mapping[str, str]) -> None:
        replace(self._agreed, json.dumps(agreed).encode())
        for kind in ("conflicts", "removed"):
            _keep_newest([*(self.root / NOTES / kind).glob("*")])

    def _place(self, path: str) -> Path:
        check_name(path)
        if any((self.root / folder).is_symlink() for folder in Path(path).parents[:-1]):
            raise Unshareable("it is behind a symbolic link")
        return self.root / path

    def _sync_folders(self, paths: Iterable[str]) -> None:
        for folder in {folder for path in paths for folder in Path(path).parents}:
            with suppress(FileNotFoundError):
                sync(self.root / folder)

    def _set_aside(self, file: File, kind: str) -> Path:
        shelf = f"{NOTES}/{kind}/{file.digest[:12]}"
        replace(place := self.root / shelf / file.path, file.content)
        os.utime(self.root / shelf)
        self._sync_folders([f"{shelf}/{file.path}"])
        return place


def _keep_newest(shelves: Collection[Path]) -> None:
    for shelf in sorted(shelves, key=lambda shelf: shelf.stat().st_mtime_ns)[:-KEPT_ASIDE]:
        shutil.rmtree(shelf, ignore_errors=True)
