"""Dying, coming back, and the end of the match."""

from typing import Final

from gamed.games.endgame.rules.events import Died, Ended, Event
from gamed.games.endgame.rules.terms import Cause, Ending
from gamed.games.endgame.rules.vector import (
    Vector,
    along_surface,
    distance,
    length,
    moved,
    random_direction,
    scaled,
    unit,
)
from gamed.games.endgame.rules.world import FLYING, Pilot, Rock, World

FAR_ROCKS: Final = 3  # A pilot comes back on one of this many, so that nobody can lie in wait.
SPOTS: Final = 16  # The places on it that are tried.
COOL: Final = 12.0  # A place this far from all that burns is as good as any.


def kill(world: World, events: list[Event]) -> None:
    """Those who were doomed in this tick."""
    for pilot in world.pilots:
        if (cause := pilot.fate) is not None:
            pilot.here, pilot.ground, pilot.fate = False, FLYING, None
            pilot.back_at = world.tick + world.laws.respawn_ticks
            world.lives[pilot.id // 2] -= 1
            events.append(Died(pilot.id, cause, pilot.shot_by if cause is Cause.BOOLEIT else None))


def revive(world: World) -> None:
    for pilot in world.pilots:
        if not pilot.here and pilot.back_at <= world.tick:
            place(world, pilot, world.chance(pilot.id).choice(_far_rocks(world, pilot)))


def _far_rocks(world: World, pilot: Pilot) -> list[Rock]:
    rivals = [other.pos for other in world.pilots if other.id // 2 != pilot.id // 2]
    safe = [rock for rock in world.rocks if not rock.burning]
    safe.sort(key=lambda rock: -min(distance(rock.pos, rival) for rival in rivals))
    return safe[:FAR_ROCKS]


def place(world: World, pilot: Pilot, rock: Rock) -> None:
    """Away from fire, where the middle of the arena is just above the horizon, and facing it."""
    laws, chance, inward = world.laws, world.chance(pilot.id), scaled(unit(rock.pos), -1)
    height = rock.radius + laws.pilot_radius
    up, coolest = inward, -world.fire - COOL
    for _ in range(SPOTS):
        tried = unit(moved(inward, along_surface(random_direction(chance), inward), 4))
        if (room := _room_from_fire(world, moved(rock.pos, tried, height))) > coolest:
            up, coolest = tried, room
        if coolest == COOL:
            break
    now, one, two, three = [moved(then, up, height) for then in rock.trail]
    pilot.trail = now, one, two, three  # No late shot finds them elsewhere.
    pilot.pos, pilot.vel, pilot.up, pilot.aim = moved(rock.pos, up, height), rock.vel, up, inward
    pilot.here, pilot.ground = True, rock.id
    pilot.booleits = max(pilot.booleits, laws.booleits)
    pilot.shielded_until = max(world.tick, laws.start_tick) + laws.shield_ticks


def _room_from_fire(world: World, spot: Vector) -> float:
    gaps = [distance(spot, rock.pos) - rock.radius for rock in world.rocks if rock.burning]
    return min([COOL, world.fire - length(spot), *gaps])


def end(world: World, events: list[Event]) -> None:
    """If the match is decided."""
    red, blu = max(world.lives[0], 0), max(world.lives[1], 0)
    overdue = world.tick - world.laws.end_tick
    if red == 0 or blu == 0 or (overdue >= 0 and red != blu):
        world.lives = [red, blu]
        ending = Ending.OVERTIME if overdue > 0 else Ending.TIME if red and blu else Ending.LIVES
        events.append(Ended(None if red == blu else int(blu > red), ending))
