"""Who in a queue plays whom. The longer a wait, the wider the gap in rating that it accepts."""

from bisect import bisect_left
from collections.abc import Callable, Iterator, Sequence
from itertools import combinations
from operator import attrgetter
from typing import Protocol, TypeVar

from gamed.game import TeamSizes

FIRST_REACH = 100
REACH_PER_SECOND = 50
NEIGHBOURS = 24  # On each side in rating. No more are looked at, however long the queue.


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
) -> Iterator[tuple[list[E], list[E]]]:
    """
    Two sides of one size for each match. `queue` has the longest wait first. No match has two that
    are to be kept `apart`, which is asked only as one is about to be picked.
    """
    pool, matched = sorted(queue, key=_points), set()
    for anchor in queue:
        if anchor in matched:
            continue
        reach = FIRST_REACH + REACH_PER_SECOND * (now - anchor.since)
        at = bisect_left(pool, anchor.points, key=_points)
        near = pool[max(0, at - NEIGHBOURS) : at + NEIGHBOURS]
        gaps = {other: abs(other.points - anchor.points) for other in near if other is not anchor}
        others = sorted((other for other in gaps if gaps[other] <= reach), key=gaps.__getitem__)
        size = max(sizes.least, anchor.size)
        own = _fill([anchor], others, size, [], apart)
        rivals = own and _fill(
            [], [other for other in others if other not in own], size, own, apart
        )
        if own and rivals:
            matched.update(own + rivals)
            for entry in own + rivals:
                pool.remove(entry)
            yield _fairest(anchor, own[1:] + rivals, size)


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


def _fairest(anchor: E, others: list[E], size: int) -> tuple[list[E], list[E]]:
    def gap(mates: tuple[E, ...]) -> float:
        return abs(2 * _strength([anchor, *mates]) - _strength([anchor, *others]))

    places = size - anchor.size
    choices = (some for n in range(places + 1) for some in combinations(others, n))
    mates = min((some for some in choices if _heads(some) == places), key=gap)
    return [anchor, *mates], [other for other in others if other not in mates]


def _heads(side: Sequence[Entry]) -> int:
    return sum(entry.size for entry in side)


def _strength(side: Sequence[Entry]) -> float:
    return sum(entry.points * entry.size for entry in side)
