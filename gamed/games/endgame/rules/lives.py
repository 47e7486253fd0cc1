"""Dying, coming back, and the end of the match."""

import numpy as np

from gamed.games.endgame.rules.columns import Vectors, places
from gamed.games.endgame.rules.events import Died, Ended
from gamed.games.endgame.rules.geometry import length, unit
from gamed.games.endgame.rules.terms import Cause, Ending
from gamed.games.endgame.rules.vector import along_surface, get
from gamed.games.endgame.rules.world import FATES, FLYING, World

FAR_ROCKS = 3  # A pilot comes back on one of this many, so that nobody can lie in wait.
SPOTS = 16  # The places on it that are tried.
COOL = 12  # A place this far from all that burns is as good as any.


def kill(world: World) -> list[Died]:
    """Those who were doomed in this tick."""
    pilots, deaths = world.pilots, []
    for room, pilot in places(pilots.fate):
        at = room, pilot
        cause = FATES[pilots.fate[at]]
        pilots.here[at], pilots.ground[at], pilots.fate[at] = False, FLYING, 0
        pilots.back_at[at] = world.tick[room] + world.laws.respawn_ticks[room]
        world.lives[room, pilot // 2] -= 1
        shooter = int(pilots.shot_by[at]) if cause is Cause.BOOLEIT else None
        deaths.append(Died(room, pilot, cause, shooter))
    return deaths


def revive(world: World) -> None:
    pilots, rocks = world.pilots, world.rocks
    for room, pilot in places(~pilots.here & (pilots.back_at <= world.tick[:, None])):
        rivals = pilots.pos[room].reshape(2, 2, 3)[1 - pilot // 2]
        (safe,) = (rocks.here[room] & ~rocks.burning[room]).nonzero()
        distances = length(rocks.pos[room, safe][:, None] - rivals).min(axis=1)
        far = safe[np.argsort(-distances)[:FAR_ROCKS]]
        place(world, room, pilot, int(world.chance(room, pilot).choice(far)))


def place(world: World, room: int, pilot: int, rock: int) -> None:
    """Away from fire, where the middle of the arena is just above the horizon, and facing it."""
    pilots, rocks, laws, at = world.pilots, world.rocks, world.laws, (room, pilot)
    askew = unit(world.chance(room, pilot).normal(size=(SPOTS, 3)))
    inward = -unit(rocks.pos[room, rock])
    ups = unit(inward + 4 * np.array([along_surface(get(aim), get(inward)) for aim in askew]))
    height = rocks.radius[room, rock] + laws.pilot_radius[room]
    up = ups[_coolest(world, room, rocks.pos[room, rock] + ups * height)]
    pilots.up[at], pilots.aim[at] = up, inward
    pilots.trail[at] = rocks.trail[room, rock] + up * height  # No late shot finds them elsewhere.
    pilots.pos[at], pilots.vel[at] = rocks.pos[room, rock] + up * height, rocks.vel[room, rock]
    pilots.here[at], pilots.ground[at] = True, rock
    pilots.booleits[at] = max(pilots.booleits[at], laws.booleits[room])
    pilots.shielded_until[at] = (
        max(world.tick[room], laws.start_tick[room]) + laws.shield_ticks[room]
    )


def _coolest(world: World, room: int, spots: Vectors) -> int:
    rocks = world.rocks
    burning = room, rocks.here[room] & rocks.burning[room]
    gaps = length(spots[:, None] - rocks.pos[burning]) - rocks.radius[burning]
    to_fire = world.fire[room] - length(spots)
    return int(np.minimum(gaps.min(axis=1, initial=COOL), to_fire).argmax())


def endings(world: World) -> list[Ended]:
    np.maximum(world.lives, 0, out=world.lives)
    red, blu = world.lives.T
    overdue = world.tick - world.laws.end_tick
    ended = []
    for room in np.flatnonzero((red == 0) | (blu == 0) | ((overdue >= 0) & (red != blu))).tolist():
        winner = None if red[room] == blu[room] else int(blu[room] > red[room])
        if overdue[room] > 0:
            ended.append(Ended(room, winner, Ending.OVERTIME))
        else:
            ended.append(
                Ended(room, winner, Ending.TIME if world.lives[room].all() else Ending.LIVES)
            )
    return ended
