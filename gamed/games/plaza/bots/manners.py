"""Answering people's gestures."""

from gamed.games.plaza.bots.player import Player
from gamed.games.plaza.gesture_messages import Perform
from gamed.games.plaza.mirror import tile_of
from gamed.games.plaza.rules.gestures import DANCES, Gesture

NEAR = 6
READINESS = 0.4

_ANSWERS: dict[str, Gesture] = {
    Gesture.WAVE: Gesture.WAVE,
    Gesture.KISS: Gesture.LAUGH,
    Gesture.CHEER: Gesture.CHEER,
    Gesture.THUMBS_UP: Gesture.THUMBS_UP,
}


def answer(me: Player) -> Perform | None:
    """With an emote, which holds up no walk. Bots do not answer bots, or they would never stop."""
    gestures = me.room.gestures
    if not gestures or gestures.get(me.pose.seat) not in (None, *DANCES):
        return None
    for person in me.people:
        reply = _ANSWERS.get(gestures.get(person.seat, Gesture.NONE))
        if reply and me.here.distance(tile_of(person)) <= NEAR and me.chance(READINESS):
            return Perform(reply)
    return None
