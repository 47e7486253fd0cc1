"""Football as a match, in a room that has its team gates: kits, kickoffs, and a referee."""

from dataclasses import dataclass, field
from functools import cached_property

from gamed.games.plaza.rules import events
from gamed.games.plaza.rules.avatar import Avatar
from gamed.games.plaza.rules.floor import Floor
from gamed.games.plaza.rules.furniture import COLOURS, Item
from gamed.games.plaza.rules.geometry import TICKS_PER_SECOND, Tile
from gamed.games.plaza.rules.rolling import BALL, GOAL, BallState, Rolling, rolls_over
from gamed.games.plaza.rules.teams import Teams
from gamed.games.plaza.rules.timer import Countdown
from gamed.games.plaza.rules.world import World

GATE = "football_team_gate_"
KITS = {
    "red": "ch-225-73.lg-275-92.sh-290-73",
    "green": "ch-225-85.lg-275-92.sh-290-85",
    "blue": "ch-225-82.lg-275-110.sh-290-82",
    "yellow": "ch-225-66.lg-275-110.sh-290-66",
}

EXTRA_SECONDS = 60
CHEER_TICKS = 2 * TICKS_PER_SECOND
KEEPING_TICKS = 4 * TICKS_PER_SECOND
HELD_TICKS = 10 * TICKS_PER_SECOND
HELD_TILES = 2


@dataclass
class Tie:
    """What the referee keeps in mind from one kickoff to the next."""

    conceded: str = ""
    cheer_ticks: int = 0  # Until the kickoff that follows a goal.
    kickers: list[int] = field(default_factory=list)  # The latest is last.
    keeping: dict[int, int] = field(default_factory=dict)  # Each player's ticks in a goalmouth.
    held_at: Tile | None = None
    held_ticks: int = 0


def is_cup(floor: Floor) -> bool:
    return any(floor.showing(GATE + colour) for colour in COLOURS)


def in_goalmouth(floor: Floor, tile: Tile) -> bool:
    """In a goal, or next to one."""
    goals = (floor.showing(GOAL + colour) for colour in COLOURS)
    near = [tile, *map(tile.ahead, range(8))]
    return any(not goal.isdisjoint(near) for goal in goals)


