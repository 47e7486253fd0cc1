"""
A world as JSON, between two ticks. Each kind of body is a table, with a list for each field.

Printing floats is slow, so a list of vectors or trails is base64 of little-endian doubles.
"""

import struct
from base64 import b64decode
from collections.abc import Mapping, Sequence
from dataclasses import fields
from typing import Any, TypeVar

from librt.base64 import b64encode
from librt.strings import BytesWriter, write_f64_le

from gamed.games.endgame.rules.terms import LAG_TICKS, PickupKind
from gamed.games.endgame.rules.world import Body, Booleit, Laws, Pickup, Pilot, Rock, World

B = TypeVar("B", bound=Body)

_LAWS = [field.name for field in fields(Laws)]
_MOTION = "id", "pos", "vel", "here"
_VECTORS = "pos", "vel", "pace", "up", "aim", "trail"
FIELDS = {
    "rocks": (*_MOTION, "trail", "mass", "radius", "burning"),
    "pickups": (*_MOTION, "kind", "back_at"),
    "booleits": (*_MOTION, "fired_at"),
    "pilots": (
        *(*_MOTION, "trail", "pace", "up", "aim", "keys", "ground", "booleits", "fired"),
        *("boost_at", "shoot_at", "shielded_until", "back_at"),
    ),
}


def dump(world: World) -> dict[str, Any]:
    tables = {
        kind: {
            name: column(name, [getattr(b, name) for b in getattr(world, kind)]) for name in names
        }
        for kind, names in FIELDS.items()
    }
    laws = {name: getattr(world.laws, name) for name in _LAWS}
    return {"laws": laws, "tick": world.tick, "fire": world.fire, "lives": [*world.lives], **tables}


def load(dumped: Mapping[str, Any]) -> World:
    world = World(Laws(**dumped["laws"]))
    world.tick, world.fire, world.lives = dumped["tick"], dumped["fire"], [*dumped["lives"]]
    world.rocks = _bodies(Rock, dumped["rocks"])
    world.pickups = _bodies(Pickup, dumped["pickups"])
    world.booleits = _bodies(Booleit, dumped["booleits"])
    world.pilots = _bodies(Pilot, dumped["pilots"])
    return world


def column(name: str, values: list[Any]) -> list[Any] | str:
    if name not in _VECTORS:
        return values
    out = BytesWriter()
    for value in values:
        for vector in value if name == "trail" else (value,):
            for part in vector:
                write_f64_le(out, part)
    return b64encode(out.getvalue()).decode()


def _bodies(kind: type[B], table: Mapping[str, Any]) -> list[B]:
    bodies = [kind(id) for id in table["id"]]
    for name, stored in table.items():
        for body, value in zip(bodies, _values(name, stored), strict=True):
            setattr(body, name, value)
    return bodies


def _values(name: str, stored: Any) -> Sequence[Any]:
    if name not in _VECTORS:
        return [PickupKind(value) if name == "kind" else value for value in stored]
    vectors = list(struct.iter_unpack("<3d", b64decode(stored)))
    return (
        list(zip(*[iter(vectors)] * (LAG_TICKS + 1), strict=True)) if name == "trail" else vectors
    )
