"""The room's one countdown. Every `game_timer` shows it, and works it."""

from dataclasses import dataclass
from math import ceil

from gamed.games.plaza.rules import events
from gamed.games.plaza.rules.furniture import Action
from gamed.games.plaza.rules.geometry import TICKS_PER_SECOND
from gamed.games.plaza.rules.world import World
from protocols.refusal import Refusal

TIMER = "game_timer"
LENGTHS = (30, 60, 120, 180, 300, 600)


@dataclass
class Countdown:
    seconds: int = 120
    ticks_gone: int = 0
    running: bool = False
    lead_in_ticks: int = 0  # Once running, it waits this long for people to find their feet.
    extra_seconds: int = 0  # Added to this run alone.

    @property
    def under_way(self) -> bool:
        """Even if it is paused, or in its lead-in."""
        return self.running or self.ticks_gone > 0

    @property
    def playing(self) -> bool:
        return self.running and self.ticks_gone > 0

    @property
    def seconds_left(self) -> int:
        return ceil(self.seconds + self.extra_seconds - self.ticks_gone / TICKS_PER_SECOND)


class Timer:
    def __init__(self, world: World, countdown: Countdown) -> None:
        self._world = world
        self._countdown = countdown
        self._show()
        world.subscribe(events.Used, self._used)
        world.subscribe(events.Ticked, self._ticked)
        world.subscribe(events.Decided, lambda event: self._end(event.winner))
        world.subscribe(events.Placed, self._placed)
        world.subscribe(events.Removed, self._removed)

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
            self._reset()

    def _placed(self, event: events.Placed) -> None:
        if event.item.kind == TIMER:
            self._show()

    def _removed(self, event: events.Removed) -> None:
        """Nobody could go on with a match that was paused."""
        if event.item.kind == TIMER and not self._world.count(TIMER):
            self._reset()

    def _reset(self) -> None:
        self._stop(events.TimerReset())

    def _ticked(self, _: events.Ticked) -> None:
        countdown = self._countdown
        if countdown.running and countdown.lead_in_ticks:
            countdown.lead_in_ticks -= 1
        elif countdown.running:
            if not countdown.ticks_gone:
                self._world.publish(events.TimerBegan())
            countdown.ticks_gone += 1
            if countdown.seconds_left <= 0:
                self._world.publish(events.TimeUp())
            if countdown.seconds_left <= 0:
                self._end(None)
            self._show()

    def _end(self, winner: str | None) -> None:
        if self._countdown.under_way:
            self._stop(events.TimerEnded(winner))

    def _stop(self, event: object) -> None:
        countdown = self._countdown
        countdown.running, countdown.ticks_gone, countdown.lead_in_ticks = False, 0, 0
        countdown.extra_seconds = 0
        self._world.publish(event)
        self._show()

    def _show(self) -> None:
        for item in self._world.of_kind(TIMER):
            self._world.set_state(item, self._countdown.seconds_left)
