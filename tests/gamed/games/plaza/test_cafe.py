"""Bots in a room that has no game."""

from gamed.games.plaza.gesture_messages import Perform, Performing
from gamed.games.plaza.rules.gestures import DANCES, Gesture


def shown(visitor):
    return {one.gesture for event in visitor.all(Performing) for one in event.performers}


def test_someone_alone_in_the_cafe_has_bots_that_sit_dance_and_move_on(rig):
    room = rig.standing("cafe")
    ada, world, seats = rig.guest("Ada", room), room.logic._world, set()
    for _ in range(60):
        rig.advance(3)
        seats |= {avatar.tile for avatar in world.avatars.values() if avatar.sat_from}
    assert (len(room.bot_seats), len(seats) > 2) == (2, True)
    assert shown(ada) & set(DANCES)


def test_a_dancing_bot_waves_back(rig):
    room = rig.standing("cafe")
    ada, world = rig.guest("Ada", room), room.logic._world
    rig.advance(1)
    for bot in world.avatars.keys() - {ada.seat}:
        world.teleport(world.avatars[bot], world.state.door.around(2))
        room.logic._gestures.make(bot, Gesture.BOP)
    rig.advance(0.5)
    ada.do(Perform(Gesture.WAVE))
    rig.advance(2.5)
    waves = [p for event in ada.all(Performing) for p in event.performers if p.gesture == "wave"]
    assert len(waves) > 1


def test_bots_know_of_the_gestures_that_outlast_a_restart(rig):
    ada = rig.guest("Ada", rig.standing("cafe"))
    ada.do(Perform(Gesture.POGO))
    rig.advance(1)
    room = rig.restarted().standing("cafe")
    assert room.logic.bot_view(room.seats[ada.seat]).gestures[ada.seat] == "pogo"
