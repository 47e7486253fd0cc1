"""
`python -m bench.puzzles [SIZE]...`: how long a grid takes to make, and how much grids repeat.

With `--staples`, it prints a better `staples.txt` for the generator than its present one.
"""

from collections import Counter
from statistics import fmean, median
from time import process_time

import click

from gamed.games.fencing.generator.bank import Bank
from gamed.games.fencing.generator.setter import Setter
from gamed.games.fencing.generator.terms import ALL_SIZES, SIZES

GRIDS = 100
STAPLE_SHARE = 0.05  # Of the largest grids. So low, since chance may treble it in 100 of them.
STAPLE_GRIDS = 400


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


def staples(percents, uses, grids):
    """Offers each word to fewer grids, or more, by as much as it was used too often or seldom."""
    for word in sorted({*uses, *percents}):
        share = (uses[word] + 1) / grids
        if (percent := round(percents.get(word, 100) * min(2, STAPLE_SHARE / share))) < 100:
            print(f"{word};{percent}")


@click.command()
@click.argument("sizes", nargs=-1, type=int)
@click.option("--staples", "calibrate", is_flag=True)
def main(sizes, calibrate):
    setter = Setter(Bank())
    if calibrate:
        grids = (setter.grid(ALL_SIZES[-1], f"staples {n}") for n in range(STAPLE_GRIDS))
        uses = Counter(answer for grid in grids for answer in grid.fill.answers)
        staples(setter.staples, uses, STAPLE_GRIDS)
    else:
        for size in sizes or SIZES:
            measure(setter, size)


if __name__ == "__main__":
    main()
