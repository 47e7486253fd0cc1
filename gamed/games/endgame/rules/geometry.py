"""Many vectors at once, along the last axis of an array. The laws of motion use `vector.py`."""

import numpy as np

from gamed.games.endgame.rules.columns import Floats, Vectors
from gamed.games.endgame.rules.vector import TINY


def dot(a: Vectors, b: Vectors) -> Floats:
    products = a * b
    return products[..., 0] + products[..., 1] + products[..., 2]


def length(a: Vectors) -> Floats:
    return np.sqrt(dot(a, a))


def unit(a: Vectors) -> Vectors:
    """A vector with no direction stays zero."""
    size = length(a)
    return a * ((size > TINY) / np.maximum(size, TINY))[..., None]


def random_direction(chance: np.random.Generator) -> Vectors:
    return unit(chance.normal(size=3))
