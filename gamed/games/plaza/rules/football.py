"""Football: kicks, the rolling ball, goals and their counters. There are no teams."""

from collections.abc import Container
from dataclasses import dataclass
from enum import IntEnum

from gamed.games.plaza.rules import events
from gamed.games.plaza.rules.floor import Floor
from gamed.games.plaza.rules.furniture import Action, Item
from gamed.games.plaza.rules.geometry import HIGHEST_STEP, Tile, opposite, turn_between
from gamed.games.plaza.rules.world import World
from protocols.refusal import Refusal

KICK_STEPS = 6
RESET_SECONDS = 0.75
COUNTER_WRAP = 100
GOALS = "goals"

BALL = "football"
GOAL = "football_goal_"
COUNTER = "football_counter_"

_REBOUNDS = {1: (7, 3, 5), 3: (5, 1, 7), 5: (3, 7, 1), 7: (1, 5, 3)}


class BallState(IntEnum):
    RESTING = 0
    ROLLING = 1
    SCORED = 2


@dataclass(frozen=True)
class Kick:
    kicker: int
    direction: int


@dataclass
class Ball:
    """What a football has beyond being an item, whose rotation is the way that it goes."""

    kickoff: Tile
    kick: Kick | None = None  # It waits for the tick's moves to be done.
    kicker: int = 0
    steps: int = 0


def goal_at(floor: Floor, tile: Tile) -> Item | None:
    top = floor.top(tile)
    return top if top and top.kind.startswith(GOAL) else None


def next_step(floor: Floor, ball: Tile, going: int, occupied: Container[Tile]) -> int | None:
    """The way that a rolling ball goes next: on, or else its first free rebound."""

    def free(direction: int) -> bool:
        tile = ball.ahead(direction)
        if tile not in floor or tile in occupied:
            return False
        if floor.height(tile) > floor.height(ball) + HIGHEST_STEP:
            return False
        if goal := goal_at(floor, tile):
            return turn_between(direction, opposite(goal.rotation)) <= 1
        top = floor.top(tile)
        return top is None or top.traits.stackable

    return next(filter(free, (going, *_REBOUNDS.get(going, (opposite(going),)))), None)


class Football:
    def __init__(self, world: World, balls: dict[int, Ball]) -> None:
        self._world = world
        self._balls = balls
        for item in world.of_kind(BALL):
            balls.setdefault(item.id, Ball(item.tile))
        world.subscribe(events.Moved, self._stepped)
        world.subscribe(events.Used, self._used)
        world.subscribe(events.MovesDone, self._apply_kicks)
        world.subscribe(events.Ticked, self._roll_all)
        world.subscribe(events.AlarmRang, self._return_to_kickoff)

    def _stepped(self, event: events.Moved) -> None:
        avatar = event.avatar
        for item in self._world.of_kind(BALL):
            if item.tile == avatar.tile and item.state != BallState.SCORED:
                self._balls[item.id].kick = Kick(avatar.id, avatar.direction)

    def _used(self, event: events.Used) -> None:
        avatar, item = event.avatar, event.item
        if item.kind.startswith(COUNTER):
            changes = {Action.ADD: 1, Action.SUBTRACT: -1, Action.RESET: -item.state}
            self._count(item, changes[event.action])
        elif item.kind == BALL:
            if item.state == BallState.SCORED:
                raise Refusal("out_of_play", "The ball is in the goal.")
            if avatar.tile.distance(item.tile) != 1:
                raise Refusal("too_far", "Stand next to the ball to kick it.")
            avatar.direction = avatar.tile.towards(item.tile)
            self._balls[item.id].kick = Kick(avatar.id, avatar.direction)

    def _apply_kicks(self, _: events.MovesDone) -> None:
        for item_id, ball in self._balls.items():
            if kick := ball.kick:
                item = self._world.items[item_id]
                ball.kick, ball.kicker, ball.steps = None, kick.kicker, KICK_STEPS
                self._world.move_item(item, item.tile, kick.direction)
                self._world.publish(events.Kicked(kick.kicker, item))

    def _roll_all(self, _: events.Ticked) -> None:
        for item_id, ball in self._balls.items():
            if ball.steps:
                self._roll(self._world.items[item_id], ball)

    def _roll(self, item: Item, ball: Ball) -> None:
        world = self._world
        occupied = {avatar.tile for avatar in world.avatars.values()}
        direction = next_step(world.floor, item.tile, item.rotation, occupied)
        if direction is None:
            ball.steps = 0
        else:
            ball.steps -= 1
            world.move_item(item, item.tile.ahead(direction), direction)
            if goal := goal_at(world.floor, item.tile):
                self._score(item, ball, goal.kind.removeprefix(GOAL))
                return
        world.set_state(item, BallState.ROLLING if ball.steps else BallState.RESTING)

    def _score(self, item: Item, ball: Ball, colour: str) -> None:
        world = self._world
        ball.steps = 0
        world.set_state(item, BallState.SCORED)
        world.publish(events.AlarmSet(item, RESET_SECONDS))
        world.publish(events.GoalScored(ball.kicker, item, colour))
        world.publish(events.Earned(ball.kicker, GOALS))
        if counters := world.of_kind(COUNTER + colour):
            old = counters[0].state
            for counter in counters:
                self._count(counter, 1)
            # Once a goal, however many counters show it.
            world.publish(events.Scored(ball.kicker, old, counters[0].state))

    def _count(self, counter: Item, change: int) -> None:
        self._world.set_state(counter, (counter.state + change) % COUNTER_WRAP)

    def _return_to_kickoff(self, event: events.AlarmRang) -> None:
        if ball := self._balls.get(event.item.id):
            self._world.move_item(event.item, ball.kickoff, event.item.rotation)
            self._world.set_state(event.item, BallState.RESTING)
