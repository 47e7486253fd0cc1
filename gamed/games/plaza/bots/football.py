"""How a bot plays Football: get behind the ball, on the side from which a kick does most good."""

from math import dist

from gamed.games.plaza.bots.survey import Survey, tile_of
from gamed.games.plaza.messages import Furniture, Use, Walk
from gamed.games.plaza.rules.football import KICK_STEPS, goal_at, next_step
from gamed.games.plaza.rules.furniture import Action, Item
from gamed.games.plaza.rules.geometry import Tile, opposite
from protocols.vocabulary import Command

GOAL_WORTH = 6  # In tiles of walking.
OWN_GOAL_COST = 50


def attack(
    survey: Survey, here: Tile, ball: Furniture, goal: Item | None, others: set[Tile]
) -> Command | None:
    spot = tile_of(ball)
    # A kick ends on its stance after a click, and on the ball's tile after a step. Only a step
    # gets a ball out of a corner, since it leaves the way back free.
    kicks = [
        (here.distance(stance) + _cost(survey, spot, way, goal, others | {end}), stance, end)
        for way in range(8)
        if survey.floor.walkable(stance := spot.ahead(opposite(way))) and stance not in others
        for end in (stance, spot)
    ]
    if not kicks:
        return None
    _, best, end = min(kicks, key=lambda kick: kick[0])
    if best == here:
        return Use(ball.id, Action.KICK) if end == here else Walk(*spot)
    if here.distance(spot) > 2:
        return Walk(*best)
    # Close in, go a step at a time: the server's path might lead over the ball and kick it.
    steps = survey.steps_from(here, others | {spot})
    return Walk(*min(steps, key=lambda step: dist(step, best))) if steps else None


def cover(ball: Furniture, own_goal: Item) -> Command:
    """Stand between the ball and the goal that the other side attacks."""
    mouth = own_goal.tiles[1]
    return Walk((ball.x + mouth.x) // 2, (ball.y + mouth.y) // 2)


def _cost(survey: Survey, ball: Tile, going: int, goal: Item | None, occupied: set[Tile]) -> float:
    """How far from the goal a kick would leave the ball. With no goal, the longer the better."""
    start = ball
    for _ in range(KICK_STEPS):
        if (way := next_step(survey.floor, ball, going, occupied)) is None:
            break
        ball, going = ball.ahead(way), way
        if entered := goal_at(survey.floor, ball):
            return -GOAL_WORTH if entered is goal else OWN_GOAL_COST
    if ball == start:
        return OWN_GOAL_COST
    return dist(ball, goal.tiles[1]) if goal else -dist(ball, start)
