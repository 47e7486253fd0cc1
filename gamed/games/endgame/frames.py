"""
What a frame says of the world. Compiled code fills in rows of integers, a row for each `Pilot` and
each `Body`. Those become messages for a whole view, and go straight to bytes for each tick.
"""

import struct
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import accumulate, pairwise
from typing import Any

import numpy as np

from gamed.games.endgame.messages import AIM_SCALE, NOBODY, POSITION_SCALE, Body, Frame, Pilot
from gamed.games.endgame.rules.columns import Ints
from gamed.games.endgame.rules.native import Record, entry, native
from gamed.games.endgame.rules.terms import CLIP_SLOTS, PILOTS, TICK_RATE
from gamed.games.endgame.rules.world import FLYING, World
from protocols.schema import layout

_LEAST, _MOST = -(2**15), 2**15 - 1
_LISTS = 3  # Of bodies: asteroids, pickups and booleits.
_HEAD = list(layout(Frame).fields.values())[:4]
# A frame's type, its head, and the count of its pilots.
OPENING = struct.Struct(f">H{''.join(field.fmtstr[1] for field in _HEAD)}H")
_PILOT_FIELDS, _BODY_FIELDS = len(layout(Pilot).fields), len(layout(Body).fields)


def frames(world: World, newest: Sequence[int], whole: bool = False) -> list[Frame]:
    """One for each room. `newest` has the tick of every pilot's newest input, room by room."""
    heads, pilots, counts, bodies = _rows(world, newest, whole)
    crews = _split([Pilot(*row) for row in pilots.tolist()], [len(PILOTS)] * len(heads))
    lists = _split([Body(*row) for row in bodies.tolist()], counts)
    parts = zip(heads, crews, lists, lists, lists)  # noqa: B905
    return [Frame(*[*head, *rest]) for head, *rest in parts]


def encoded_frames(world: World, newest: Sequence[int]) -> list[bytes]:
    """The same as encoding each of `frames`, for a tenth of the cost."""
    heads, pilots, counts, bodies = _rows(world, newest, whole=False)
    crews = _split(_packed(pilots, Pilot), [len(PILOTS) * _dtype(Pilot).itemsize] * len(heads))
    size = _dtype(Body).itemsize
    packed = _split(_packed(bodies, Body), [count * size for count in counts])
    lists = iter([count.to_bytes(2) + some for count, some in zip(counts, packed, strict=True)])
    return [
        b"".join((OPENING.pack(Frame.type, *head, len(PILOTS)), crew, rocks, pickups, booleits))
        for head, crew, rocks, pickups, booleits in zip(heads, crews, lists, lists, lists)  # noqa: B905
    ]


def _rows(
    world: World, newest: Sequence[int], whole: bool
) -> tuple[list[list[int]], Ints, list[int], Ints]:
    rooms = len(world.tick)
    slots = world.rocks.here.size + world.pickups.here.size + world.booleits.here.size
    heads, pilots, counts, bodies = (
        np.empty(shape, np.int64)
        for shape in (
            (rooms, len(_HEAD)),
            (rooms * len(PILOTS), _PILOT_FIELDS),
            rooms * _LISTS,
            (slots, _BODY_FIELDS),
        )
    )
    used = _fill(world.records, np.array(newest, np.int64), whole, heads, pilots, counts, bodies)
    return heads.tolist(), pilots, counts.tolist(), bodies[:used]


def _split(items: Any, sizes: list[int]) -> Iterator[Any]:
    return iter([items[start:end] for start, end in pairwise(accumulate(sizes, initial=0))])


@cache
def _dtype(part: type) -> np.dtype[np.void]:
    return np.dtype([(name, field.fmtstr) for name, field in layout(part).fields.items()])


def _packed(rows: Ints, part: type) -> bytes:
    unpacked = np.dtype([(name, np.int64) for name in _dtype(part).names or ()])
    return rows.view(unpacked).astype(_dtype(part)).tobytes()


@entry
def _fill(
    worlds: Record, newest: Ints, whole: bool, heads: Ints, pilots: Ints, counts: Ints, bodies: Ints
) -> int:
    used = 0
    for room in range(len(worlds)):
        world = worlds[room]
        fire = _fixed(world.fire, POSITION_SCALE)
        _write(heads[room], (world.tick, fire, world.lives[0], world.lives[1]))
        for number in range(len(PILOTS)):
            at = room * len(PILOTS) + number
            _write(pilots[at], _pilot(world.pilots[number], world.tick, newest[at]))
        rocks = _list(world.rocks, world.tick, whole, bodies[used:])
        pickups = _list(world.pickups, world.tick, whole, bodies[used + rocks :])
        booleits = _list(world.booleits, world.tick, whole, bodies[used + rocks + pickups :])
        _write(counts[room * _LISTS :], (rocks, pickups, booleits))
        used += rocks + pickups + booleits
    return used


@native
def _list(bodies: Record, tick: int, whole: bool, rows: Ints) -> int:
    """What changed, and each of the rest once a second, before rounding can add up."""
    count = 0
    for slot in range(len(bodies)):
        body = bodies[slot]
        news = body.changed or (body.here and slot % TICK_RATE == tick % TICK_RATE)
        if body.here if whole else news:
            _write(rows[count], (slot, 1 if body.here else 0) + _motion(body))  # noqa: RUF005
            count += 1
    return count


@native
def _pilot(pilot: Record, tick: int, newest: int) -> tuple[int, ...]:
    return (
        _motion(pilot)
        + _vector(pilot.aim, AIM_SCALE)
        + (
            pilot.keys,
            NOBODY if pilot.ground == FLYING else pilot.ground,
            pilot.booleits,
            pilot.fired % CLIP_SLOTS,
            max(pilot.boost_at - tick, 0),
            max(pilot.shoot_at - tick, 0),
            max(pilot.back_at - tick, 0),
            max(pilot.shielded_until - tick, 0),
            max(newest - tick, _LEAST),
        )
    )


@native
def _motion(body: Record) -> tuple[int, ...]:
    return _vector(body.pos, POSITION_SCALE) + _vector(body.vel, POSITION_SCALE)


@native
def _vector(field: Any, scale: int) -> tuple[int, ...]:
    return _fixed(field[0], scale), _fixed(field[1], scale), _fixed(field[2], scale)


@native
def _fixed(value: float, scale: int) -> int:
    return min(max(round(value * scale), _LEAST), _MOST)


@native
def _write(row: Ints, values: tuple[int, ...]) -> None:
    for place in range(len(values)):
        row[place] = values[place]
