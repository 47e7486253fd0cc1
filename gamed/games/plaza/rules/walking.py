"""Who steps where in one tick."""

from collections.abc import Collection

from gamed.games.plaza.rules.avatar import Avatar
from gamed.games.plaza.rules.floor import Floor
from gamed.games.plaza.rules.geometry import Tile
from gamed.games.plaza.rules.seats import find_way, may_step

DETOUR = 8  # A long walk that is barred is rejoined this many tiles on, not searched again.


def standing_tiles(avatars: Collection[Avatar], door: Tile) -> set[Tile]:
    """Paths go round those who stand still. A walker will be elsewhere by then."""
    return {avatar.tile for avatar in avatars if not avatar.path} - {door}


def choose_steps(floor: Floor, door: Tile, avatars: Collection[Avatar]) -> list[Avatar]:
    """
    Those who take the first tile of their path, by id. Whoever finds it barred plans again. With
    no other way they wait for passers-by, and stop for anyone else. A tile that is being left may
    be entered, except head on.
    """
    occupants = {avatar.tile: avatar for avatar in avatars if avatar.tile != door}
    standing = standing_tiles(avatars, door)
    claimed: set[Tile] = set()
    walkers = sorted((avatar for avatar in avatars if avatar.path), key=lambda avatar: avatar.id)

    def blocked(walker: Avatar, step: Tile) -> bool:
        other = occupants.get(step)
        head_on = other is not None and other.path[:1] == [walker.tile]
        return head_on or not may_step(floor, walker, step, standing)

    def route(walker: Avatar, rejoin: int, taken: set[Tile]) -> list[Tile]:
        path = find_way(floor, walker, walker.path[rejoin], taken)
        return path + walker.path[rejoin + 1 :] if path and not blocked(walker, path[0]) else []

    def plan_again(walker: Avatar) -> list[Tile]:
        around = set(map(walker.tile.ahead, range(8)))
        nearby = {tile for tile in around if tile in occupants or tile in claimed}
        last = len(walker.path) - 1
        rejoin = DETOUR if last > DETOUR and walker.path[DETOUR] not in standing else last
        hemmed_in = not any(map(floor.walkable, around - nearby))
        if not hemmed_in and (path := route(walker, rejoin, standing | nearby)):
            return path
        if not blocked(walker, walker.path[0]):
            return walker.path
        return route(walker, rejoin, standing) or route(walker, last, standing)

    moving = []
    for walker in walkers:
        if walker.path[0] in claimed or blocked(walker, walker.path[0]):
            walker.path = plan_again(walker)
        if not walker.path:
            standing |= {walker.tile} - {door}
        elif walker.path[0] not in claimed:
            claimed |= {walker.path[0]} - {door}
            moving.append(walker)

    # Someone may have counted on a tile whose occupant then stayed, and so on down a queue.
    moves = {walker.id for walker in moving}
    staying = standing | {walker.tile for walker in walkers if walker.id not in moves} - {door}
    while waiting := [walker for walker in moving if walker.path[0] in staying]:
        moving = [walker for walker in moving if walker.path[0] not in staying]
        staying |= {walker.tile for walker in waiting} - {door}
    return moving
