"""Chooses what to play: each bot follows one of the people, to the pitch or to an arena."""

from collections.abc import Iterable
from random import Random

from gamed.game import Bot
from gamed.games.plaza.bots import football, tag
from gamed.games.plaza.bots.survey import Survey, tile_of
from gamed.games.plaza.messages import Furniture, Pose, Scene, Walk
from gamed.games.plaza.rules.figure import in_kit
from gamed.games.plaza.rules.football import BALL, BallState
from gamed.games.plaza.rules.geometry import Tile
from protocols.messages import Roster
from protocols.vocabulary import Command

DAWDLE_AT_FOOTBALL = 0.3  # How often a tick is let go by, so that people get to the ball too.
WANDER = 0.2


class PlazaBot(Bot):
    def __init__(self, seat: int, random: Random) -> None:
        self._seat = seat
        self._random = random
        self._survey: Survey | None = None

    def act(self, view: Scene, roster: Roster) -> Iterable[Command]:
        self._survey = self._survey or Survey(view)
        command = self._choose(self._survey, view, roster)
        return [command] if command else []

    def _choose(self, survey: Survey, scene: Scene, roster: Roster) -> Command | None:
        poses = {pose.seat: pose for pose in scene.poses}
        bots = [poses[occupant.seat] for occupant in roster.occupants if occupant.bot]
        people = [poses[occupant.seat] for occupant in roster.occupants if not occupant.bot]
        me = poses.pop(self._seat)
        # They follow in pairs, so that each person has a bot of either side.
        friend = tile_of(people[bots.index(me) // 2 % len(people)] if people else bots[0])

        def gap(arena: set[Tile]) -> int:
            return min(map(friend.distance, arena))

        ball_kind = [kind.name for kind in scene.kinds].index(BALL)
        balls = [item for item in scene.items if item.kind == ball_kind]
        arena = min(survey.arenas, key=gap, default=None)
        if arena and (not balls or (people and gap(arena) == 0)):
            return tag.play(survey, arena, me, list(poses.values()), self._random)
        if balls:
            ball = min(balls, key=lambda ball: tile_of(ball).distance(tile_of(me)))
            return self._football(survey, scene, me, bots, ball)
        steps = survey.steps_from(tile_of(me), set())
        return (
            Walk(*self._random.choice(steps)) if steps and self._random.random() < WANDER else None
        )

    def _football(
        self, survey: Survey, scene: Scene, me: Pose, bots: list[Pose], ball: Furniture
    ) -> Command | None:
        """Bots take the two sides in turn. A side has the kit and the goal of its number."""
        here, place = tile_of(me), bots.index(me)
        side = (place + 1) % 2
        others = {tile_of(pose) for pose in scene.poses if pose is not me}
        if side < len(survey.gates):
            kit, gates = list(survey.gates.items())[side]
            look = next(look for look in scene.looks if look.seat == me.seat)
            if look.worn != in_kit(look.figure, kit):
                gate = min(gates, key=lambda tile: (tile == here, tile in others))
                if survey.floor.terrain.path(here, me.z, gate, others):
                    return Walk(*gate)
        if ball.state == BallState.SCORED or self._random.random() < DAWDLE_AT_FOOTBALL:
            return None
        goals = survey.goals
        nearest = min(bots[place % 2 :: 2], key=lambda bot: tile_of(bot).distance(tile_of(ball)))
        if nearest is not me and len(goals) > 1:
            return football.cover(ball, goals[1 - side])
        return football.attack(
            survey, here, ball, goals[side % len(goals)] if goals else None, others
        )
