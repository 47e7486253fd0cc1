"""The puzzles on offer: those built in, and those added to the data folder."""

import hashlib
import json
import os
import re
import tempfile
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, TypeAdapter

from gamed.games.fencing.files.reading import read_puzzle
from gamed.games.fencing.files.text import plain
from gamed.games.fencing.rules.puzzle import Puzzle
from gamed.games.fencing.settings import FencingSettings
from protocols.refusal import Refusal

BUILT_IN = Path(__file__).parent / "puzzles"
ID_DIGITS = 12

_FILE_NAME = re.compile(rf"[0-9a-f]{{{ID_DIGITS}}}\.jsonl")
_ENDING = b"]}\n"  # Of the list of entries, the puzzle and its line.
_PUZZLE = TypeAdapter(Puzzle)
# A built-in puzzle keeps its id when a clue is mended, since scripts and profiles hold it.
_FIRST_IDS = {
    "8277ade6be44": "298ffb34c8db",  # Turf War
    "209bd2dcf563": "d3a6d1d239cc",  # Corner to Corner
    "d1e8739896c7": "08c309071cee",  # The Long Bout
}


@dataclass(frozen=True)
class Card:
    id: str
    title: str
    author: str
    width: int
    height: int
    white: int
    built_in: bool
    secret: bool = False  # It is so by the folder that it lies in.


class _Head(BaseModel):
    """A file's first line, so that a listing need not read the puzzle on its second."""

    format: Literal[1]
    card: Card


def puzzle_id(puzzle: Puzzle) -> str:
    """From the answers and the clues' words, so that it is the same in every format."""
    answers = [square.answer for square in puzzle.squares]
    clues = [(entry.squares, plain(entry.clue)) for entry in puzzle.entries]
    essence = json.dumps([puzzle.width, answers, clues])
    id = hashlib.sha256(essence.encode()).hexdigest()[:ID_DIGITS]
    return _FIRST_IDS.get(id, id)


