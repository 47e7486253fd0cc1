"""
`python -m bench.patterns [SIZE]...`: designs the generator's patterns. Small ones are listed, and
large ones found by simulated annealing.

It looks for few blocks and few three-letter entries, with no area too open for the bank to fill.
What it finds must then pass `faults`, which the tests also ask of those that are shipped, and be
filled twice. It needs the `patterns` extra.
"""

import re
import sys
from itertools import islice, product
from random import Random

import numpy as np
from numba import njit

from gamed.games.fencing.generator.bank import Bank
from gamed.games.fencing.generator.pattern import Pattern
from gamed.games.fencing.generator.setter import Setter
from gamed.games.fencing.generator.terms import ALL_SIZES
from tests.gamed.games.fencing.generator.standards import faults, most_blocks

MOST_TRIES = 2000
WHIM = 12
STEPS_A_SQUARE = 120
# The log of the number of words of each length, for each of their letters. Where a square's two
# entries add up to more than the log of the odds against two letters agreeing, there is slack.
FREEDOM = np.array([0, 2.0, 2.0, 2.0, 1.9, 1.58, 1.24, 1.0, 0.75, 0.6] + [0.0] * 6)
AGREEMENT = 2.95
WINDOW = 4


@njit
def cost_of_rows(blocks, least_slack, slack):
    """Also adds each square's half of its slack to `slack`."""
    size, total = len(blocks), 0.0
    for y in range(size):
        run = 0
        for x in range(size + 1):
            if x < size and not blocks[y, x]:
                run += 1
            elif run:
                total += 10.0 * (run < 3) + 0.7 * (run == 3) + 6.0 * max(0, run - 9)
                for at in range(x - run, x):
                    slack[y, at] += FREEDOM[run] - (AGREEMENT + least_slack) / 2
                run = 0
    return total


@njit
def cost(blocks, least_slack):
    size, slack = len(blocks), np.zeros(blocks.shape)
    total = cost_of_rows(blocks, least_slack, slack) + cost_of_rows(blocks.T, least_slack, slack.T)
    for y in range(size):
        for x in range(size):
            if blocks[y, x]:
                total += 0.5
                if x and y and blocks[y - 1, x] and blocks[y, x - 1] and blocks[y - 1, x - 1]:
                    total += 2.0
            if y + WINDOW <= size and x + WINDOW <= size:
                window = 0.0
                for down in range(WINDOW):
                    for across in range(WINDOW):
                        window += slack[y + down, x + across]
                total += 0.6 * max(0.0, -window)
    return total


@njit
def is_connected(blocks):
    size, left = len(blocks), ~blocks
    reached = [divmod(np.argmax(left), size)]
    while reached:
        y, x = reached.pop()
        if 0 <= y < size and 0 <= x < size and left[y, x]:
            left[y, x] = False
            reached.extend([(y - 1, x), (y + 1, x), (y, x - 1), (y, x + 1)])
    return not left.any()


@njit
def anneal(size, seed, least_slack, most_blocks, pinwheel):
    np.random.seed(seed)
    whims = np.random.normal(0, WHIM / size, (size, size))  # Or a few patterns would always win.
    blocks = np.zeros((size, size), np.bool_)
    trial, now, last = blocks.copy(), np.inf, size - 1
    steps = STEPS_A_SQUARE * size * size // (2 if pinwheel else 1)
    for step in range(steps):
        trial[:] = blocks
        y, x, down = np.random.randint(size), np.random.randint(size), np.random.randint(2)
        for _flip in range(np.random.randint(1, 4)):
            flipped = not trial[y, x]
            trial[y, x] = trial[last - y, last - x] = flipped
            if pinwheel:
                trial[x, last - y] = trial[last - x, y] = flipped
            y, x = (y + down) % size, (x + 1 - down) % size
        heat = (4.5 - 4.0 * step / steps) * (2 if pinwheel else 1)
        then = cost(trial, least_slack) + (whims * trial).sum()
        then += 3.0 * max(0.0, trial.sum() - most_blocks * size * size)
        if then < now - heat * np.log(np.random.random()) and is_connected(trial):
            blocks[:], now = trial, then
    return blocks


def annealed(size):
    for seed in range(MOST_TRIES):
        least_slack = min(0.04 * (size - 12), 0.04) + seed % 5 * 0.03
        blocks = anneal(size, seed, least_slack, most_blocks(size), size >= 11 and seed % 2 == 0)
        yield Pattern("".join(".#"[block] for block in blocks.ravel().tolist()))


def listed(size):
    """Every pattern of a small size, the cheapest first."""
    every = map("".join, product(".#", repeat=size))
    lines = {line for line in every if "." in line and not re.search(r"(^|#)\.\.?(#|$)", line)}
    starts = {line[:end] for line in lines for end in range(size + 1)}
    halves = [""]
    for _ in range((size + 1) // 2):
        longer = (half + line for half in halves for line in sorted(lines))
        halves = [half for half in longer if all(half[x::size] in starts for x in range(size))]
    wholes = (half + half[: size * size - len(half)][::-1] for half in halves)
    sound = [w for w in wholes if w == w[::-1] and all(w[x::size] in lines for x in range(size))]
    sound.sort(key=lambda w: cost((np.array([*w]) == "#").reshape(size, size), 0.0))
    return map(Pattern, sound)


def designs(size, setter):
    tried = set()
    for pattern in listed(size) if size < 10 else annealed(size):
        if pattern in tried:
            continue
        tried.update(views := pattern.views())
        if not any(map(faults, views)) and all(setter.fill(v, Random(0)) for v in views[::3]):
            yield pattern


if __name__ == "__main__":
    for size in [*map(int, sys.argv[1:])] or ALL_SIZES:
        for pattern in islice(designs(size, Setter(Bank())), 80 if size == 9 else 30):
            print(*pattern.rows, flush=True)
