"""What every kind of play needs: where a bot is, who else is there, and how to get about."""

from collections.abc import Iterable, Set
from math import dist
from random import Random

from gamed.games.plaza.messages import Pose, Walk
from gamed.games.plaza.mirror import Mirror, tile_of
from gamed.games.plaza.rules.geometry import Tile
from protocols.messages import Roster


class Player:
    """One bot, in one tick."""

    def __init__(self, seat: int, room: Mirror, roster: Roster, random: Random) -> None:
        self.room, self.floor, self.random = room, room.floor, random
        self.pose = room.poses[seat]
        self.here = tile_of(self.pose)
        self.others = [pose for pose in room.poses.values() if pose.seat != seat]
        self.occupied = set(map(tile_of, self.others))
        self.away = {occupant.seat for occupant in roster.occupants if occupant.away}
        seated = [(room.poses[o.seat], o.bot) for o in roster.occupants if o.seat in room.poses]
        self.bots: list[Pose] = [pose for pose, bot in seated if bot]
        self.people: list[Pose] = [pose for pose, bot in seated if not bot]

    def chance(self, likelihood: float) -> bool:
        return self.random.random() < likelihood

    def nearest(self, tiles: Iterable[Tile]) -> Tile | None:
        return min(tiles, key=lambda tile: (dist(self.here, tile), tile), default=None)

    def steps(self, avoiding: Set[Tile] = frozenset(), start: Tile | None = None) -> list[Tile]:
        """The free tiles next to it, or to `start`, in no order."""
        start, taken = start or self.here, self.occupied | avoiding
        height, terrain = self.floor.height(start), self.floor.terrain
        steps = [
            start.ahead(way) for way in range(8) if terrain.can_step(start, height, way, taken)
        ]
        self.random.shuffle(steps)
        return steps

    def step_towards(self, goal: Tile, avoiding: Set[Tile] = frozenset()) -> Walk | None:
        """One step only, since the server's own path would not go round what it is `avoiding`."""
        path = self.floor.terrain.path(self.here, self.pose.z, goal, self.occupied | avoiding)
        return Walk(*path[0]) if path else None
