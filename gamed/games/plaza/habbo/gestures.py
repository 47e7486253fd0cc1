"""Gestures by a Habbo client's numbers, which count expressions and dances apart."""

from collections.abc import Iterator

from gamed.games.plaza.gesture_messages import Perform
from gamed.games.plaza.rules.gestures import DANCES, Gesture
from protocols.habbo import commands
from protocols.habbo import room as packets
from protocols.vocabulary import Event

_EXPRESSIONS = {
    1: Gesture.WAVE,
    2: Gesture.KISS,
    3: Gesture.LAUGH,
    4: Gesture.CRY,
    6: Gesture.CHEER,
    7: Gesture.THUMBS_UP,
}
_DANCES = dict(enumerate((Gesture.NONE, *DANCES)))
_POSTURES = {0: Gesture.NONE, 1: Gesture.SIT}

_EXPRESSION_IDS: dict[str, int] = {gesture: number for number, gesture in _EXPRESSIONS.items()}
_DANCE_IDS: dict[str, int] = {gesture: number for number, gesture in _DANCES.items()}


def asked_for(packet: commands.Express | commands.Dance | commands.Posture) -> Perform | None:
    match packet:
        case commands.Express(number):
            gesture = _EXPRESSIONS.get(number)
        case commands.Dance(number):
            gesture = _DANCES.get(number)
        case commands.Posture(number):
            gesture = _POSTURES.get(number)
    return Perform(gesture) if gesture else None


def change(unit: int, old: str, new: str) -> Iterator[Event]:
    """A client ends an expression by itself."""
    if (dance := _DANCE_IDS.get(new, 0)) != _DANCE_IDS.get(old, 0):
        yield packets.Dancing(unit, dance)
    if new != old and new in _EXPRESSION_IDS:
        yield packets.Expression(unit, _EXPRESSION_IDS[new])
