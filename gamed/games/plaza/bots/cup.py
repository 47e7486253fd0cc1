"""How a bot plays a match of Football: one goes for the ball, and the rest cover or run ahead."""

from math import dist

from gamed.games.plaza.bots.player import Player
from gamed.games.plaza.messages import Use, Walk
from gamed.games.plaza.mirror import tile_of
from gamed.games.plaza.rules.cup import in_goalmouth
from gamed.games.plaza.rules.furniture import COLOURS, Action, Item
from gamed.games.plaza.rules.geometry import Tile, opposite
from gamed.games.plaza.rules.rolling import BALL, GOAL, BallState, goal_at, track
from protocols.vocabulary import Command

DAWDLE = 0.25  # How often a tick is let go by, so that people can win.
WHIM = 2.0  # How far a kick may be misjudged. This and the rest are in tiles of ground gained.
GOAL_WORTH = 8
OWN_GOAL_COST = 50
STEP_COST = 1.5
PASS_WORTH = 3
ROLL_AHEAD = 3  # How far a rolling ball is expected to go on.


def play(me: Player) -> Command | None:
    balls = [ball for ball in me.room.balls.values() if ball.kind == BALL]
    ball = min(balls, key=lambda ball: ball.tile.distance(me.here), default=None)
    colour = COLOURS[me.pose.team - 1]
    targets = me.room.uncovered(GOAL + colour)
    if not (ball and targets) or ball.state == BallState.SCORED or me.chance(DAWDLE):
        return None
    return _Footballer(me, ball, targets[0]).play()


class _Footballer:
    def __init__(self, me: Player, ball: Item, target: Item) -> None:
        self._me, self._ball, self._target = me, ball, target
        self._mates = [tile_of(pose) for pose in me.others if pose.team == me.pose.team]
        self._rivals = [tile_of(pose) for pose in me.others if pose.team not in (0, me.pose.team)]

    def play(self) -> Command | None:
        me, ball = self._me, self._ball
        spot = ball.tile
        if ball.state == BallState.ROLLING and me.here.distance(spot) > 1:
            spot = [spot, *track(me.floor, spot, ball.rotation, me.occupied)][: ROLL_AHEAD + 1][-1]
        side = [pose for pose in me.bots if pose.team == me.pose.team]
        side.sort(key=lambda pose: dist(tile_of(pose), spot))
        people = [tile_of(pose) for pose in me.people if pose.team == me.pose.team]
        theirs = any(tile.distance(spot) <= 1 < me.here.distance(spot) for tile in people)
        rank = side.index(me.pose)
        if rank == 0 and not theirs:
            return self._go_for(spot)
        return self._step(self._post(spot, rank))

    def _go_for(self, spot: Tile) -> Command | None:
        """Only a step onto a ball gets it out of a corner, since it leaves the way back free."""
        me = self._me
        kicks = [
            (STEP_COST * me.here.distance(stance) + self._cost(spot, way, end), stance, end)
            for way in range(8)
            if me.floor.walkable(stance := spot.ahead(opposite(way))) and stance not in me.occupied
            for end in (stance, spot)
            if end == stance or (self._ball.state == BallState.RESTING and end not in me.occupied)
        ]
        if not kicks:
            return None
        _, stance, end = min(kicks)
        if stance != me.here or spot != self._ball.tile:
            return self._step(stance)
        return Use(self._ball.id, Action.KICK) if end == stance else Walk(*spot)

    def _cost(self, spot: Tile, way: int, standing: Tile) -> float:
        """How far from the goal a kick would leave the ball, and who would be first to it."""
        me = self._me
        end = [spot, *track(me.floor, spot, way, me.occupied | {standing})][-1]
        whim = me.random.uniform(0, WHIM)
        if goal := goal_at(me.floor, end):
            return whim - GOAL_WORTH if goal.kind == self._target.kind else OWN_GOAL_COST
        if end == spot:
            return OWN_GOAL_COST
        ours = min(map(end.distance, [standing, *self._mates]))
        theirs = min(map(end.distance, self._rivals), default=ours)
        return whim + dist(end, self._target.tiles[1]) - PASS_WORTH * (ours < theirs)

    def _post(self, spot: Tile, rank: int) -> Tile:
        """Ahead of the ball for a pass if its side will get it, or else between it and home."""
        me, ahead = self._me, self._target.tiles[1]
        others = [GOAL + colour for colour in COLOURS if GOAL + colour != self._target.kind]
        homes = [goal.tiles[1] for kind in others for goal in me.room.uncovered(kind)]
        home = min(homes, key=spot.distance, default=ahead)
        ours = min(map(spot.distance, [me.here, *self._mates]))
        forward = rank != 2 and all(ours < spot.distance(rival) for rival in self._rivals)
        goal = ahead if forward else home
        post = Tile(round((spot.x + 2 * goal.x) / 3), round((spot.y + 2 * goal.y) / 3))
        lane = set() if not forward else {*track(me.floor, spot, _way(spot, ahead), ())}
        free = (
            tile
            for tile in post.around(3)
            if me.floor.walkable(tile) and tile not in lane and tile not in me.occupied
        )
        return next((tile for tile in free if not in_goalmouth(me.floor, tile)), me.here)

    def _step(self, place: Tile) -> Walk | None:
        """Round the ball, since a step onto it is a kick."""
        me = self._me
        return None if place == me.here else me.step_towards(place, {self._ball.tile})


def _way(start: Tile, end: Tile) -> int:
    return min(range(8), key=lambda way: dist(start.ahead(way), end))
