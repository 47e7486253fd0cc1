"""Putting players on teams where there is no time to walk to a gate."""

from collections.abc import Mapping

from gamed.games.plaza.rules.teams import RIVALS, even_sides, gate_colours
from gamed.games.plaza.rules.wired.behaviour import Stage
from gamed.table import Charter, Seat


def seat_newcomer(stage: Stage, charter: Charter, seat: Seat) -> None:
    """In a room whose timer starts by itself: the lobby's, a tournament's or an operator's."""
    colours = gate_colours(stage.world.floor)
    about_to_begin = stage.countdown.running and not stage.countdown.ticks_gone
    unhosted = charter.sides or (charter.unattended and colours)
    if charter.fixture or (about_to_begin and unhosted):
        rivals, side = [*dict.fromkeys([*colours, *RIVALS])][:2], charter.side_of(seat)
        colour = stage.teams.smallest(rivals) if side is None else rivals[side]
        stage.teams.join(stage.world.avatars[seat.id], colour)
        stage.teams.muster(None if about_to_begin else seat.id)


def hurry(stage: Stage, seats: Mapping[int, Seat]) -> None:
    """Somebody has started the timer, perhaps before people and bots have reached their gates."""
    stage.teams.admit_latecomers()
    world, members = stage.world, stage.teams.members
    people = [colour for seat, colour in members.items() if not seats[seat].bot]
    bots = {seat.id: members.get(seat.id) for seat in seats.values() if seat.bot}
    for seat, colour in even_sides(gate_colours(world.floor), people, bots).items():
        if colour != bots[seat]:
            world.teleport(world.avatars[seat], [world.state.door])  # The start brings it in.
            stage.teams.join(world.avatars[seat], colour)
