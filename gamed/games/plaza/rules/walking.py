"""Who steps where in one tick."""

from collections.abc import Collection

from gamed.games.plaza.rules.avatar import Avatar
from gamed.games.plaza.rules.floor import Floor
from gamed.games.plaza.rules.geometry import Tile


def standing_tiles(avatars: Collection[Avatar], door: Tile) -> set[Tile]:
    """Paths go round those who stand still. A walker will be elsewhere by then."""
    return {avatar.tile for avatar in avatars if not avatar.path} - {door}


def choose_steps(floor: Floor, door: Tile, avatars: Collection[Avatar]) -> list[Avatar]:
    """
    Those who take the first tile of their path, by id. Whoever finds it barred plans again, and
    stops if there is no other way. A tile that is being left may be entered, except head on.
    """
    occupants = {avatar.tile: avatar for avatar in avatars if avatar.tile != door}
    standing = standing_tiles(avatars, door)
    claimed: set[Tile] = set()
    walkers = sorted((avatar for avatar in avatars if avatar.path), key=lambda avatar: avatar.id)

    def barred(walker: Avatar) -> bool:
        here, step = walker.tile, walker.path[0]
        other = occupants.get(step)
        return (
            step in claimed
            or (other is not None and other.path[:1] == [here])
            or not floor.terrain.can_step(here, floor.height(here), here.towards(step), standing)
        )

    for walker in walkers:
        if barred(walker):
            here, goal = walker.tile, walker.path[-1]
            nearby = {t for t in map(here.ahead, range(8)) if t in occupants or t in claimed}
            path = floor.terrain.path(here, floor.height(here), goal, standing | nearby)
            walker.path = path if path and path[0] not in nearby else []
        if walker.path:
            claimed |= {walker.path[0]} - {door}
        else:
            standing |= {walker.tile} - {door}

    # Someone may have counted on a tile whose occupant then stopped, and so on down a queue.
    moving = [walker for walker in walkers if walker.path]
    while waiting := [walker for walker in moving if walker.path[0] in standing]:
        moving = [walker for walker in moving if walker not in waiting]
        standing |= {walker.tile for walker in waiting} - {door}
    return moving
