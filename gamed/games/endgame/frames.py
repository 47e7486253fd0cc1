"""A world as the bytes of a `Frame`. Each tick makes one, so it goes through no message."""

from math import floor
from typing import Any, Final

from librt.strings import BytesWriter, write_i16_be, write_i32_be

from gamed.games.endgame.helm import Helm
from gamed.games.endgame.rules.terms import AIM_SCALE, CLIP_SLOTS, NOBODY, POSITION_SCALE, TICK_RATE
from gamed.games.endgame.rules.vector import Vector
from gamed.games.endgame.rules.world import FLYING, Body, Pilot, World

_TYPE: Final = 0x8002 - 0x10000  # As a signed number. No other field is large enough to differ.
_LEAST: Final = -32_768
_MOST: Final = 32_767


def frame(world: World, helms: list[Helm], whole: bool = False) -> bytes:
    """A `whole` one has every body that is here, and not only the news."""
    out = BytesWriter()
    write_i16_be(out, _TYPE)
    write_i32_be(out, world.tick)
    _fixed(out, world.fire * POSITION_SCALE)
    for lives in world.lives:
        out.append(lives)
    write_i16_be(out, len(world.pilots))
    for pilot in world.pilots:
        _pilot(out, pilot, world.tick, helms[pilot.id].newest)
    _bodies(out, world.rocks, world.tick, whole)
    _bodies(out, world.pickups, world.tick, whole)
    _bodies(out, world.booleits, world.tick, whole)
    return out.getvalue()


def _pilot(out: BytesWriter, pilot: Pilot, tick: int, newest: int) -> None:
    _motion(out, pilot)
    _vector(out, pilot.aim, AIM_SCALE)
    out.append(pilot.keys)
    out.append(NOBODY if pilot.ground == FLYING else pilot.ground)
    write_i16_be(out, pilot.booleits)
    out.append(pilot.fired % CLIP_SLOTS)
    out.append(max(pilot.boost_at - tick, 0))
    out.append(max(pilot.shoot_at - tick, 0))
    out.append(max(pilot.back_at - tick, 0))
    write_i16_be(out, max(pilot.shielded_until - tick, 0))
    write_i16_be(out, max(newest - tick, _LEAST))


def _bodies(out: BytesWriter, bodies: list[Any], tick: int, whole: bool) -> None:
    told: list[Body] = [body for body in bodies if _is_told(body, tick, whole)]
    write_i16_be(out, len(told))
    for body in told:
        out.append(body.id)
        out.append(int(body.here))
        _motion(out, body)


def _is_told(body: Body, tick: int, whole: bool) -> bool:
    """What changed, and each of the rest once a second, before rounding can add up."""
    if whole:
        return body.here
    return body.changed or (body.here and body.id % TICK_RATE == tick % TICK_RATE)


def _motion(out: BytesWriter, body: Body) -> None:
    _vector(out, body.pos, POSITION_SCALE)
    _vector(out, body.vel, POSITION_SCALE)


def _vector(out: BytesWriter, vector: Vector, scale: float) -> None:
    _fixed(out, vector[0] * scale)
    _fixed(out, vector[1] * scale)
    _fixed(out, vector[2] * scale)


def _fixed(out: BytesWriter, value: float) -> None:
    write_i16_be(out, min(max(floor(value + 0.5), _LEAST), _MOST))
