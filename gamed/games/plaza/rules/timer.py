"""The room's one countdown. Every `game_timer` shows it, and works it."""

from dataclasses import dataclass
from math import ceil

from gamed.games.plaza.rules import events
from gamed.games.plaza.rules.furniture import Action
from gamed.games.plaza.rules.world import TICKS_PER_SECOND, World
from protocols.refusal import Refusal

TIMER = "game_timer"
LENGTHS = (30, 60, 120, 180, 300, 600)


@dataclass
class Countdown:
    seconds: int = 120
    ticks_gone: int = 0
    running: bool = False


class Timer:
    def __init__(self, world: World, countdown: Countdown) -> None:
        self._world = world
        self._countdown = countdown
        self._show()
        world.subscribe(events.Used, self._used)
        world.subscribe(events.Ticked, self._ticked)

    def _used(self, event: events.Used) -> None:
        if event.item.kind != TIMER:
            return
        countdown = self._countdown
        if countdown.running != (event.action is Action.PAUSE):
            state = "running" if countdown.running else "not running"
            raise Refusal("out_of_turn", f"The timer is {state}.")
        countdown.running = event.action is Action.START
        if event.action is Action.STEP:
            countdown.seconds = next((s for s in LENGTHS if s > countdown.seconds), LENGTHS[0])
            countdown.ticks_gone = 0
            self._world.publish(events.TimerReset())
            self._show()

    def _ticked(self, _: events.Ticked) -> None:
        countdown = self._countdown
        if countdown.running:
            if not countdown.ticks_gone:
                self._world.publish(events.TimerBegan())
            countdown.ticks_gone += 1
            if countdown.ticks_gone >= countdown.seconds * TICKS_PER_SECOND:
                countdown.running, countdown.ticks_gone = False, 0
                self._world.publish(events.TimerEnded())
            self._show()

    def _show(self) -> None:
        left = ceil(self._countdown.seconds - self._countdown.ticks_gone / TICKS_PER_SECOND)
        for item in self._world.of_kind(TIMER):
            self._world.set_state(item, left)
