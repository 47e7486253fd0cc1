"""Percentiles of measured times."""

from collections.abc import Iterable


def p99_ms(seconds: Iterable[float]) -> float | None:
    """The 99th percentile, by nearest rank, in milliseconds. None where nothing was measured."""
    ordered = sorted(seconds)
    return round(ordered[int(len(ordered) * 0.99)] * 1000, 2) if ordered else None
