"""How a bot runs a course. It cannot read the rules, so it shuns what looks like a trap."""

from math import dist

from gamed.games.plaza.bots.player import Player
from gamed.games.plaza.messages import Use, Walk
from gamed.games.plaza.rules.furniture import Action
from gamed.games.plaza.rules.geometry import Tile
from protocols.vocabulary import Command

FINISH = "finish"
DAWDLE = 0.15
SIGHT_TILES = 2


def play(me: Player) -> Command | None:
    finish = me.nearest(me.floor.showing(FINISH))
    if finish is None or me.chance(DAWDLE):
        return None
    traps = _traps(me)
    if walk := _step(me, finish, traps):
        return None if Tile(walk.x, walk.y) in traps else walk
    place = min(me.floor.showing("switch"), key=lambda t: (dist(t, finish), t), default=None)
    switch = me.floor.top(place) if place else None
    if switch and switch.tile.distance(me.here) <= 1:
        return Use(switch.id, Action.PRESS)
    for stance in switch.tile.around(1) if switch else ():
        if stance not in me.occupied and (walk := _step(me, stance, traps)):
            return None if Tile(walk.x, walk.y) in traps else walk
    return None


def _traps(me: Player) -> set[Tile]:
    """Only those nearby, since a room may have thousands."""
    near = [*filter(None, map(me.floor.top, me.here.around(SIGHT_TILES + 1)))]
    spinners = [it for it in near if it.kind == "spinner"]
    lit = {it.tile for it in near if it.kind == "light_tile" and it.state}
    return lit | {tile for it in spinners for tile in (it.tile, it.tile.ahead(it.rotation))}


def _step(me: Player, goal: Tile, traps: set[Tile]) -> Walk | None:
    return me.step_towards(goal, traps & set(me.here.around(SIGHT_TILES))) or me.step_towards(goal)
