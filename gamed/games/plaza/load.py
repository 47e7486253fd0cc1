"""Plaza under `gamedctl bench`: everyone keeps walking about the Stadium."""

from gamed.games.plaza.messages import Frame, Heading, Layout, Scene, Walk
from gamed.games.plaza.rules.floor import NO_TILE
from gamed.load import LoadPlayer
from protocols.messages import Refused
from protocols.vocabulary import Event


class Walker(LoadPlayer):
    """It chooses a new tile on arriving and after any tick without a step, one wish at a time."""

    room_players = 25

    _tick = -1
    _asking = False
    _goal = (0, 0)
    _tiles: list[tuple[int, int]]

    def event_received(self, event: Event) -> None:
        match event:
            case Scene(layout=Layout(plan=plan)):
                self._tiles = [
                    (x, y) for y, row in enumerate(plan) for x, c in enumerate(row) if c != NO_TILE
                ]
            case Frame(tick=tick, poses=poses) if tick != self._tick:
                self._tick = tick
                self.count_update()
                stepped_to = next(((p.x, p.y) for p in poses if p.seat == self.seat), None)
                self.meter.tally("walking_share", stepped_to is not None)
                if stepped_to in (None, self._goal) and not self._asking:
                    self._walk()
            case Heading() | Refused():
                self._asking = False
                self.count_reply()

    def _walk(self) -> None:
        self._goal, self._asking = self.random.choice(self._tiles), True
        self.request(Walk(*self._goal))
