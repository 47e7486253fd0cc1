"""Seeded grids for tests, each made once."""

from functools import cache
from itertools import count

from gamed.games.fencing.generator.bank import Bank
from gamed.games.fencing.generator.setter import Setter
from gamed.games.fencing.generator.stock import Stock


@cache
def bank():
    return Bank()


@cache
def setter():
    return Setter(bank())


@cache
def grid(size, seed=0):
    return setter().grid(size, seed)


def stock_up(data, size=7, unreserved=1, reserved=0, first_seed=0):
    """Puts different grids on the two shelves of a data folder's stock."""
    stock, seeds = Stock(data), count(first_seed)
    for shelf in [False] * unreserved + [True] * reserved:
        stock.put(grid(size, next(seeds)), shelf)
    return stock
