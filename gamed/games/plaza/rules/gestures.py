"""Emotes, which end by themselves, and dances and sitting on the floor, which a step ends."""

from dataclasses import dataclass
from enum import StrEnum

from gamed.games.plaza.rules import events
from gamed.games.plaza.rules.world import World
from protocols.refusal import Refusal

EMOTE_TICKS = 5


class Gesture(StrEnum):
    NONE = "none"
    WAVE = "wave"
    LAUGH = "laugh"
    KISS = "kiss"
    THUMBS_UP = "thumbs_up"
    CHEER = "cheer"
    CRY = "cry"
    SIT = "sit"
    BOP = "bop"
    POGO = "pogo"
    DISCO = "disco"
    ROBOT = "robot"


DANCES = (Gesture.BOP, Gesture.POGO, Gesture.DISCO, Gesture.ROBOT)
LASTING = (Gesture.SIT, *DANCES)


@dataclass
class Act:
    gesture: Gesture
    last_tick: int | None  # That it shows in. One that lasts has none.


class Gestures:
    def __init__(self, world: World, acts: dict[int, Act]) -> None:
        """`acts` is by avatar, and has only those who are making a gesture."""
        self._world = world
        self._acts = acts
        world.subscribe(events.Ticked, self._end_spent)
        world.subscribe(events.Left, self._left)

    def make(self, avatar_id: int, gesture: Gesture) -> None:
        avatar = self._world.avatars[avatar_id]
        if avatar.frozen:
            raise Refusal("frozen", "You are frozen.")
        if gesture is Gesture.NONE:
            self._acts.pop(avatar_id, None)
        elif gesture in LASTING:
            self._acts[avatar_id], avatar.path = Act(gesture, None), []
        else:
            self._acts[avatar_id] = Act(gesture, self._world.state.ticks + EMOTE_TICKS)

    def _end_spent(self, tick: events.Ticked) -> None:
        for avatar_id, act in list(self._acts.items()):
            avatar = self._world.avatars[avatar_id]
            moved = avatar.tile != avatar.previous
            if avatar.frozen or (moved if act.last_tick is None else tick.count > act.last_tick):
                del self._acts[avatar_id]

    def _left(self, event: events.Left) -> None:
        self._acts.pop(event.avatar.id, None)
