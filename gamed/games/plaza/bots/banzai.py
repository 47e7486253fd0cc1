"""How a bot plays Battle Banzai: it locks a ring of tiles, and so takes the middle."""

from gamed.games.plaza.bots.player import Player
from gamed.games.plaza.messages import Walk
from gamed.games.plaza.rules.banzai import LOCKED, STAGES, TILE, locked_by
from gamed.games.plaza.rules.geometry import Tile

DAWDLE = 0.2  # How often a tick is let go by, so that people can win.
PLANS_TRIED = 10
SEARCH_TILES = 4


class Tactician:
    """Diagonal neighbours make a wall, so a diamond encloses the most for its tiles."""

    def __init__(self) -> None:
        self._diamond: tuple[Tile, int] | None = None

    def play(self, me: Player) -> Walk | None:
        if me.chance(DAWDLE):
            return None
        if not (self._diamond and _worth(me, *self._diamond)):
            centres = me.random.sample(me.here.around(SEARCH_TILES), PLANS_TRIED)
            plans = [(centre, radius) for centre in centres for radius in (1, 2, 3)]
            best = max(plans, key=lambda plan: _worth(me, *plan))
            self._diamond = best if _worth(me, *best) else None
        arena = me.floor.showing(TILE)
        wanted = _ring(*self._diamond) if self._diamond else arena
        open_tiles = {tile for tile in wanted if _steps_needed(me, tile)} - {me.here}
        steps = [step for step in me.steps() if step in arena]
        if ready := [step for step in steps if step in open_tiles]:
            # What is nearly locked comes first, before it is stolen.
            return Walk(*min(ready, key=lambda step: _steps_needed(me, step) or 0))
        if (goal := me.nearest(open_tiles - me.occupied)) and (walk := me.step_towards(goal)):
            return walk
        return Walk(*steps[0]) if steps else None


def _ring(centre: Tile, radius: int) -> list[Tile]:
    return [
        Tile(centre.x + dx, centre.y + dy)
        for dx in range(-radius, radius + 1)
        for dy in {radius - abs(dx), abs(dx) - radius}
    ]


def _steps_needed(me: Player, tile: Tile) -> int | None:
    """Until its team has locked the tile, or None if that cannot be."""
    top = me.floor.top(tile)
    if top is None or top.kind != TILE or locked_by(top) not in (0, me.pose.team):
        return None
    team, stage = divmod(top.state, STAGES)
    return LOCKED - stage if team == me.pose.team else STAGES


def _worth(me: Player, centre: Tile, radius: int) -> float:
    """Tiles gained for each step, or 0 if it would capture nothing."""
    ring = [_steps_needed(me, tile) for tile in _ring(centre, radius)]
    inner = [_steps_needed(me, tile) for r in range(radius) for tile in _ring(centre, r)]
    steps = sum(filter(None, ring))
    if None in ring or not (steps and any(inner)):
        return 0
    return sum(map(bool, ring + inner)) / (steps + me.here.distance(centre))
