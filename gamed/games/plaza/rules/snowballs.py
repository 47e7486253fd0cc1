"""What Freeze's players carry and throw, and how far a burst goes."""

from dataclasses import dataclass
from enum import StrEnum

from gamed.games.plaza.rules.floor import Floor
from gamed.games.plaza.rules.geometry import TICKS_PER_SECOND, Tile

TILE = "freeze_tile"
BLOCK = "freeze_block"

LIVES = 3
MOST_SNOWBALLS = 5
MOST_REACH = 16
FUSE_TICKS = 2 * TICKS_PER_SECOND
FROZEN_TICKS = 5 * TICKS_PER_SECOND
SHIELD_TICKS = 10 * TICKS_PER_SECOND


class Rays(StrEnum):
    STRAIGHT = "straight"
    DIAGONAL = "diagonal"
    ALL = "all"


class Upgrade(StrEnum):
    REACH = "reach"
    SNOWBALL = "snowball"
    DIAGONAL = "diagonal"
    ALL_RAYS = "all_rays"
    LIFE = "life"
    SHIELD = "shield"


# A block's state is 0 while it is whole.
BROKEN = 1
HIDDEN = dict(enumerate(Upgrade, BROKEN + 1))

_DIRECTIONS = {Rays.STRAIGHT: range(0, 8, 2), Rays.DIAGONAL: range(1, 8, 2), Rays.ALL: range(8)}


@dataclass
class Fighter:
    lives: int = LIVES
    snowballs: int = 1
    reach: int = 1
    rays: Rays = Rays.STRAIGHT
    frozen_ticks: int = 0
    shield_ticks: int = 0

    def take(self, upgrade: Upgrade) -> None:
        match upgrade:
            case Upgrade.REACH:
                self.reach = min(self.reach + 1, MOST_REACH)
            case Upgrade.SNOWBALL:
                self.snowballs = min(self.snowballs + 1, MOST_SNOWBALLS)
            case Upgrade.DIAGONAL if self.rays is Rays.STRAIGHT:
                self.rays = Rays.DIAGONAL
            case Upgrade.ALL_RAYS:
                self.rays = Rays.ALL
            case Upgrade.LIFE:
                self.lives = min(self.lives + 1, LIVES)
            case Upgrade.SHIELD:
                self.shield_ticks = SHIELD_TICKS


@dataclass
class Snowball:
    thrower: int
    tile: Tile
    reach: int
    rays: Rays
    fuse_ticks: int = FUSE_TICKS + 1  # It lands with the next tick, as a kick does.


def blast(floor: Floor, centre: Tile, reach: int, rays: Rays) -> list[Tile]:
    """The centre, then each ray. A ray ends on a whole block, and before all else but ice."""
    tiles = [centre]
    for direction in _DIRECTIONS[rays]:
        tile = centre
        for _ in range(reach):
            top = floor.top(tile := tile.ahead(direction))
            if top is None or top.kind not in (TILE, BLOCK):
                break
            tiles.append(tile)
            if not top.walkable:
                break
    return tiles
