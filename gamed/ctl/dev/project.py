"""The folder of a game that is being written: its drop-in, and the files to watch."""

import os
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from protocols.refusal import Refusal

DATA_SUFFIXES = (".toml", ".json", ".txt", ".csv")
NOT_SOURCE = {"__pycache__", "build", "dist", "gamed-data", "node_modules", "tests"}


@dataclass(frozen=True)
class Project:
    """A game's source, known by its `twisted/plugins/gamed_NAME.py`."""

    drop_in: Path

    @classmethod
    def find(cls, folder: Path, game: str = "") -> Self:
        found = {
            path.stem.removeprefix("gamed_"): path
            for root in (folder / "src", folder)
            for path in sorted((root.resolve() / "twisted/plugins").glob("gamed_*.py"))
        }
        found.pop("daemon", None)  # In gamed's own checkout.
        if not found:
            raise Refusal(
                "no_game",
                f"{folder} holds no game: neither it nor its src has twisted/plugins/gamed_NAME.py",
            )
        if game in found or (not game and len(found) == 1):
            return cls(found[game or min(found)])
        raise Refusal("no_game", f"choose a game of {folder} with --game: {', '.join(found)}")

    @property
    def root(self) -> Path:
        """The folder that its packages are imported from."""
        return self.drop_in.parents[2]

    def sources(self) -> Iterator[Path]:
        """Its Python, and the data in its packages. A file at the top may be our own output."""
        for folder, folders, files in os.walk(self.root):
            folders[:] = [name for name in folders if _holds_source(Path(folder, name))]
            suffixes = (".py",) if Path(folder) == self.root else (".py", *DATA_SUFFIXES)
            for name in files:
                if name.endswith(suffixes) and not _is_an_editors(name):
                    yield Path(folder, name)


def browser_files(client: Path) -> Iterator[Path]:
    return (path for path in client.glob("*") if not _is_an_editors(path.name))


def _holds_source(folder: Path) -> bool:
    skipped = folder.name in NOT_SOURCE or "." in folder.name  # No package has a dot in its name.
    return not (skipped or (folder / "pyvenv.cfg").exists())


def _is_an_editors(name: str) -> bool:
    return name.startswith((".", "#")) or name.endswith("~")
