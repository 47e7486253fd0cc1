"""One tick. `client/sim/` repeats the motion, and shared vectors hold the two together."""

from typing import final

from gamed.games.endgame.rules import booleits, lives, pickups, pilots, rocks
from gamed.games.endgame.rules.events import Event
from gamed.games.endgame.rules.terms import DT, LAG_TICKS
from gamed.games.endgame.rules.vector import ZERO, Vector, dot, minus, moved, unit
from gamed.games.endgame.rules.world import Pilot, World, extended


@final
class Controls:
    """What a pilot does in one tick. An aim may have any length; with none, it stays as it was."""

    def __init__(self, keys: int = 0, aim: Vector = ZERO, speed: int = 0, lag: int = 0) -> None:
        self.keys = keys
        self.aim = aim
        self.speed = speed
        self.lag = lag


def step(world: World, controls: list[Controls]) -> list[Event]:
    """`controls` has those of every pilot."""
    events: list[Event] = []
    _begin(world)
    for pilot in world.pilots:
        _steer(world, pilot, controls[pilot.id])
    lives.revive(world)
    pickups.bring_back(world)
    _move(world, controls)
    lives.kill(world, events)
    pickups.drift(world, events)
    lives.end(world, events)
    return events


def _begin(world: World) -> None:
    world.tick += 1
    if world.tick > world.laws.end_tick:
        world.fire = max(world.fire - world.laws.closing_speed * DT, 0.0)
    world.booleits = [booleit for booleit in world.booleits if booleit.here]
    for booleit in world.booleits:
        booleit.changed = False
    for rock in world.rocks:
        rock.changed = False
    for pickup in world.pickups:
        pickup.changed = False


def _steer(world: World, pilot: Pilot, controls: Controls) -> None:
    pilot.keys = controls.keys if pilot.here and world.tick > world.laws.start_tick else 0
    if pilot.here and dot(controls.aim, controls.aim):
        pilot.aim = unit(controls.aim)


def _move(world: World, controls: list[Controls]) -> None:
    crew = world.pilots
    for rock in world.rocks:
        rock.trail = extended(rock.trail, rock.pos)
    for pilot in crew:
        pilot.trail = extended(pilot.trail, pilot.pos)
        pilots.walk(world, pilot)
    rocks.carry_riders(world)
    for pilot in crew:  # First, so that it pushes off the ground before a shot can lift them.
        pilots.boost(world, pilot)
    rocks.take_blows(world)
    for pilot in crew:
        given = controls[pilot.id]
        booleits.shoot(world, pilot, given.speed, min(max(given.lag, 0), LAG_TICKS))
    rocks.take_blows(world)
    for pilot in crew:
        pilot.pace = moved(pilot.vel, minus(pilot.pos, pilot.trail[0]), 1 / DT)
    booleits.fly(world)
    for pilot in crew:
        pilots.fall(world, pilot)
    rocks.take_blows(world)
    rocks.drift(world)
    booleits.burn(world)
    for pilot in crew:
        pilots.burn(world, pilot)
