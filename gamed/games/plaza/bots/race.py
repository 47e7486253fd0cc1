"""How a bot runs a course. It cannot read the rules, so it shuns what looks like a trap."""

from gamed.games.plaza.bots.player import Player
from gamed.games.plaza.messages import Use, Walk
from gamed.games.plaza.rules.furniture import Action
from gamed.games.plaza.rules.geometry import Tile
from protocols.vocabulary import Command

FINISH = "finish"
DAWDLE = 0.15


def play(me: Player) -> Command | None:
    finish = me.nearest(me.floor.showing(FINISH))
    if finish is None or me.chance(DAWDLE):
        return None
    traps = {
        tile
        for it in me.room.uncovered("spinner")
        for tile in (it.tile, it.tile.ahead(it.rotation))
    }
    traps |= {light.tile for light in me.room.uncovered("light_tile") if light.state}
    if walk := _step(me, finish, traps):
        return None if Tile(walk.x, walk.y) in traps else walk
    switch = min(me.room.uncovered("switch"), key=lambda it: it.tile.distance(finish), default=None)
    if switch and switch.tile.distance(me.here) <= 1:
        return Use(switch.id, Action.PRESS)
    for stance in switch.tile.around(1) if switch else ():
        if stance not in me.occupied and (walk := _step(me, stance, traps)):
            return None if Tile(walk.x, walk.y) in traps else walk
    return None


def _step(me: Player, goal: Tile, traps: set[Tile]) -> Walk | None:
    return me.step_towards(goal, traps & set(me.here.around(2))) or me.step_towards(goal)
