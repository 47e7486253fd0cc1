"""
Walks that begin or end on a seat.

A seat is a dead end: one gets up on the side that one sat down from. So a row of benches is still
a wall.
"""

from collections.abc import Container

from gamed.games.plaza.rules.avatar import Avatar
from gamed.games.plaza.rules.floor import Floor
from gamed.games.plaza.rules.geometry import HIGHEST_STEP, Tile

_FRONT_FIRST = (0, 2, 6, 4)


def find_way(floor: Floor, avatar: Avatar, goal: Tile, taken: set[Tile]) -> list[Tile] | None:
    """The tiles after the avatar's own, around those that are `taken`; None if there is no way."""
    if avatar.sat_from is None or goal == avatar.tile:
        return _way_to(floor, avatar.tile, goal, taken)
    exits = [tile for tile in _exits(floor, avatar.tile, avatar.sat_from) if tile not in taken]
    if not exits:
        return None
    first = min(exits, key=goal.distance)
    rest = _way_to(floor, first, goal, taken)
    return None if rest is None else [first, *rest]


def may_step(floor: Floor, avatar: Avatar, step: Tile, taken: Container[Tile]) -> bool:
    """Whether a step of the avatar's walk can still be taken."""
    here = avatar.tile
    if avatar.sat_from is not None:
        return step not in taken and step in _exits(floor, here, avatar.sat_from)
    if floor.terrain.can_step(here, floor.height(here), here.towards(step), taken):
        return True
    return step == avatar.path[-1] and step not in taken and here in _approaches(floor, step)


def _way_to(floor: Floor, start: Tile, goal: Tile, taken: set[Tile]) -> list[Tile] | None:
    height = floor.height(start)
    if start == goal or not floor.seat(goal):
        return floor.terrain.path(start, height, goal, taken)
    for beside in _approaches(floor, goal):
        free = beside == start or beside not in taken
        if free and (path := floor.terrain.path(start, height, beside, taken)) is not None:
            return [*path, goal]
    return None


def _approaches(floor: Floor, tile: Tile) -> list[Tile]:
    """The tiles from which one can sit down there, the best first."""
    if not (seat := floor.seat(tile)):
        return []
    sides = (tile.ahead((seat.rotation + turn) % 8) for turn in _FRONT_FIRST)
    return [t for t in sides if floor.walkable(t) and abs(floor.height(t) - seat.z) <= HIGHEST_STEP]


def _exits(floor: Floor, seat: Tile, sat_from: Tile) -> list[Tile]:
    """Those a step from `sat_from` count too, so that nobody can keep a sitter in."""
    if not floor.walkable(sat_from):
        return _approaches(floor, seat)
    height = floor.height(sat_from)
    steps = (sat_from.ahead(w) for w in range(8) if floor.terrain.can_step(sat_from, height, w, ()))
    return [sat_from, *(tile for tile in steps if tile.distance(seat) == 1)]
