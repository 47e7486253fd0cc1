"""A world as JSON, between two ticks. Each kind of body is a table, with a list for each field."""

from collections.abc import Mapping, Sequence
from dataclasses import fields
from operator import attrgetter
from typing import Any, TypeVar

from gamed.games.endgame.rules.terms import PickupKind
from gamed.games.endgame.rules.world import Body, Booleit, Laws, Pickup, Pilot, Rock, World

B = TypeVar("B", bound=Body)

_LAWS = [field.name for field in fields(Laws)]
_MOTION = "id", "pos", "vel", "here"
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
        kind: {name: list(map(attrgetter(name), getattr(world, kind))) for name in names}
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


def _bodies(kind: type[B], table: Mapping[str, Sequence[Any]]) -> list[B]:
    bodies = [kind(id) for id in table["id"]]
    for name, values in table.items():
        for body, value in zip(bodies, values, strict=True):
            setattr(body, name, PickupKind(value) if name == "kind" else _tuples(value))
    return bodies


def _tuples(value: Any) -> Any:
    return tuple(map(_tuples, value)) if isinstance(value, list) else value
