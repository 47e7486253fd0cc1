"""The rules. They know nothing of sockets or clocks, and are handed their chance."""

from dataclasses import dataclass, field
from random import Random

from pydantic import Field

from gamed.validation import Model

TEAMS = ("red", "blue")  # A side is a place in this: 0 or 1.
TICKS_PER_SECOND = 8
SIZE = 17
STARTS = ((2, 2), (14, 14))  # By side.
STEPS = ((0, -1), (1, 0), (0, 1), (-1, 0))  # By direction: up, right, down and left.
COINS = 3

Square = tuple[int, int]


class Options(Model):
    """What can be chosen when a room is opened. The lobby makes its form from this."""

    seconds: int = Field(default=45, ge=2, le=600, title="Seconds in a match")


@dataclass
class Runner:
    side: int
    square: Square
    direction: int | None = None
    score: int = 0


@dataclass
class World:
    runners: dict[int, Runner] = field(default_factory=dict)  # By seat.
    coins: list[Square] = field(default_factory=list)


def add_runner(world: World, seat: int, side: int) -> None:
    world.runners[seat] = Runner(side, STARTS[side])


def steer(runner: Runner, direction: int) -> None:
    if direction < len(STEPS):  # A client may send anything.
        runner.direction = direction


def ahead(square: Square, direction: int) -> Square:
    """The next square that way, or the same one at a wall."""
    x, y = square[0] + STEPS[direction][0], square[1] + STEPS[direction][1]
    return (x, y) if 0 <= x < SIZE and 0 <= y < SIZE else square


def step(world: World, options: Options, random: Random) -> None:
    """One tick. Two who reach a coin together both score."""
    runners = world.runners.values()
    for runner in runners:
        if runner.direction is not None:
            runner.square = ahead(runner.square, runner.direction)
        if runner.square in world.coins:
            runner.score += 1
    reached = {runner.square for runner in runners}
    world.coins = [coin for coin in world.coins if coin not in reached]
    while len(world.coins) < COINS:
        coin = random.randrange(SIZE), random.randrange(SIZE)
        if coin not in world.coins:
            world.coins.append(coin)


def leader(world: World) -> int | None:
    """The side with the most coins, or None if that is a tie."""
    most = max((runner.score for runner in world.runners.values()), default=0)
    sides = [runner.side for runner in world.runners.values() if runner.score == most]
    return sides[0] if len(sides) == 1 else None
