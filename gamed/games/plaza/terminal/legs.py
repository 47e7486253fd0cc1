"""Walking by keys, in a terminal that never says when one is let go."""

from gamed.games.plaza.messages import Face, Walk
from gamed.games.plaza.mirror import Mirror
from gamed.games.plaza.rules.geometry import TICK_SECONDS, Tile
from gamed.terminal.view import Stage

REPEAT_SECONDS = 0.07  # The same key again within this is being held, not tapped.
STUCK_SECONDS = 3 * TICK_SECONDS


class Legs:
    """Taps add up, so they can run ahead of the avatar. A held key stays one step ahead."""

    def __init__(self, stage: Stage) -> None:
        self.goal: Tile | None = None
        self._stage = stage
        self._here: Tile | None = None
        self._moved_at = 0.0
        self._pressed = (-1, 0.0)

    def step(self, room: Mirror, here: Tile, direction: int) -> None:
        now = self._stage.now()
        (last, pressed_at), self._pressed = self._pressed, (direction, now)
        if self.goal and last == direction and now - pressed_at < REPEAT_SECONDS:
            return
        ahead = (self.goal or here).ahead(direction)
        if room.floor.walkable(ahead) or room.floor.seat(ahead):
            self.goal, self._moved_at = ahead, now
            self._stage.send(Walk(*ahead))
        elif not self.goal and ahead in room.floor:
            self._stage.send(Face(*ahead))

    def follow(self, here: Tile) -> None:
        now = self._stage.now()
        teleported = self._here is not None and here.distance(self._here) > 1
        if here != self._here:
            self._here, self._moved_at = here, now
        if here == self.goal or teleported or now - self._moved_at > STUCK_SECONDS:
            self.goal = None
