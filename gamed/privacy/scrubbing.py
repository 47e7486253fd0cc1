"""Takes names out of what games have written: recordings, logs and checkpoints. It all blocks."""

import json
import re
import zlib
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from typing import Any

from gamed.game import IGame
from gamed.host import Json
from protocols import recording
from protocols.messages import VOCABULARY, Roster
from protocols.recording import Writer
from protocols.refusal import Refusal
from protocols.vocabulary import FIRST_GAME_TYPE, Part, encode, type_of
from storage.checkpoints import Checkpoint
from storage.erasures import Job, Person
from storage.players import DELETED

SHORT_NAME = 3  # In a sentence, such a name counts only as a whole word.

_NAME = ("name",)


class Scrubber:
    """
    Replaces those names, wherever the game says that it keeps people's. `game` is None if it is no
    longer installed. `teams` are the match's, which a name may happen to equal.
    """

    def __init__(self, game: IGame | None, names: set[str], teams: Collection[str] = ()) -> None:
        self._game = game
        self._names = names
        self._teams = teams
        self._on_wire = [_on_wire(name) for name in names]
        self._fields = game.name_fields if game else None
        self._sentences = {event.type for event in game.sentences} if game else set()
        longest_first = sorted(names, key=len, reverse=True)
        self._mention = re.compile("|".join(map(_mention, longest_first)))

    def job(self, job: Job) -> Job:
        """A recording that cannot be read cannot be freed of a name either, and is given up."""
        file = None
        with suppress(ValueError, zlib.error):
            file = self.recording(job.recording).finish() if job.recording else None
        return replace(job, log=job.log and self._log(job.log), recording=file)

    def recording(self, file: bytes) -> Writer:
        """It may be unfinished."""
        writer = Writer()
        for milliseconds, keyframe, payload in recording.read(file):
            writer.add(milliseconds, keyframe, self._event(payload))
        return writer

    def checkpoint(self, checkpoint: Checkpoint, players: Collection[int]) -> Checkpoint:
        """It must load again, so of its JSON only a `name` beside one of those ids changes."""

        def renamed(record: Json) -> Json:
            person = _person(record)
            return record | {"name": DELETED} if person and person[0] in players else record

        file = b""
        with suppress(ValueError, zlib.error):
            file = self.recording(checkpoint.recording).written_from(0)
        snapshot, *steps = (
            _changed(text.decode(errors="replace"), renamed).encode()
            for text in (checkpoint.snapshot, *checkpoint.steps)
        )
        return replace(checkpoint, snapshot=snapshot, steps=steps, recording=file)

    def _log(self, log: str) -> str:
        try:
            return _dumped(self._walk(json.loads(log), "", self._fields))
        except ValueError:
            return self._mention.sub(DELETED, log)

    def _event(self, payload: bytes) -> bytes:
        """Most are frames that name nobody, and are not decoded."""
        kind = type_of(payload)
        if kind not in self._sentences and not any(name in payload for name in self._on_wire):
            return payload
        event, is_core = None, kind < FIRST_GAME_TYPE
        if vocabulary := VOCABULARY if is_core else self._game and self._game.vocabulary:
            with suppress(Refusal):
                event = vocabulary.decode_event(payload)
        if event is None:  # A text has its length in front, and nothing else counts its bytes.
            for name in self._on_wire:
                payload = payload.replace(name, _on_wire(DELETED))
            return payload
        if kind in self._sentences:
            texts = {field: text for field, text in vars(event).items() if isinstance(text, str)}
            told: Json = {field: self._mention.sub(DELETED, text) for field, text in texts.items()}
            event = replace(event, **told)
        if isinstance(event, Roster):
            return encode(self._walk(event, "", _NAME))
        return payload if is_core else encode(self._walk(event, "", self._fields))

    def _walk(self, value: Any, field: str, fields: Collection[str] | None) -> Any:
        """Goes through a message or through JSON. `field` is the one that holds `value`."""
        if isinstance(value, str):
            return DELETED if self._is_name(value, field, fields) else value
        if isinstance(value, list):
            return [self._walk(item, field, fields) for item in value]
        record = vars(value) if isinstance(value, Part) else value
        if not isinstance(record, dict) or _is_bot(record):
            return value
        walked = {key: self._walk(item, key, fields) for key, item in record.items()}
        if isinstance(value, Part):
            return type(value)(**walked)
        return {self._walk(key, field, fields): item for key, item in walked.items()}

    def _is_name(self, text: str, field: str, fields: Collection[str] | None) -> bool:
        if type(text) is not str or text not in self._names:  # An enum's member is no name.
            return False
        if fields is None:
            return "name" in field or text not in self._teams
        return field in fields


def people_in(texts: Iterable[str | bytes]) -> set[Person]:
    """Each `name` beside a `player` in that JSON. What is no JSON has none."""
    found: list[Person | None] = []
    for text in texts:
        with suppress(ValueError):
            json.loads(text, object_hook=lambda record: found.append(_person(record)))
    return {person for person in found if person and person[1] != DELETED}


def names_in(file: bytes) -> set[str]:
    """Of the people in a recording's rosters."""
    names: set[str] = set()
    with suppress(ValueError, zlib.error, Refusal):
        for roster in _rosters(file):
            names.update(one.name for one in roster.occupants if not one.bot)
    return names - {DELETED}


def game_of(checkpoint: Checkpoint) -> str:
    with suppress(ValueError, LookupError, TypeError):
        return str(json.loads(checkpoint.snapshot)["game"])
    return ""


def _rosters(file: bytes) -> Iterator[Roster]:
    payloads = {one.payload for one in recording.read(file) if type_of(one.payload) == Roster.type}
    return (r for r in map(VOCABULARY.decode_event, payloads) if isinstance(r, Roster))


def _person(record: Json) -> Person | None:
    player, name = record.get("player"), record.get("name")
    return (player, name) if isinstance(player, int) and isinstance(name, str) else None


def _is_bot(record: Json) -> bool:
    return record.get("bot") is True or ("name" in record and record.get("player", 0) is None)


def _changed(text: str, change: Callable[[Json], Json]) -> str:
    with suppress(ValueError):
        return _dumped(json.loads(text, object_hook=change))
    return text


def _dumped(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))


def _on_wire(text: str) -> bytes:
    encoded = text.encode()
    return len(encoded).to_bytes(2) + encoded


def _mention(name: str) -> str:
    escaped = re.escape(name)
    return escaped if len(name) > SHORT_NAME else f"(?<![A-Za-z]){escaped}(?![A-Za-z])"
