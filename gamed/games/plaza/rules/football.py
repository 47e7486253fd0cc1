"""Football: goals and their counters. Outside a match of the Cup there are no teams."""

from gamed.games.plaza.rules import events
from gamed.games.plaza.rules.cup import Cup
from gamed.games.plaza.rules.furniture import Action, Item
from gamed.games.plaza.rules.rolling import BALL, GOAL, BallState, Rolling, goal_at
from gamed.games.plaza.rules.world import World

RESET_SECONDS = 0.75
GOALS = "goals"

COUNTER = "football_counter_"


class Football:
    def __init__(self, world: World, rolling: Rolling, cup: Cup) -> None:
        self._cup = cup
        self._world = world
        self._rolling = rolling
        world.subscribe(events.Used, self._used)
        world.subscribe(events.Rolled, self._rolled)
        world.subscribe(events.AlarmRang, self._return_to_kickoff)

    def _used(self, event: events.Used) -> None:
        if (item := event.item).kind.startswith(COUNTER):
            changes = {Action.ADD: 1, Action.SUBTRACT: -1, Action.RESET: -item.state}
            self._count(item, changes[event.action])

    def _rolled(self, event: events.Rolled) -> None:
        world, ball = self._world, event.ball
        if ball.kind != BALL or not (goal := goal_at(world.floor, ball.tile)):
            return
        colour = goal.kind.removeprefix(GOAL)
        world.set_state(ball, BallState.SCORED)
        world.publish(events.GoalScored(event.kicker, ball, colour))
        if self._cup.on:
            self._cup.score(event.kicker, colour)
            return
        world.publish(events.AlarmSet(ball, RESET_SECONDS))
        world.publish(events.Earned(event.kicker, GOALS))
        if counters := world.of_kind(COUNTER + colour):
            old = counters[0].state
            for counter in counters:
                self._count(counter, 1)
            # Once a goal, however many counters show it.
            world.publish(events.Scored(event.kicker, colour, old, counters[0].state))

    def _count(self, counter: Item, change: int) -> None:
        self._world.set_state(counter, (counter.state + change) % counter.traits.states)

    def _return_to_kickoff(self, event: events.AlarmRang) -> None:
        if event.item.kind == BALL and event.item.state == BallState.SCORED:
            self._rolling.return_to_kickoff(event.item)
