"""One vector at a time, compiled or not. `client/sim/vector.ts` rounds in the same way."""

from math import inf, sqrt
from typing import Any

from gamed.games.endgame.rules.native import native

Vector = tuple[float, float, float]

TINY = 1e-9
ZERO = (0.0, 0.0, 0.0)


@native
def get(field: Any) -> Vector:
    return field[0], field[1], field[2]


@native
def put(field: Any, a: Vector) -> None:
    field[0], field[1], field[2] = a


@native
def minus(a: Vector, b: Vector) -> Vector:
    return a[0] - b[0], a[1] - b[1], a[2] - b[2]


@native
def scaled(a: Vector, by: float) -> Vector:
    return a[0] * by, a[1] * by, a[2] * by


@native
def moved(a: Vector, b: Vector, by: float) -> Vector:
    return a[0] + b[0] * by, a[1] + b[1] * by, a[2] + b[2] * by


@native
def move(field: Any, b: Vector, by: float) -> None:
    put(field, moved(get(field), b, by))


@native
def dot(a: Vector, b: Vector) -> float:
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]


@native
def cross(a: Vector, b: Vector) -> Vector:
    return a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]


@native
def length(a: Vector) -> float:
    return sqrt(dot(a, a))


@native
def unit(a: Vector) -> Vector:
    """A vector with no direction stays zero."""
    size = length(a)
    return scaled(a, 1 / size) if size > TINY else ZERO


@native
def along_surface(aim: Vector, up: Vector) -> Vector:
    """The level direction nearest to `aim`. Straight up or down, any one will do."""
    level = moved(aim, up, -dot(aim, up))
    if dot(level, level) < TINY:
        x, y, z = abs(up[0]), abs(up[1]), abs(up[2])
        first, second = x <= y and x <= z, y < x and y <= z
        level = cross(up, (1.0 * first, 1.0 * second, 1.0 * (not (first or second))))
    return unit(level)


@native
def contact_time(offset: Vector, motion: Vector, reach: float) -> float:
    """
    The share of `motion` after which a point at `offset` is first within `reach` of the origin:
    0 if it starts there, and infinity if it does not get there.
    """
    gap, closing = dot(offset, offset) - reach * reach, -dot(offset, motion)
    if gap < 0:
        return 0.0
    square = closing * closing - dot(motion, motion) * gap
    if closing <= 0 or square < 0:
        return inf
    time = gap / max(closing + sqrt(square), TINY)
    return time if time <= 1 else inf
