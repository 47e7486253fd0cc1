"""How bots make up two even teams around the people, and take their places."""

from collections import Counter

from gamed.games.plaza.bots.player import Player
from gamed.games.plaza.messages import Phase, Walk
from gamed.games.plaza.rules import banzai, snowballs
from gamed.games.plaza.rules.furniture import COLOURS, team_number
from gamed.games.plaza.rules.teams import gate_colours, gates


def get_ready(me: Player) -> Walk | None:
    floor, colours = me.floor, gate_colours(me.floor)
    every_gate = {tile for colour in colours for tile in gates(floor, colour)}
    wanted = _side_for(me, colours)
    gate = me.nearest(set(gates(floor, wanted)) - {me.here} - me.occupied)
    if gate and me.room.play.phase is Phase.IDLE and me.pose.team != team_number(wanted):
        return me.step_towards(gate)
    arena = floor.showing(banzai.TILE) | floor.showing(snowballs.TILE)
    near_gates = {near for gate in every_gate for near in gate.around(1)}  # Kept clear.
    if me.pose.team and (me.here in near_gates or me.here not in arena):
        own_gates = set(gates(floor, COLOURS[me.pose.team - 1]))
        if place := me.nearest(arena - near_gates - me.occupied):
            return me.step_towards(place, every_gate) or me.step_towards(place, own_gates)
    if me.here in every_gate and (steps := me.steps(every_gate)):
        return Walk(*steps[0])
    return None


def _side_for(me: Player, colours: list[str]) -> str:
    """A bot keeps its team while that leaves the two even."""
    taken = Counter(COLOURS[pose.team - 1] for pose in me.people if pose.team)
    sides = [colour for colour in dict.fromkeys([*taken, *colours]) if colour in colours][:2]
    places = Counter[str]()
    for _ in me.bots:
        places[min(sides, key=lambda side: taken[side] + places[side])] += 1
    chosen = {}
    for bot in me.bots:
        if bot.team and places[own := COLOURS[bot.team - 1]]:
            chosen[bot.seat], places[own] = own, places[own] - 1
    rest = [bot.seat for bot in me.bots if bot.seat not in chosen]
    return (chosen | dict(zip(rest, places.elements(), strict=True)))[me.pose.seat]
