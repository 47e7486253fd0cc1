"""Vectors, as plain tuples. `client/sim/vector.ts` rounds in the same way."""

from math import inf, sqrt
from random import Random
from typing import Final

Vector = tuple[float, float, float]

TINY: Final = 1e-9
ZERO: Vector = (0.0, 0.0, 0.0)  # mypyc cannot read a `Final` one from another module.


def minus(a: Vector, b: Vector) -> Vector:
    return a[0] - b[0], a[1] - b[1], a[2] - b[2]


def scaled(a: Vector, by: float) -> Vector:
    return a[0] * by, a[1] * by, a[2] * by


def moved(a: Vector, b: Vector, by: float = 1.0) -> Vector:
    return a[0] + b[0] * by, a[1] + b[1] * by, a[2] + b[2] * by


def dot(a: Vector, b: Vector) -> float:
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]


def cross(a: Vector, b: Vector) -> Vector:
    return a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]


def length(a: Vector) -> float:
    return sqrt(dot(a, a))


def distance(a: Vector, b: Vector) -> float:
    return length(minus(a, b))


def unit(a: Vector) -> Vector:
    """A vector with no direction stays zero."""
    size = length(a)
    return scaled(a, 1 / size) if size > TINY else ZERO


def random_direction(chance: Random) -> Vector:
    return unit((chance.gauss(), chance.gauss(), chance.gauss()))


def along_surface(aim: Vector, up: Vector) -> Vector:
    """The level direction nearest to `aim`. Straight up or down, any one will do."""
    level = moved(aim, up, -dot(aim, up))
    if dot(level, level) < TINY:
        x, y, z = abs(up[0]), abs(up[1]), abs(up[2])
        first, second = x <= y and x <= z, y < x and y <= z
        level = cross(up, (float(first), float(second), float(not (first or second))))
    return unit(level)


def contact_time(offset: Vector, motion: Vector, reach: float) -> float:
    """
    The share of `motion` after which a point at `offset` is first within `reach` of the origin:
    0 if it starts there, and infinity if it does not get there.
    """
    gap, closing = dot(offset, offset) - reach * reach, -dot(offset, motion)
    if gap < 0:
        return 0.0
    if gap > 2 * closing:  # Nearly all are too far off.
        return inf
    square = closing * closing - dot(motion, motion) * gap
    if closing <= 0 or square < 0:
        return inf
    time = gap / max(closing + sqrt(square), TINY)
    return time if time <= 1 else inf