class Cup:
    def __init__(
        self, world: World, teams: Teams, countdown: Countdown, rolling: Rolling, tie: Tie
    ) -> None:
        self._world = world
        self._teams = teams
        self._countdown = countdown
        self._rolling = rolling
        self._tie = tie
        rolling.in_play = self._in_play
        world.subscribe(events.ChangedTeam, lambda event: self._dress(event.avatar))
        world.subscribe(events.TimerBegan, self._begin)
        world.subscribe(events.Kicked, self._kicked)
        world.subscribe(events.Ticked, self._referee)
        world.subscribe(events.TimeUp, self._extend)
        world.subscribe(events.TimerEnded, lambda _: self._fetch_balls())
        world.subscribe(events.TimerReset, lambda _: self._fetch_balls())
        world.subscribe(events.MatchFinished, self._credit_winners)

    @property
    def on(self) -> bool:
        """Whether a match is being played, or is paused."""
        begun = self._countdown.ticks_gone and self._teams.members
        return bool(begun) and is_cup(self._world.floor)

    def score(self, kicker: int, colour: str) -> None:
        """An own goal goes to whoever of the other side kicked last, so that the rows add up."""
        tie, members = self._tie, self._teams.members
        if tie.cheer_ticks:
            return
        tie.cheer_ticks = CHEER_TICKS
        tie.conceded = next((team for team in members.values() if team != colour), "")
        if side := [one for one in [*members, *tie.kickers] if members.get(one) == colour]:
            self._teams.give(side[-1], 1)
        if members.get(kicker) == colour:
            self._world.publish(events.Earned(kicker, "goals"))

    def _in_play(self, avatar: int) -> bool:
        return not self.on or (avatar in self._teams.members and self._countdown.running)

    def _dress(self, avatar: Avatar) -> None:
        if is_cup(self._world.floor):
            avatar.kit = KITS.get(self._teams.members.get(avatar.id, ""), "")

    def _begin(self, _: events.TimerBegan) -> None:
        vars(self).pop("_pitch", None)
        if is_cup(self._world.floor) and (sides := sorted({*self._teams.members.values()})):
            self._kick_off(self._world.random.choice(sides))

    def _kick_off(self, taker: str) -> None:
        """One of the `taker` team stands by the ball."""
        world, tie, members = self._world, self._tie, self._teams.members
        tie.cheer_ticks, tie.held_ticks, tie.kickers, tie.keeping = 0, 0, [], {}
        balls = world.of_kind(BALL)
        for ball in balls:
            self._rolling.return_to_kickoff(ball)
        players = [world.avatars[member] for member in members]
        world.random.shuffle(players)
        for player in players:
            world.teleport(player, [world.state.door])  # Off the others' spots.
        for player in players:
            self._dress(player)
            self._line_up(player)
        if balls and (first := next((p for p in players if members[p.id] == taker), None)):
            self._stand_by(first, balls[0])

    def _line_up(self, player: Avatar) -> None:
        """With no spots, somewhere on the pitch."""
        world, balls = self._world, self._world.of_kind(BALL)
        places = self._teams.spots(self._teams.members[player.id])
        if not world.teleport(player, places) and balls:
            near = [tile for tile in balls[0].tile.around(4)[9:] if tile in self._pitch]
            world.teleport(player, near)
        if balls:
            world.face(player, balls[0].tile)

    def _stand_by(self, player: Avatar, ball: Item) -> None:
        spots = self._teams.spots(self._teams.members[player.id])
        behind = spots[0] if spots else player.tile
        if behind != ball.tile:
            self._world.teleport(player, [ball.tile.ahead(ball.tile.towards(behind))])
            self._world.face(player, ball.tile)

    def _kicked(self, event: events.Kicked) -> None:
        if self.on:
            earlier = (one for one in self._tie.kickers if one in self._teams.members)
            self._tie.kickers = [*(one for one in earlier if one != event.kicker), event.kicker]
            if event.ball.kind == BALL and event.ball is not self._world.of_kind(BALL)[0]:
                self._tie.held_ticks = 0  # Only the first ball is watched, and play is elsewhere.

    def _referee(self, _: events.Ticked) -> None:
        tie = self._tie
        if tie.cheer_ticks and not self.on:
            self._fetch_balls()
        if not (self.on and self._countdown.running):
            return
        self._clear_pitch()
        if self._countdown.extra_seconds and not self._teams.level:
            self._world.publish(events.Decided())
        elif tie.cheer_ticks:
            tie.cheer_ticks -= 1
            if not tie.cheer_ticks:
                self._kick_off(tie.conceded)
        else:
            self._move_keepers_on()
            self._free_ball()

    def _clear_pitch(self) -> None:
        """A pitch that takes in the door has no outside."""
        world, door = self._world, self._world.state.door
        for avatar in world.avatars.values() if door not in self._pitch else ():
            if avatar.id not in self._teams.members and avatar.tile in self._pitch:
                world.teleport(avatar, [door])
                world.publish(events.Told(avatar.id, None, "A match is on: keep off the pitch."))

    def _move_keepers_on(self) -> None:
        """Time outside pays off time inside, so stepping out and in again gains nothing."""
        world, keeping = self._world, self._tie.keeping
        for member in self._teams.members:
            player = world.avatars[member]
            change = 1 if in_goalmouth(world.floor, player.tile) else -1
            keeping[member] = max(0, keeping.get(member, 0) + change)
            if keeping[member] > KEEPING_TICKS:
                keeping[member] = 0
                self._line_up(player)
                world.publish(events.Told(member, None, "No camping in the goalmouth!"))

    def _free_ball(self) -> None:
        """The kickoff goes to the side that is behind, since stalling would suit the other."""
        tie, balls = self._tie, self._world.of_kind(BALL)
        if not balls:
            return
        if tie.held_at is None or tie.held_at.distance(balls[0].tile) > HELD_TILES:
            tie.held_at, tie.held_ticks = balls[0].tile, 0
        tie.held_ticks += 1
        if tie.held_ticks >= HELD_TICKS:
            scores = self._teams.scores
            trailing = [team for team, score in scores.items() if score == min(scores.values())]
            self._world.publish(events.Told(None, None, "The ball is going nowhere: kickoff!"))
            self._kick_off(self._world.random.choice(trailing))

    def _extend(self, _: events.TimeUp) -> None:
        countdown = self._countdown
        if self.on and self._teams.level and not countdown.extra_seconds:
            countdown.extra_seconds = min(EXTRA_SECONDS, countdown.seconds)
            self._world.publish(events.Told(None, None, "Extra time: the next goal wins."))

    def _fetch_balls(self) -> None:
        """A match may end on a goal, or lose its gates after one. The kickoff then never comes."""
        self._tie.cheer_ticks = 0
        for ball in self._world.of_kind(BALL):
            if ball.state == BallState.SCORED:
                self._world.publish(events.AlarmSet(ball, CHEER_TICKS / TICKS_PER_SECOND))

    def _credit_winners(self, event: events.MatchFinished) -> None:
        for member, (team, _) in event.results.items():
            if team == event.winner and is_cup(self._world.floor):
                self._world.publish(events.Earned(member, "football_wins"))

    @cached_property
    def _pitch(self) -> set[Tile]:
        """Wherever a ball could roll, as the match began."""
        floor = self._world.floor
        edge = [self._rolling.kickoff_of(ball) for ball in self._world.of_kind(BALL)]
        pitch = set(edge)
        while edge:
            for tile in map(edge.pop().ahead, (0, 2, 4, 6)):
                if tile not in pitch and rolls_over(floor, tile):
                    pitch.add(tile)
                    edge.append(tile)
        return pitch
