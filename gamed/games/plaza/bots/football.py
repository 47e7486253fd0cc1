"""How a bot plays Football: get behind the ball, on the side from which a kick does most good."""

from math import dist

from gamed.games.plaza.bots.player import Player
from gamed.games.plaza.messages import Use, Walk
from gamed.games.plaza.mirror import tile_of
from gamed.games.plaza.rules.figure import in_kit
from gamed.games.plaza.rules.floor import Floor
from gamed.games.plaza.rules.furniture import COLOURS, Action, Item
from gamed.games.plaza.rules.geometry import Tile, opposite
from gamed.games.plaza.rules.rolling import GOAL, BallState, goal_at, track
from protocols.vocabulary import Command

DAWDLE = 0.3  # How often a tick is let go by, so that people get to the ball too.
GOAL_WORTH = 6  # In tiles of walking.
OWN_GOAL_COST = 50


def play(me: Player, ball: Item) -> Command | None:
    """Bots take the two sides in turn. A side has the kit and the goal of its number."""
    place = me.bots.index(me.pose)
    side = (place + 1) % 2
    if gate := _gate_to_visit(me, side):
        return Walk(*gate)
    if ball.state == BallState.SCORED or me.chance(DAWDLE):
        return None
    goals = [goal for colour in COLOURS for goal in me.room.uncovered(GOAL + colour)]
    nearest = min(me.bots[place % 2 :: 2], key=lambda bot: tile_of(bot).distance(ball.tile))
    if nearest is not me.pose and len(goals) > 1:
        mouth = goals[1 - side].tiles[1]  # It stands between the ball and its own goal.
        return Walk((ball.tile.x + mouth.x) // 2, (ball.tile.y + mouth.y) // 2)
    return _attack(me, ball, goals[side % len(goals)] if goals else None)


def _gate_to_visit(me: Player, side: int) -> Tile | None:
    kits, look = [*dict.fromkeys(me.room.kits.values())], me.room.looks[me.pose.seat]
    if side >= len(kits) or look.worn == in_kit(look.figure, kits[side]):
        return None
    gates = [me.room.items[gate].tile for gate, kit in me.room.kits.items() if kit == kits[side]]
    if me.here in gates:  # They act as one, so it must come in afresh.
        return next(iter(me.steps(set(gates))), None)
    gate = min(gates, key=lambda tile: tile in me.occupied)
    return gate if me.step_towards(gate) else None


def _attack(me: Player, ball: Item, goal: Item | None) -> Command | None:
    here, spot, others = me.here, ball.tile, me.occupied
    # A kick ends on its stance after a click, and on the ball's tile after a step. Only a step
    # gets a ball out of a corner, since it leaves the way back free.
    kicks = [
        (here.distance(stance) + _cost(me.floor, spot, way, goal, others | {end}), stance, end)
        for way in range(8)
        if me.floor.walkable(stance := spot.ahead(opposite(way))) and stance not in others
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
    steps = me.steps({spot})
    return Walk(*min(steps, key=lambda step: dist(step, best))) if steps else None


def _cost(floor: Floor, ball: Tile, going: int, goal: Item | None, occupied: set[Tile]) -> float:
    """How far from the goal a kick would leave the ball. With no goal, the longer the better."""
    end = [ball, *track(floor, ball, going, occupied)][-1]
    if entered := goal_at(floor, end):
        return -GOAL_WORTH if entered is goal else OWN_GOAL_COST
    if end == ball:
        return OWN_GOAL_COST
    return dist(end, goal.tiles[1]) if goal else -dist(end, ball)
