"""Kicks, and the rolling of footballs and pucks."""

from collections.abc import Callable, Container, Iterator
from dataclasses import dataclass
from enum import IntEnum

from gamed.games.plaza.rules import events
from gamed.games.plaza.rules.floor import Floor
from gamed.games.plaza.rules.furniture import Action, Item
from gamed.games.plaza.rules.geometry import HIGHEST_STEP, Tile, opposite, turn_between
from gamed.games.plaza.rules.world import World
from protocols.refusal import Refusal

KICK_STEPS = 6
BALL = "football"
GOAL = "football_goal_"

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
    """What a ball has beyond being an item, whose rotation is the way that it goes."""

    kickoff: Tile
    kick: Kick | None = None  # It waits for the tick's moves to be done.
    kicker: int = 0
    steps: int = 0


def goal_at(floor: Floor, tile: Tile) -> Item | None:
    top = floor.top(tile)
    return top if top and top.kind.startswith(GOAL) else None


def rolls_over(floor: Floor, tile: Tile) -> bool:
    top = floor.top(tile)
    return top.traits.stackable if top else tile in floor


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
        return rolls_over(floor, tile)

    return next(filter(free, (going, *_REBOUNDS.get(going, (opposite(going),)))), None)


def track(floor: Floor, ball: Tile, going: int, occupied: Container[Tile]) -> Iterator[Tile]:
    """The tiles that a kick would take a ball over, if nobody moved."""
    for _ in range(KICK_STEPS):
        if goal_at(floor, ball) or (way := next_step(floor, ball, going, occupied)) is None:
            return
        ball, going = ball.ahead(way), way
        yield ball


class Rolling:
    def __init__(self, world: World, balls: dict[int, Ball]) -> None:
        self._world = world
        self._balls = balls
        self.in_play: Callable[[int], bool] = lambda avatar: True  # Whether they may kick now.
        for item in world.loose_items():
            balls.setdefault(item.id, Ball(item.tile))
        world.subscribe(events.Moved, self._stepped)
        world.subscribe(events.Used, self._used)
        world.subscribe(events.MovesDone, self._apply_kicks)
        world.subscribe(events.Ticked, self._roll_all)
        world.subscribe(events.Placed, self._placed)
        world.subscribe(events.Removed, self._removed)
        world.subscribe(events.Replanned, self._replace_lost_kickoffs)

    def kickoff_of(self, item: Item) -> Tile:
        return self._balls[item.id].kickoff

    def return_to_kickoff(self, item: Item) -> None:
        ball = self._balls[item.id] = Ball(self._balls[item.id].kickoff)
        self._world.move_item(item, ball.kickoff, item.rotation)
        self._world.set_state(item, BallState.RESTING)

    def _placed(self, event: events.Placed) -> None:
        if (item := event.item).traits.loose:
            self._balls[item.id] = Ball(item.tile)
            self._world.set_state(item, BallState.RESTING)

    def _removed(self, event: events.Removed) -> None:
        self._balls.pop(event.item.id, None)

    def _replace_lost_kickoffs(self, _: events.Replanned) -> None:
        for item_id, ball in self._balls.items():
            if ball.kickoff not in self._world.floor:
                ball.kickoff = self._world.items[item_id].tile

    def _stepped(self, event: events.Moved) -> None:
        avatar = event.avatar
        for item_id, ball in self._balls.items():
            item = self._world.items[item_id]
            met = item.tile == avatar.tile and item.state != BallState.SCORED
            if met and self.in_play(avatar.id):
                ball.kick = Kick(avatar.id, avatar.direction)

    def _used(self, event: events.Used) -> None:
        avatar, item = event.avatar, event.item
        if event.action is Action.KICK:
            if item.state == BallState.SCORED:
                raise Refusal("out_of_play", "The ball is in the goal.")
            if not self.in_play(avatar.id):
                raise Refusal("out_of_play", "The ball is the teams' while their clock runs.")
            if avatar.tile.distance(item.tile) != 1:
                raise Refusal("too_far", "Stand next to the ball to kick it.")
            self._world.face(avatar, item.tile)
            self._balls[item.id].kick = Kick(avatar.id, avatar.tile.towards(item.tile))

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
        direction = next_step(world.floor, item.tile, item.rotation, world.occupied())
        ball.steps = 0 if direction is None else ball.steps - 1
        world.set_state(item, BallState.ROLLING if ball.steps else BallState.RESTING)
        if direction is not None:
            world.move_item(item, item.tile.ahead(direction), direction)
            world.publish(events.Rolled(ball.kicker, item))
        if item.state == BallState.SCORED:
            ball.steps = 0
