"""How a bot plays Freeze: get out of the way, throw where it does good, and close in."""

from collections.abc import Iterator
from math import dist

from gamed.games.plaza.bots.player import Player
from gamed.games.plaza.messages import Fighter, Use, Walk
from gamed.games.plaza.mirror import tile_of
from gamed.games.plaza.rules.furniture import Action
from gamed.games.plaza.rules.geometry import Tile
from gamed.games.plaza.rules.snowballs import BLOCK, HIDDEN, TILE, blast
from protocols.vocabulary import Command

# With 2 s to step aside, a bot that missed nothing could never be hit.
ALERTNESS = 0.4
DAWDLE = 0.3
SIGHT_TILES = 4


def play(me: Player) -> Iterator[Command | None]:
    play, seat = me.room.play, me.pose.seat
    living = {fighter.seat: fighter for fighter in play.fighters if fighter.lives}
    if seat not in living or living[seat].frozen:
        return
    others = [pose for pose in me.others if pose.seat in living]
    # It leaves the frozen alone, or one hit would lead to the next until they were out.
    rivals = [tile_of(p) for p in others if p.team != me.pose.team and not living[p.seat].frozen]
    mates = {tile_of(pose) for pose in others if pose.team == me.pose.team}
    danger = {
        tile
        for ball in play.snowballs
        if ball.seat != seat and not living[seat].shielded
        for tile in blast(me.floor, tile_of(ball), ball.reach, ball.rays)
    }
    if sum(ball.seat == seat for ball in play.snowballs) < living[seat].snowballs:
        yield _throw(me, living[seat], rivals, mates)
    if me.here in danger:
        yield _dodge(me, danger) if me.chance(ALERTNESS) else None
    elif not me.chance(DAWDLE):
        yield _advance(me, rivals, danger)


def _throw(me: Player, fighter: Fighter, rivals: list[Tile], mates: set[Tile]) -> Use | None:
    aimed_at = {tile_of(ball) for ball in me.room.play.snowballs}

    def worth(centre: Tile) -> float:
        tiles = set(blast(me.floor, centre, fighter.reach, fighter.rays))
        blocks = sum(not me.floor.walkable(tile) for tile in tiles)
        near = sum(rival.distance(tile) == 1 for rival in rivals for tile in tiles)
        return 5 * len(tiles.intersection(rivals)) + blocks + near / 3 - 10 * len(tiles & mates)

    tops = filter(None, map(me.floor.top, me.here.around(1)))
    targets = [top for top in tops if top.kind in (TILE, BLOCK) and top.tile not in aimed_at]
    best = max(targets, key=lambda top: worth(top.tile), default=None)
    return Use(best.id, Action.THROW) if best and worth(best.tile) >= 1 else None


def _dodge(me: Player, danger: set[Tile]) -> Walk | None:
    def peril(step: Tile) -> int:
        return (step in danger) + (step in danger and danger.issuperset(me.steps(start=step)))

    steps = [step for step in me.steps() if _on_ice(me, step)]
    return Walk(*min(steps, key=peril)) if steps else None


def _advance(me: Player, rivals: list[Tile], danger: set[Tile]) -> Walk | None:
    tops = filter(None, map(me.floor.top, me.here.around(SIGHT_TILES)))
    for upgrade in [top.tile for top in tops if top.kind == BLOCK and top.state in HIDDEN][:2]:
        walk = me.step_towards(upgrade, danger)
        if walk and Tile(walk.x, walk.y) not in danger and _on_ice(me, Tile(walk.x, walk.y)):
            return walk
    steps = [step for step in me.steps(danger) if _on_ice(me, step)]
    if not (steps and (rival := me.nearest(rivals))):
        return Walk(*steps[0]) if steps else None
    if me.here.distance(rival) <= 2 or me.chance(0.2):  # Or it could stick behind a pillar.
        return Walk(*steps[0])
    return Walk(*min(steps, key=lambda step: dist(step, rival)))


def _on_ice(me: Player, tile: Tile) -> bool:
    return tile in me.floor.showing(TILE) or tile in me.floor.showing(BLOCK)
