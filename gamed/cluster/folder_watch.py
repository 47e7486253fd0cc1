"""Finds what has changed among a node's shared files, at little cost while nothing has."""

import os
import time
from collections import deque
from dataclasses import dataclass, field
from itertools import islice
from pathlib import PurePosixPath

from gamed.cluster.folder import Folder, Unshareable, cause_of, check_name
from storage.files import GONE, MOST_FILES

CHECKED = 100  # Of each folder's files at each look, in turn, for a change that was made in place.
FRESH_SECONDS = 2.0  # A file system's clock is coarse, so a stamp this new may hide a change.

_Stamp = tuple[int, ...] | None  # None matches nothing.


@dataclass(frozen=True)
class Sight:
    """What one look found. `problems` says why a file, or a whole folder, could not be read."""

    digests: dict[str, str] = field(default_factory=dict)
    folders: frozenset[str] = frozenset()
    problems: dict[str, str] = field(default_factory=dict)

    def hides(self, path: str) -> bool:
        """Whether that file might be there, unseen."""
        places = path, *map(str, PurePosixPath(path).parents)
        return any(place in self.problems for place in places)


@dataclass
class _Listing:
    stamp: _Stamp
    folders: list[str] = field(default_factory=list)
    stamps: dict[str, _Stamp] = field(default_factory=dict)
    digests: dict[str, str] = field(default_factory=dict)
    problems: dict[str, str] = field(default_factory=dict)
    turns: deque[str] = field(default_factory=deque)


class FolderWatch:
    """
    Adding, removing or renaming a file changes its folder's stamp, and only then is the folder
    listed. Only a file whose own stamp has changed is read.
    """

    def __init__(self, folder: Folder) -> None:
        self._folder = folder
        self._listings: dict[str, _Listing] = {}
        self._sight = Sight()

    def look(self) -> Sight:
        """It blocks. While nothing changes it gives the same object."""
        listings: dict[str, _Listing] = {}
        waiting, room, changed = ["."], 2 * MOST_FILES, False
        while waiting:
            old = self._listings.get(name := waiting.pop()) or _Listing(None)
            listings[name] = new = old if self._holds(name, old) else self._list(name, old, room)
            waiting += new.folders
            room -= len(new.stamps) + len(new.folders)
            changed |= new is not old
        self._listings = listings
        if changed:
            sight = Sight(folders=frozenset(listings))
            for listing in listings.values():
                sight.digests.update(listing.digests)
                sight.problems.update(listing.problems)
            if sight != self._sight:
                self._sight = sight
        return self._sight

    def _holds(self, name: str, listing: _Listing) -> bool:
        if not listing.stamp or listing.stamp != self._stamp(name):
            return False
        listing.turns.rotate(-CHECKED)
        return all(self._stamp(p) == listing.stamps[p] for p in islice(listing.turns, CHECKED))

    def _list(self, name: str, old: _Listing, room: int) -> _Listing:
        listing = _Listing(self._stamp(name))
        try:
            check_name(name)
            with os.scandir(self._folder.root / name) as found:
                entries = [*islice(found, max(room, 0) + 1)]
            if len(entries) > room:
                raise Unshareable("the data folder has too many files")
            for entry in entries:
                path = f"{name}/{entry.name}".removeprefix("./")
                if entry.is_dir() and self._folder.shares(f"{path}/file"):
                    if entry.is_symlink():
                        listing.problems[path] = "it is a symbolic link"
                    else:
                        listing.folders.append(path)
                elif self._folder.shares(path):
                    self._note(path, listing, old)
        except OSError as error:
            return _Listing(_lasting(error, listing.stamp), problems={name: cause_of(error)})
        listing.turns.extend(listing.stamps)
        if None in listing.stamps.values():
            listing.stamp = None
        return listing

    def _note(self, path: str, listing: _Listing, old: _Listing) -> None:
        listing.stamps[path] = stamp = self._stamp(path)
        if stamp and stamp == old.stamps.get(path) and path in old.digests:
            listing.digests[path] = old.digests[path]
            return
        try:
            if (digest := self._folder.read(path).digest) != GONE:
                listing.digests[path] = digest
        except OSError as error:
            listing.stamps[path], listing.problems[path] = _lasting(error, stamp), cause_of(error)

    def _stamp(self, path: str) -> _Stamp:
        try:
            status = os.lstat(f"{self._folder.root}/{path}")
        except OSError:
            return None
        if abs(time.time() - status.st_ctime) < FRESH_SECONDS:
            return None
        return status.st_ino, status.st_size, status.st_ctime_ns


def _lasting(error: OSError, stamp: _Stamp) -> _Stamp:
    """Other faults may pass while the file stays as it is."""
    return stamp if isinstance(error, Unshareable | PermissionError) else None
