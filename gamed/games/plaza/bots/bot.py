"""Chooses what to play: a team's game if the room has gates, or else what people are playing."""

from collections.abc import Iterable
from random import Random

from gamed.game import Bot
from gamed.games.plaza.bots import cup, football, freeze, manners, race, tag, teams
from gamed.games.plaza.bots.banzai import Tactician
from gamed.games.plaza.bots.lounge import Lounger
from gamed.games.plaza.bots.player import Player
from gamed.games.plaza.messages import Phase
from gamed.games.plaza.mirror import Mirror, tile_of
from gamed.games.plaza.rules import banzai
from gamed.games.plaza.rules.cup import is_cup
from gamed.games.plaza.rules.furniture import ARENAS
from gamed.games.plaza.rules.rolling import BALL
from gamed.games.plaza.rules.teams import gate_colours
from protocols.messages import Roster
from protocols.vocabulary import Command


class PlazaBot(Bot):
    def __init__(self, seat: int, random: Random) -> None:
        super().__init__(seat, random)
        self._tactician = Tactician()
        self._lounger = Lounger()

    def act(self, view: Mirror, roster: Roster) -> Iterable[Command]:
        me = Player(self.seat, view, roster, self.random)
        phase, floor = view.play.phase, view.floor
        if phase is Phase.RUNNING and me.pose.team and me.here in floor.showing(banzai.TILE):
            commands: Iterable[Command | None] = [self._tactician.play(me)]
        elif phase is Phase.RUNNING and any(f.seat == self.seat for f in view.play.fighters):
            commands = freeze.play(me)
        elif phase is Phase.RUNNING and me.pose.team and is_cup(floor):
            commands = [cup.play(me)]
        elif floor.showing(race.FINISH):
            commands = [race.play(me)]
        elif gate_colours(floor):
            commands = [teams.get_ready(me)]
        else:
            commands = [_join_in(me, self._lounger)]
        return [command for command in (*commands, manners.answer(me)) if command]


def _join_in(me: Player, lounger: Lounger) -> Command | None:
    """They follow in pairs, so that each person has a bot of either side."""
    place = me.bots.index(me.pose)
    friend = tile_of(me.people[place // 2 % len(me.people)] if me.people else me.bots[0])
    arenas = [tiles for name in ARENAS if (tiles := me.floor.showing(f"{name}_field"))]
    arena = min(arenas, key=lambda tiles: min(map(friend.distance, tiles)), default=None)
    balls = [ball for ball in me.room.balls.values() if ball.kind == BALL]
    if arena and (not balls or (me.people and friend in arena)):
        return tag.play(me, arena)
    if balls:
        return football.play(me, min(balls, key=lambda ball: ball.tile.distance(me.here)))
    return lounger.play(me)
