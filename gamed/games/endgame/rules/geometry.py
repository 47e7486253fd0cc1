"""Many vectors at once, along the last axis of an array: for bots, and for laying out a world."""

import numpy as np

from gamed.games.endgame.rules.columns import Floats, Ints, Vectors
from gamed.games.endgame.rules.vector import TINY


def dot(a: Vectors, b: Vectors) -> Floats:
    products = a * b
    return products[..., 0] + products[..., 1] + products[..., 2]


def length(a: Vectors) -> Floats:
    return np.sqrt(dot(a, a))


def scaled(a: Vectors, by: Floats | Ints) -> Vectors:
    return a * by[..., None]


def unit(a: Vectors) -> Vectors:
    """A vector with no direction stays zero."""
    size = length(a)
    return scaled(a, (size > TINY) / np.maximum(size, TINY))


def along_surface(aim: Vectors, up: Vectors) -> Vectors:
    """The level direction nearest to `aim`. Straight up or down, any one will do."""
    level = aim - scaled(up, dot(aim, up))
    if (lost := dot(level, level) < TINY).any():
        askew = np.eye(3)[np.abs(up[lost]).argmin(axis=-1)]
        level[lost] = np.cross(up[lost], askew)
    return unit(level)


def contact_time(offset: Vectors, motion: Vectors, reach: Floats) -> Floats:
    """
    The share of `motion` after which a point at `offset` is first within `reach` of the origin:
    0 if it starts there, and infinity if it does not get there.
    """
    gap, closing = dot(offset, offset) - reach * reach, -dot(offset, motion)
    square = closing * closing - dot(motion, motion) * gap
    time = gap / np.maximum(closing + np.sqrt(np.maximum(square, 0)), TINY)
    return np.where(gap < 0, 0, np.where((closing > 0) & (square >= 0) & (time <= 1), time, np.inf))


def random_direction(chance: np.random.Generator) -> Vectors:
    return unit(chance.normal(size=3))
