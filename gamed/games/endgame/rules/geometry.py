"""Vectors, along the last axis of an array."""

import numpy as np

from gamed.games.endgame.rules.columns import Floats, Ints, Vectors

TINY = 1e-9


def dot(a: Vectors, b: Vectors) -> Floats:
    # Spelt out, so that the rounding is the same for arrays of every shape, and in a browser.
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


def cross(a: Vectors, b: Vectors) -> Vectors:
    ahead, behind = [1, 2, 0], [2, 0, 1]
    return a[..., ahead] * b[..., behind] - a[..., behind] * b[..., ahead]


def along_surface(aim: Vectors, up: Vectors) -> Vectors:
    """The level direction nearest to `aim`. Straight up or down, any one will do."""
    level = aim - scaled(up, dot(aim, up))
    if (lost := dot(level, level) < TINY).any():
        askew = np.eye(3)[np.abs(up[lost]).argmin(axis=-1)]
        level[lost] = cross(up[lost], askew)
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


def earliest(subjects: Ints, times: Floats) -> Ints:
    """The places of the first finite time of each subject that has one."""
    (met,) = np.isfinite(times).nonzero()
    if len(met) < 2:
        return met
    met = met[np.argsort(times[met], kind="stable")]
    return met[np.unique(subjects[met], return_index=True)[1]]


def random_direction(chance: np.random.Generator) -> Vectors:
    return unit(chance.normal(size=3))
