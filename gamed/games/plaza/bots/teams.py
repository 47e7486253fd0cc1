"""How bots make up two even teams around the people, and take their places."""

from gamed.games.plaza.bots.player import Player
from gamed.games.plaza.messages import Phase, Walk
from gamed.games.plaza.rules import banzai, snowballs
from gamed.games.plaza.rules.furniture import COLOURS, team_number
from gamed.games.plaza.rules.teams import SPOT, even_sides, gate_colours, gates


def get_ready(me: Player) -> Walk | None:
    floor, colours = me.floor, gate_colours(me.floor)
    every_gate = {tile for colour in colours for tile in gates(floor, colour)}
    people = [COLOURS[pose.team - 1] for pose in me.people if pose.team]
    bots = {pose.seat: COLOURS[pose.team - 1] if pose.team else None for pose in me.bots}
    wanted = even_sides(colours, people, bots)[me.pose.seat]
    gate = me.nearest(set(gates(floor, wanted)) - {me.here} - me.occupied)
    if gate and me.room.play.phase is Phase.IDLE and me.pose.team != team_number(wanted):
        return me.step_towards(gate)
    arena = floor.showing(banzai.TILE) | floor.showing(snowballs.TILE)
    arena |= floor.showing(SPOT + wanted)
    near_gates = {near for gate in every_gate for near in gate.around(1)}  # Kept clear.
    if me.pose.team and (me.here in near_gates or me.here not in arena):
        own_gates = set(gates(floor, COLOURS[me.pose.team - 1]))
        if place := me.nearest(arena - near_gates - me.occupied):
            return me.step_towards(place, every_gate) or me.step_towards(place, own_gates)
    if me.here in every_gate and (steps := me.steps(every_gate)):
        return Walk(*steps[0])
    return None
