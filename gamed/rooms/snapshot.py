"""Writes all of a room out as JSON, and reads it back."""

from base64 import b64decode, b64encode
from collections.abc import Sequence
from itertools import chain
from random import Random
from struct import Struct
from typing import Any

from pydantic import TypeAdapter

from gamed.game import Json
from gamed.rooms.cast import Cast
from gamed.rooms.room import Room, Runtime
from gamed.rooms.terms import Terms
from gamed.state import dumped, loaded
from gamed.table import Charter, Seat
from protocols.limits.budget import NOBODY, Payer
from protocols.vocabulary import encode
from storage.built import Deed

VERSION = 2
JUST_GONE_SECONDS = 10  # A proxy or a network may go down just ahead of the daemon.

_WORDS = Struct("<625I")  # Of a random source. As numbers they would be half of a snapshot.
_TERMS: TypeAdapter[Terms | None] = TypeAdapter(Terms | None)


def dump(room: Room) -> Json:
    present = {seat.id for seat in room.people if room.seating.time_away(seat) < JUST_GONE_SECONDS}
    recorder = room.audience.recorder
    return {
        "version": VERSION,
        "game": room.game.name,
        "charter": dumped(room.charter),
        "payer": room.cost.payer.player if room.charter.fixture else None,
        "decided": room.decided,
        "seconds": room.clock.seconds(),
        "deadlines": dict(room.clock.deadlines),
        "random": _packed(room.random),
        "seats": [vars(seat) for seat in room.seats.values()],
        "cast": room.cast.dump(),
        "last_seat": room.seating.last_seat,
        "barred": list(room.hosting.barred.items()),
        "awaited": sorted(room.restore_wait.awaited if room.restore_wait else present),
        "terms": _TERMS.dump_python(room.match.terms, mode="json"),
        "recording_began": recorder and recorder.began,
        "state_version": room.game.state_version,
        "state": room.logic.dump(),
    }


def restore(
    runtime: Runtime,
    snapshot: Json,
    later: Sequence[list[Any]] = (),
    recording: bytes = b"",
    deed: Deed | None = None,
    kind: type[Room] = Room,
) -> Room:
    """Reads a room back after a stop or a crash. It waits for its people, whose seats are held."""
    room = read(runtime, snapshot, later, recording, deed, kind)
    for seat in room.people:
        if not seat.away:
            room.seating.hold(seat)
    if snapshot["awaited"]:
        room.wait_for(set(snapshot["awaited"]))
    return room


def read(
    runtime: Runtime,
    snapshot: Json,
    later: Sequence[list[Any]],
    recording: bytes,
    deed: Deed | None,
    kind: type[Room] = Room,
) -> Room:
    """
    Gives the room as it was dumped, with its clock paused. Each of `later` is a time since the
    snapshot, followed by the steps that had been taken by then.
    """
    if snapshot["version"] not in (1, VERSION):
        raise ValueError(f"a room of format {snapshot['version']} cannot be read")
    charter = loaded(Charter, snapshot["charter"])
    opener = charter.owner or next(chain(*charter.sides), None)
    if charter.fixture:
        opener = snapshot["payer"]
    payer = Payer("", opener, exempt=True) if opener else NOBODY  # Until someone is there.
    room = kind(runtime, charter, Random(), payer)
    room.deed, room.decided = deed, snapshot.get("decided", False)
    algorithm, words, gaussian = snapshot["random"]
    words = words if snapshot["version"] == 1 else _WORDS.unpack(b64decode(words))
    room.random.setstate((algorithm, tuple(words), gaussian))
    room.clock.restore(later[-1][0] if later else snapshot["seconds"], snapshot["deadlines"])
    room.seats.update((seat["id"], Seat(**seat)) for seat in snapshot["seats"])
    room.cast = Cast.load(snapshot.get("cast"))
    room.seating.last_seat = snapshot["last_seat"]
    room.hosting.barred = dict(snapshot.get("barred", ()))
    state, steps = snapshot["state"], [step for _, *some in later for step in some]
    if (version := snapshot["state_version"]) != runtime.game.state_version:
        state, steps = runtime.game.upgrade(version, state, steps)
    room.logic = runtime.game.restore(room.table, state)
    if steps:
        room.logic.catch_up(steps)
    encode(room.logic.view(None))  # A state that cannot be shown should fail here.
    if terms := _TERMS.validate_python(snapshot["terms"]):
        room.cast.add(*room.people)
        room.match.resume(terms, snapshot["recording_began"], recording)
    return room


def _packed(random: Random) -> list[object]:
    algorithm, words, gaussian = random.getstate()
    return [algorithm, b64encode(_WORDS.pack(*words)).decode(), gaussian]
