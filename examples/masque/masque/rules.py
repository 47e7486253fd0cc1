"""A ballroom of guests who look alike. Some are the players' thieves, and the rest only stroll."""

from dataclasses import dataclass, field
from math import dist
from random import Random

from protocols.refusal import Refusal

TEAMS = ("red", "blue", "green", "gold", "violet", "teal")
TICKS_PER_SECOND = 10
GUESTS, JEWELS = 22, 6
NEAR, FAR = 50, 950  # How far anyone can go, on a floor of 1000 by 1000.
STRIDE, DIAGONAL_STRIDE = 14, 10
GRASP, REACH = 32, 85  # For a jewel, and for an accusation.
LONGEST_REST_TICKS = 25
SHAME_TICKS = 3 * TICKS_PER_SECOND
BOUNTY = 2

Spot = tuple[int, int]
Heading = tuple[int, int]  # Each of the two is -1, 0 or 1.
STILL: Heading = (0, 0)


@dataclass
class Guest:
    spot: Spot
    goal: Spot
    rest_ticks: int = 0


@dataclass
class Thief:
    """Which `guest` they are is the game's secret."""

    side: int
    guest: int
    heading: Heading = STILL
    jewels: int = 0
    shame_ticks: int = 0  # While it lasts they stand still, and everyone sees who they are.


@dataclass
class Ball:
    guests: list[Guest]
    jewels: list[Spot]
    thieves: dict[int, Thief] = field(default_factory=dict)  # By seat.
    retired: list[int] = field(default_factory=list)  # The sides that have resigned.

    def at_large(self) -> list[Thief]:
        """A thief who has resigned is one more guest."""
        return [thief for thief in self.thieves.values() if thief.side not in self.retired]


def new_ball(random: Random) -> Ball:
    guests = [Guest(anywhere(random), anywhere(random)) for _ in range(GUESTS)]
    return Ball(guests, [anywhere(random) for _ in range(JEWELS)])


def anywhere(random: Random) -> Spot:
    return random.randint(NEAR, FAR), random.randint(NEAR, FAR)


def disguise(ball: Ball, random: Random) -> int:
    """A guest who is no thief so far."""
    taken = {thief.guest for thief in ball.thieves.values()}
    return random.choice([guest for guest in range(len(ball.guests)) if guest not in taken])


def towards(spot: Spot, goal: Spot) -> Heading:
    dx, dy = ((gap > STRIDE) - (gap < -STRIDE) for gap in (goal[0] - spot[0], goal[1] - spot[1]))
    return dx, dy


def step(ball: Ball, random: Random) -> None:
    thieves = {thief.guest: thief for thief in ball.at_large()}
    for number, guest in enumerate(ball.guests):
        if (thief := thieves.get(number)) is None:
            _stroll(ball, guest, random)
        elif thief.shame_ticks:
            thief.shame_ticks -= 1
        else:
            _walk(guest, thief.heading)
            for place, jewel in enumerate(ball.jewels):
                if dist(guest.spot, jewel) <= GRASP:
                    thief.jewels += 1
                    ball.jewels[place] = anywhere(random)


def accuse(ball: Ball, accuser: Thief, random: Random) -> Thief | None:
    """Accuses the nearest guest, and gives the thief who was caught, if it was one."""
    if accuser.side in ball.retired:
        raise Refusal("out_of_turn", "You have resigned.")
    if accuser.shame_ticks:
        raise Refusal("out_of_turn", "You are still apologising.")
    here = ball.guests[accuser.guest].spot
    gaps = {n: dist(here, guest.spot) for n, guest in enumerate(ball.guests) if n != accuser.guest}
    if gaps[nearest := min(gaps, key=gaps.__getitem__)] > REACH:
        raise Refusal("out_of_reach", "Nobody is within your circle.")
    caught = next((thief for thief in ball.at_large() if thief.guest == nearest), None)
    if caught is None:
        accuser.shame_ticks = SHAME_TICKS
        return None
    lost = caught.jewels // 2
    accuser.jewels += lost + BOUNTY
    caught.jewels -= lost
    caught.guest, caught.shame_ticks = disguise(ball, random), 0
    return caught


def richest(ball: Ball) -> int | None:
    """The side with the most jewels, or None if that is a tie."""
    most = max((thief.jewels for thief in ball.at_large()), default=0)
    sides = [thief.side for thief in ball.at_large() if thief.jewels == most]
    return sides[0] if len(sides) == 1 else None


def _stroll(ball: Ball, guest: Guest, random: Random) -> None:
    """Guests like to look at the jewels, which gives a thief an excuse to go there."""
    if guest.rest_ticks:
        guest.rest_ticks -= 1
    elif (heading := towards(guest.spot, guest.goal)) != STILL:
        _walk(guest, heading)
    else:
        guest.goal = random.choice(ball.jewels) if random.random() < 0.4 else anywhere(random)
        guest.rest_ticks = random.randint(0, LONGEST_REST_TICKS)


def _walk(guest: Guest, heading: Heading) -> None:
    stride = DIAGONAL_STRIDE if all(heading) else STRIDE
    x, y = (min(max(guest.spot[axis] + heading[axis] * stride, NEAR), FAR) for axis in (0, 1))
    guest.spot = x, y
