"""The world as the wire has it. Nothing in it is secret, so everyone is sent the same."""

from collections.abc import Sequence
from dataclasses import fields

import numpy as np

from gamed.game import Json
from gamed.games.endgame import messages
from gamed.games.endgame.messages import AIM_SCALE, NOBODY, POSITION_SCALE
from gamed.games.endgame.rules.columns import Flags, Ints, Vectors
from gamed.games.endgame.rules.pickups import KINDS
from gamed.games.endgame.rules.terms import CLIP_SLOTS, PILOTS, TEAMS, TICK_RATE, PickupKind
from gamed.games.endgame.rules.world import FLYING, Bodies, World

_I16 = np.iinfo(np.int16)


def frames(world: World, newest: Sequence[int], whole: bool = False) -> list[messages.Frame]:
    """One for each room. `newest` has the tick of every pilot's newest input, room by room."""
    kinds = (world.rocks, world.pickups, world.booleits)
    bodies = [_bodies(kind, kind.here if whole else _news(world, kind)) for kind in kinds]
    heads = np.column_stack([world.tick, _fixed(world.fire), world.lives]).tolist()
    return [
        messages.Frame(*head, *lists)
        for head, *lists in zip(heads, _pilots(world, newest), *bodies, strict=True)
    ]


def laws(world: World, booleit_speed: int) -> messages.Laws:
    values = dict(zip(world.laws.records.dtype.names or (), world.laws.records.item(), strict=True))
    values |= {f"{name}_milli": round(value * 1000) for name, value in values.items()}
    values["booleit_speed"] = booleit_speed
    return messages.Laws(*(values[field.name] for field in fields(messages.Laws)))


def rocks(world: World) -> list[messages.Rock]:
    rocks, here = world.rocks, world.rocks.here
    return [
        messages.Rock(round(mass * 1000), round(radius * 1000), bool(burning))
        for mass, radius, burning in zip(
            rocks.mass[here], rocks.radius[here], rocks.burning[here], strict=True
        )
    ]


def pickups(world: World) -> list[PickupKind]:
    return [KINDS[kind] for kind in world.pickups.kind[0]]


def state_json(arena: messages.Arena) -> Json:
    frame, result = arena.frame, arena.result

    def pickups_of(kind: PickupKind) -> list[Json]:
        return [_motion(body) for body in frame.pickups if arena.pickups[body.id] is kind]

    asteroids = [
        _motion(body)
        | {"mass": r.mass_milli / 1000, "radius": r.radius_milli / 1000, "burning": r.burning}
        for body, r in zip(frame.rocks, arena.rocks, strict=True)
    ]
    return {
        "phase": arena.phase,
        "tick": frame.tick,
        "winner": None if result is None or result.winner == NOBODY else TEAMS[result.winner],
        "redTeam": {"teamlives": frame.red_lives},
        "bluTeam": {"teamlives": frame.blu_lives},
        **{
            name: _motion(pilot)
            | {"booleits": pilot.booleits, "alive": not pilot.life_wait}
            | {"name": member.name, "bot": member.bot, "hits": member.hits}
            for name, pilot, member in zip(PILOTS, frame.pilots, arena.crew.members, strict=True)
        },
        "environment": {
            "fire": frame.fire / POSITION_SCALE,
            "asteroids": asteroids,
            "amoboxes": pickups_of(PickupKind.BOX),
            "booleits": [_motion(body) for body in frame.booleits],
            "extralife": next(iter(pickups_of(PickupKind.LIFE)), None),
        },
    }


def _motion(body: messages.Body | messages.Pilot) -> Json:
    return {
        name: {axis: getattr(body, prefix + axis) / POSITION_SCALE for axis in "xyz"}
        for name, prefix in (("pos", ""), ("vel", "v"))
    }


def _news(world: World, bodies: Bodies) -> Flags:
    """What changed, and each of the rest once a second, before rounding can add up."""
    turn = np.arange(bodies.here.shape[1]) % TICK_RATE == world.tick[:, None] % TICK_RATE
    news: Flags = bodies.changed | (bodies.here & turn)
    return news


def _bodies(bodies: Bodies, chosen: Flags) -> list[list[messages.Body]]:
    at = chosen.nonzero()
    rows = np.column_stack([*at, bodies.here[at], _fixed(bodies.pos[at]), _fixed(bodies.vel[at])])
    by_room: list[list[messages.Body]] = [[] for _ in chosen]
    for room, *row in rows.tolist():
        by_room[room].append(messages.Body(*row))
    return by_room


def _pilots(world: World, newest: Sequence[int]) -> list[list[messages.Pilot]]:
    pilots, tick = world.pilots, world.tick[:, None]
    waits = (pilots.boost_at, pilots.shoot_at, pilots.back_at, pilots.shielded_until)
    columns = [
        _fixed(pilots.pos),
        _fixed(pilots.vel),
        _fixed(pilots.aim, AIM_SCALE),
        pilots.keys,
        np.where(pilots.ground == FLYING, NOBODY, pilots.ground),
        pilots.booleits,
        pilots.fired % CLIP_SLOTS,
        *(np.maximum(until - tick, 0) for until in waits),
        np.maximum(np.reshape(newest, pilots.keys.shape) - tick, _I16.min),
    ]
    return [[messages.Pilot(*row) for row in room] for room in np.dstack(columns).tolist()]


def _fixed(values: Vectors, scale: int = POSITION_SCALE) -> Ints:
    return np.rint(values * scale).clip(_I16.min, _I16.max).astype(np.int64)
