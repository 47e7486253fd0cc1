"""Battle Banzai: teams step on tiles to take them, lock them, and capture what they enclose."""

from collections.abc import Iterable
from dataclasses import dataclass

from gamed.games.plaza.rules import events
from gamed.games.plaza.rules.enclosure import Board
from gamed.games.plaza.rules.furniture import Item, team_number
from gamed.games.plaza.rules.geometry import Tile
from gamed.games.plaza.rules.rolling import Rolling
from gamed.games.plaza.rules.teams import Teams
from gamed.games.plaza.rules.timer import Countdown
from gamed.games.plaza.rules.world import World

TILE = "banzai_tile"
PUCK = "banzai_puck"

# A tile's state is 0, or its team's number times STAGES plus its stage.
STAGES = 3
LOCKED = 2


@dataclass(frozen=True)
class Prizes:
    """Points for a tile."""

    lock: int = 1
    steal: int = 0
    capture: int = 1


def locked_by(tile: Item) -> int:
    team, stage = divmod(tile.state, STAGES)
    return team if stage == LOCKED else 0


class Banzai:
    def __init__(
        self, world: World, teams: Teams, countdown: Countdown, rolling: Rolling, prizes: Prizes
    ) -> None:
        self._world = world
        self._teams = teams
        self._countdown = countdown
        self._rolling = rolling
        self._prizes = prizes
        self._board: Board | None = None  # It is made when a lock needs it.
        world.subscribe(events.TimerBegan, self._begin)
        world.subscribe(events.WalkedOn, lambda event: self._step(event.avatar.id, event.item))
        world.subscribe(events.Rolled, self._rolled)
        world.subscribe(events.Restacked, lambda event: self._note(event.tiles))
        world.subscribe(events.Replanned, self._forget_board)
        world.subscribe(events.MatchFinished, self._credit_winners)

    def _begin(self, _: events.TimerBegan) -> None:
        world, self._board = self._world, None
        for tile in world.of_kind(TILE):
            world.set_state(tile, 0)
        for puck in world.of_kind(PUCK):
            self._rolling.return_to_kickoff(puck)

    def _rolled(self, event: events.Rolled) -> None:
        if event.ball.kind == PUCK and (under := self._world.floor.top(event.ball.tile)):
            self._step(event.kicker, under)

    def _step(self, avatar: int, tile: Item) -> None:
        team = team_number(self._teams.members.get(avatar))
        if tile.kind != TILE or not (team and self._countdown.playing) or locked_by(tile):
            return
        holder = tile.state // STAGES
        self._world.set_state(tile, tile.state + 1 if holder == team else team * STAGES)
        if locked_by(tile):
            self._lock(avatar, team, tile)
        elif holder not in (0, team):
            self._teams.give(avatar, self._prizes.steal)

    def _lock(self, avatar: int, team: int, tile: Item) -> None:
        world = self._world
        if self._board is None:
            self._board = Board(len(world.state.plan[0]))
            self._note(world.floor.showing(TILE))
        self._note([tile.tile])
        captured = self._board.capture(team)
        for item in filter(None, map(world.floor.top, captured)):
            world.set_state(item, tile.state)
        self._note(captured)
        if captured:
            world.publish(events.Captured(avatar, self._teams.members[avatar], len(captured)))
        world.publish(events.Earned(avatar, "tiles_locked"))
        self._teams.give(avatar, self._prizes.lock + self._prizes.capture * len(captured))
        if self._board.full:
            world.publish(events.Decided())

    def _note(self, tiles: Iterable[Tile]) -> None:
        if board := self._board:
            for tile in tiles:
                if (top := self._world.floor.top(tile)) and top.kind == TILE:
                    board.note(tile, in_arena=True, locked_by=locked_by(top))
                else:
                    board.note(tile, in_arena=False)

    def _forget_board(self, _: events.Replanned) -> None:
        self._board = None

    def _credit_winners(self, event: events.MatchFinished) -> None:
        for avatar, (team, _) in event.results.items():
            if team == event.winner and self._world.floor.showing(TILE):
                self._world.publish(events.Earned(avatar, "banzai_wins"))
