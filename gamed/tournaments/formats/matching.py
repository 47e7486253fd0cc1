"""The cheapest way to pair off a line of teams, by rustworkx's blossom algorithm."""

from collections.abc import Mapping

Pair = tuple[int, int]  # Places in the line, the lower first.


def cheapest_pairs(places: int, costs: Mapping[Pair, int]) -> list[Pair]:
    """
    As many pairs as can be made of those in `costs`, at the least cost in all.

    rustworkx holds the interpreter's lock, so offer a large field only its near neighbours: that
    takes a few milliseconds for 256 teams, where every possible pair takes tens.
    """
    import rustworkx  # Only a daemon that pairs such an event pays for it.

    ceiling = max(costs.values(), default=0) + 1
    graph: rustworkx.PyGraph[int, int] = rustworkx.PyGraph()
    graph.add_nodes_from(range(places))
    graph.add_edges_from([(a, b, ceiling - cost) for (a, b), cost in costs.items()])
    pairs = rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int)
    return sorted((min(pair), max(pair)) for pair in pairs)


def neighbours(places: int, reach: int) -> list[Pair]:
    return [(a, b) for a in range(places) for b in range(a + 1, min(a + reach + 1, places))]
