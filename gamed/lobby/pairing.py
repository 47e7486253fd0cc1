"""Who in a queue plays whom. The longer a wait, the wider the gap in rating that it accepts."""

from bisect import bisect_left
from collections.abc import Callable, Iterator, Sequence
from itertools import chain, combinations
from operator import attrgetter
from typing import Protocol, TypeVar

from gamed.game import TeamSizes

FIRST_REACH = 100
REACH_PER_SECOND = 50
NEIGHBOURS = 12  # Above and below in rating, for each side. No more are looked at in any queue.


class Entry(Protocol):
    """Those who wait together, and are never split."""

    @property
    def size(self) -> int: ...

    @property
    def points(self) -> float: ...

    @property
    def since(self) -> float: ...


E = TypeVar("E", bound=Entry)
_points = attrgetter("points")


def pairings(
    queue: Sequence[E],
    sizes: TeamSizes,
    now: float,
    apart: Callable[[E, E], bool] = lambda one, other: False,
    gather_seconds: float = 0,
) -> Iterator[list[list[E]]]:
    """
    The sides of each match, all of one size. `queue` has the longest wait first. A match that could
    take more sides begins once enough of them have waited for `gather_seconds`. No match has two
    that are to be kept `apart`, which is asked only as one is about to be picked.
    """
    pool, span = sorted(queue, key=_points), NEIGHBOURS * sizes.most_sides
    matched: set[E] = set()
    for anchor in queue:
        if anchor in matched:
            continue
        reach = FIRST_REACH + REACH_PER_SECOND * (now - anchor.since)
        at = bisect_left(pool, anchor.points, key=_points)
        near = pool[max(0, at - span) : at + span]
        gaps = {other: abs(other.points - anchor.points) for other in near if other is not anchor}
        others = sorted((other for other in gaps if gaps[other] <= reach), key=gaps.__getitem__)
        size = max(sizes.least, anchor.size)
        sides = _gather(anchor, others, size, sizes.most_sides, apart)
        waited = sum(all(now - one.since >= gather_seconds for one in side) for side in sides)
        if len(sides) == sizes.most_sides or waited >= sizes.least_sides:
            for entry in chain(*sides):
                matched.add(entry)
                pool.remove(entry)
            for one, other in combinations(range(len(sides)), 2):
                sides[one], sides[other] = _fairest(sides[one] + sides[other], size)
            yield sides


def _gather(
    anchor: E, others: list[E], size: int, most: int, apart: Callable[[E, E], bool]
) -> list[list[E]]:
    """As many full sides as can be made, up to `most`. The first is the anchor's."""
    sides: list[list[E]] = []
    while len(sides) < most:
        if not (side := _fill([] if sides else [anchor], others, size, [*chain(*sides)], apart)):
            break
        sides.append(side)
        others = [other for other in others if other not in side]
    return sides


def _fill(
    side: list[E], candidates: list[E], size: int, rivals: list[E], apart: Callable[[E, E], bool]
) -> list[E] | None:
    """The side, made up to that size. If one that fits leads nowhere, another size is tried."""
    if not (missing := size - _heads(side)):
        return side
    fitting = [entry for entry in candidates if entry.size <= missing]
    while fitting:
        first, *rest = fitting
        if any(apart(first, picked) for picked in side + rivals):
            fitting = rest
        elif filled := _fill([*side, first], rest, size, rivals, apart):
            return filled
        else:
            fitting = [entry for entry in rest if entry.size != first.size]
    return None


def _fairest(entries: list[E], size: int) -> tuple[list[E], list[E]]:
    """Splits two sides' entries anew, as evenly as can be. The first stays first."""
    anchor, *others = entries

    def gap(mates: tuple[E, ...]) -> float:
        return abs(2 * _strength([anchor, *mates]) - _strength(entries))

    places = size - anchor.size
    choices = (some for n in range(places + 1) for some in combinations(others, n))
    mates = min((some for some in choices if _heads(some) == places), key=gap)
    return [anchor, *mates], [other for other in others if other not in mates]


def _heads(side: Sequence[Entry]) -> int:
    return sum(entry.size for entry in side)


def _strength(side: Sequence[Entry]) -> float:
    return sum(entry.points * entry.size for entry in side)