class Library:
    """
    Every method blocks. Any number of threads and processes may share a folder. A puzzle that is
    both public and secret, as when two nodes each add it, is secret.
    """

    def __init__(self, data: Path) -> None:
        self._folder = data / "puzzles"
        self._secret = self._folder / "secret"

    def cards(self) -> list[Card]:
        """The built-in puzzles, then the added ones by title, but no secret or unreadable ones."""
        built_in = _built_in()
        others = {*built_in, *(card.id for card in _cards_in(self._secret))}
        added = [card for card in _cards_in(self._folder) if card.id not in others]
        added.sort(key=lambda card: (card.title.casefold(), card.id))
        return [card for card, _ in built_in.values()] + added

    def secret_cards(self) -> list[Card]:
        cards = (replace(card, secret=True) for card in _cards_in(self._secret))
        return sorted(cards, key=lambda card: (card.title.casefold(), card.id))

    def load(self, id: str, secret: bool = False) -> Puzzle:
        return self._find(id, secret)[1]

    def is_public(self, id: str) -> bool:
        if id in _built_in():
            return True
        return self._path(id).exists() and not self._path(id, secret=True).exists()

    def add(self, puzzle: Puzzle, secret: bool = False) -> tuple[Card, bool]:
        """Also says whether it is new. A secret one stays so. A damaged copy is replaced."""
        card = _card(puzzle, built_in=False)
        if secret and self.is_public(card.id):
            raise Refusal(
                "not_secret", f"{card.id} is in the library already, where all can see it."
            )
        secret = secret or self._path(card.id, secret=True).exists()
        try:
            return self._find(card.id, secret)[0], False
        except Refusal:
            head = _Head(format=1, card=card).model_dump_json(exclude_defaults=True).encode()
            body = _PUZZLE.dump_json(replace(puzzle), exclude_defaults=True)  # Without its caches.
            self._write(self._path(card.id, secret), head + b"\n" + body + b"\n")
            return replace(card, secret=secret), True

    def was_dealt(self, id: str) -> bool:
        return self._path(id, secret=True).with_suffix(".dealt").exists()

    def note_deal(self, id: str, deal: str) -> Path:
        """Gives the file that names, for good, the first deal to ask for a secret puzzle."""
        note = self._path(id, secret=True).with_suffix(".dealt")
        if not note.exists():
            self._write(note, deal.encode())
        return note

    def release(self, id: str) -> None:
        try:
            self._path(id, secret=True).replace(self._path(id))
        except FileNotFoundError:
            raise Refusal("no_puzzle", f"The library has no secret puzzle {id!r:.40}.") from None
        except OSError as error:
            raise self._unwritable(error) from None

    def remove(self, id: str) -> None:
        if id in _built_in():
            raise Refusal("built_in", "A built-in puzzle cannot be removed.")
        try:
            if secret := not self.is_public(id):
                self._path(id).unlink(missing_ok=True)
            self._path(id, secret).unlink()
        except FileNotFoundError:
            raise _no_puzzle(id) from None
        except OSError as error:
            raise self._unwritable(error) from None

    def _find(self, id: str, secret: bool) -> tuple[Card, Puzzle]:
        if found := _built_in().get(id):
            return found
        try:
            head, _, body = self._path(id, secret).read_bytes().partition(b"\n")
            card, puzzle = _Head.model_validate_json(head).card, _PUZZLE.validate_json(body)
        except OSError:
            raise _no_puzzle(id) from None
        except ValueError:
            raise _damaged(id) from None
        if card.id != id or card != _card(puzzle, built_in=False):
            raise _damaged(id)
        return replace(card, secret=secret), puzzle

    def _path(self, id: str, secret: bool = False) -> Path:
        if not _FILE_NAME.fullmatch(name := f"{id}.jsonl"):
            raise _no_puzzle(id)
        return (self._secret if secret else self._folder) / name

    def _write(self, path: Path, content: bytes) -> None:
        try:
            self._folder.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            # The data folder keeps others out, and the daemon must read what root has added.
            path.parent.mkdir(parents=True, exist_ok=True)
            with tempfile.TemporaryDirectory(prefix=".", dir=self._folder) as scratch:
                unfinished = Path(scratch, path.name)
                with unfinished.open("wb") as file:
                    file.write(content)
                    file.flush()
                    os.fsync(file.fileno())
                unfinished.replace(path)
        except OSError as error:
            raise self._unwritable(error) from None

    def _unwritable(self, error: OSError) -> Refusal:
        return Refusal("bad_folder", f"Cannot keep puzzles in {self._folder}: {error.strerror}.")


def _cards_in(folder: Path) -> list[Card]:
    try:
        files = [file for file in os.scandir(folder) if _FILE_NAME.fullmatch(file.name)]
    except OSError:
        return []
    cards = []
    for file in files:
        with suppress(OSError, ValueError):
            status = file.stat()
            cards.append(_read_card(file.path, (status.st_mtime_ns, status.st_size)))
    return cards


def _no_puzzle(id: str) -> Refusal:
    return Refusal("no_puzzle", f"The library has no puzzle {id!r:.40}.")


def _damaged(id: str) -> Refusal:
    return Refusal("damaged_puzzle", f"The library's copy of {id} is damaged. Add it again.")


def _card(puzzle: Puzzle, built_in: bool) -> Card:
    white = sum(bool(square.answer) for square in puzzle.squares)
    size = puzzle.width, puzzle.height
    return Card(puzzle_id(puzzle), puzzle.title, puzzle.author, *size, white, built_in)


@cache
def _read_card(path: str, version: object) -> Card:
    """Each version of a file is read once. A failure is not remembered."""
    with Path(path).open("rb") as file:
        card = _Head.model_validate_json(file.readline()).card
        file.seek(-len(_ENDING), os.SEEK_END)
        if card.id != Path(path).stem or file.read() != _ENDING:
            raise ValueError("the file has been renamed or cut short")
    return card


@cache
def _built_in() -> dict[str, tuple[Card, Puzzle]]:
    paths = sorted(BUILT_IN.glob("*.xd"))
    puzzles = (read_puzzle(path.name, path.read_bytes(), FencingSettings()) for path in paths)
    found = ((_card(puzzle, built_in=True), puzzle) for puzzle in puzzles)
    return {card.id: (card, puzzle) for card, puzzle in found}
