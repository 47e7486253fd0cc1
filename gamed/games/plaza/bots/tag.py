"""How a bot plays Tag: a step at a time, so that it never strays out of the arena."""

from collections.abc import Set
from math import dist

from gamed.games.plaza.bots.player import Player
from gamed.games.plaza.messages import Walk
from gamed.games.plaza.mirror import tile_of
from gamed.games.plaza.rules.geometry import Tile
from gamed.games.plaza.rules.tag import VARIANTS

# How often a tick is let go by. Everyone walks at one speed, so this is how anyone is caught.
DAWDLE_WHEN_CHASING = 0.15
DAWDLE_WHEN_FLEEING = 0.3
SAFE_TILES = 4

_TAGGER_EFFECTS = {effect for variant in VARIANTS for effect in variant.tagger_effects}


def play(me: Player, arena: Set[Tile]) -> Walk | None:
    if me.here not in arena:
        # Entering next to the tagger would be a tag.
        crowded = {near for tile in me.occupied & arena for near in tile.around(1)}
        return Walk(*(me.nearest(arena - crowded or arena) or me.here))
    chasing = me.pose.effect in _TAGGER_EFFECTS
    steps = [step for step in me.steps() if step in arena]
    if not steps or me.chance(DAWDLE_WHEN_CHASING if chasing else DAWDLE_WHEN_FLEEING):
        return None
    rivals = [pose for pose in me.others if tile_of(pose) in arena and pose.seat not in me.away]
    if chasing:
        return Walk(*_chase(me.here, steps, list(map(tile_of, rivals))))
    taggers = [tile_of(pose) for pose in rivals if pose.effect in _TAGGER_EFFECTS]
    return Walk(*max(steps, key=lambda step: _safety(step, arena, taggers)))


def _chase(here: Tile, steps: list[Tile], rivals: list[Tile]) -> Tile:
    """Someone who is already adjacent cannot be tagged until the two have parted."""
    if quarry := [rival for rival in rivals if here.distance(rival) > 1]:
        return min(steps, key=lambda step: min(dist(step, rival) for rival in quarry))
    return max(steps, key=lambda step: sum(step.distance(rival) for rival in rivals))


def _safety(step: Tile, arena: Set[Tile], taggers: list[Tile]) -> float:
    """Distance, as far as it matters, and then room to run."""
    distance = min([SAFE_TILES, *(step.distance(tagger) for tagger in taggers)])
    return distance + sum(step.ahead(way) in arena for way in range(8)) / 10
