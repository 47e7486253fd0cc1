"""
`python -m bench.puzzles [SIZE]...`: how long a grid takes to make, and how much grids repeat.

With `--staples`, it prints the generator's `staples.txt` instead.
"""

from collections import Counter
from statistics import fmean, median
from time import process_time

import click

from gamed.games.fencing.generator.bank import Bank
from gamed.games.fencing.generator.setter import Setter
from gamed.games.fencing.generator.terms import ALL_SIZES, SIZES

GRIDS = 100
STAPLE_SHARE = 0.06  # Of the largest grids. By chance, one in 100 words then reaches twice that.
ROUNDS, ROUND_GRIDS = 30, 20
MEMORY = 0.93  # As some words are held back others take their place, so early rounds count less.


def measure(setter, size):
    seconds, fills = [], []
    for seed in range(GRIDS):
        began = process_time()
        fills.append(setter.grid(size, seed).fill)
        seconds.append(process_time() - began)
    uses = Counter(answer for fill in fills for answer in fill.answers)
    [(commonest, grids)] = uses.most_common(1)
    print(
        f"{size} x {size}: median {median(seconds):.2f} s, slowest {max(seconds):.2f} s;"
        f" {uses.total() / GRIDS:.0f} entries,"
        f" {fmean(fill.squares.count('#') / size**2 for fill in fills):.0%} blocks;"
        f" {len(uses)} different answers, and {commonest} in {grids} of {GRIDS} grids",
        flush=True,
    )


def staples(setter):
    """Each word's offers are cut in proportion to how often it is used when it is on offer."""
    uses, offers = Counter(), Counter()
    setter.staples = {}
    for lap in range(ROUNDS):
        for seed in range(ROUND_GRIDS):
            uses.update(setter.grid(ALL_SIZES[-1], f"staples {lap} {seed}").fill.answers)
        for word in uses:
            so_far = offers.get(word, ROUND_GRIDS * sum(MEMORY**n for n in range(1, lap + 1)))
            offers[word] = so_far + ROUND_GRIDS * setter.staples.get(word, 100) / 100
            setter.staples[word] = min(100, round(100 * STAPLE_SHARE * offers[word] / uses[word]))
            uses[word] *= MEMORY
            offers[word] *= MEMORY
    for word, percent in sorted(setter.staples.items()):
        if percent < 100:
            print(f"{word};{percent}")


@click.command()
@click.argument("sizes", nargs=-1, type=int)
@click.option("--staples", "calibrate", is_flag=True)
def main(sizes, calibrate):
    setter = Setter(Bank())
    if calibrate:
        staples(setter)
    else:
        for size in sizes or SIZES:
            measure(setter, size)


if __name__ == "__main__":
    main()
