"""How a bot passes the time where there is no game: it sits, dances, and comes over to people."""

from gamed.games.plaza.bots.player import Player
from gamed.games.plaza.gesture_messages import Perform
from gamed.games.plaza.messages import Walk
from gamed.games.plaza.mirror import tile_of
from gamed.games.plaza.rules.furniture import SEATS
from gamed.games.plaza.rules.geometry import Tile
from gamed.games.plaza.rules.gestures import DANCES
from protocols.vocabulary import Command

DANCE_FLOOR = "dance_tile"
STAY_TICKS = 24, 60  # The least and the most, with the walk there.
WANDER_TILES = 3


class Lounger:
    def __init__(self) -> None:
        self._place: Tile | None = None
        self._ticks_left = 0

    def play(self, me: Player) -> Command | None:
        self._ticks_left -= 1
        if self._ticks_left <= 0:
            self._place, self._ticks_left = _next_place(me), me.random.randint(*STAY_TICKS)
            return Walk(*self._place)
        idle = me.here == self._place and me.pose.seat not in me.room.gestures
        if idle and me.here in me.floor.showing(DANCE_FLOOR):
            return Perform(me.random.choice(DANCES))
        return None


def _next_place(me: Player) -> Tile:
    """A seat, the dance floor and somebody's company are equally likely."""
    floor = me.floor
    company = tile_of(me.random.choice(me.people)) if me.people else me.here
    pastimes = (
        {tile for kind in SEATS for tile in floor.showing(kind)},
        floor.showing(DANCE_FLOOR),
        set(filter(floor.walkable, company.around(WANDER_TILES))),
    )
    free = [places for tiles in pastimes if (places := sorted(tiles - me.occupied))]
    return me.random.choice(me.random.choice(free)) if free else me.here
