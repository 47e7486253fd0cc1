"""The room's teams, their gates and their scores, which WIRED and every match use."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from math import dist

from gamed.games.plaza.rules import events
from gamed.games.plaza.rules.avatar import Avatar
from gamed.games.plaza.rules.floor import Floor
from gamed.games.plaza.rules.furniture import COLOURS, team_number
from gamed.games.plaza.rules.geometry import Tile
from gamed.games.plaza.rules.timer import Countdown
from gamed.games.plaza.rules.world import World
from protocols.refusal import Refusal

SCOREBOARD = "team_score_"
SPOT = "football_spot_"
GATES = {
    f"{game}_gate_{colour}": colour
    for game in ("banzai", "freeze", "football_team")
    for colour in COLOURS
}
RIVALS = ("red", "blue", "green", "yellow")  # The order in which teams are made up.
MOST_POINTS = 9999

_BANZAI_EFFECT, _FREEZE_EFFECT = 32, 39  # Add the team's number.


@dataclass
class Standings:
    members: dict[int, str] = field(default_factory=dict)
    scores: dict[str, int] = field(default_factory=dict)
    points: dict[int, int] = field(default_factory=dict)  # What each member has won for their team.
    coming: dict[int, str] = field(default_factory=dict)  # Who says that they are on their way.
    fixed: bool = False  # The lobby has made the teams, so gates do nothing.
    contested: bool = False  # The timer is under way, and somebody has been on a team since.


def gates(floor: Floor, colour: str) -> list[Tile]:
    return sorted(t for kind, its in GATES.items() if its == colour for t in floor.showing(kind))


def gate_colours(floor: Floor) -> list[str]:
    return [c for c in RIVALS if any(floor.showing(k) for k, its in GATES.items() if its == c)]


def even_sides(
    colours: Sequence[str], people: Sequence[str], bots: Mapping[int, str | None]
) -> dict[int, str]:
    """Teams for bots that make two even sides with the people's. Each keeps its own if it can."""
    sides = [colour for colour in dict.fromkeys([*people, *colours]) if colour in colours][:2]
    places, chosen = Counter[str](), {}
    for _ in bots if sides else ():
        places[min(sides, key=lambda side: people.count(side) + places[side])] += 1
    for seat, own in bots.items():
        if own and places[own]:
            chosen[seat], places[own] = own, places[own] - 1
    rest = [seat for seat in bots if seat not in chosen]
    return chosen | dict(zip(rest, places.elements(), strict=False))


class Teams:
    def __init__(self, world: World, standings: Standings, countdown: Countdown) -> None:
        self.members = standings.members
        self._world = world
        self._standings = standings
        self._countdown = countdown
        world.subscribe(events.WalkedOn, self._pass_gate)
        world.subscribe(events.Left, self._left)
        world.subscribe(events.TimerBegan, self._begin)
        world.subscribe(events.TimerReset, self._call_off)
        world.subscribe(events.TimerEnded, self._finish)
        world.subscribe(events.Ticked, self._ticked)

    @property
    def fixed(self) -> bool:
        return self._standings.fixed

    @property
    def scores(self) -> dict[str, int]:
        """Those of the teams that have members."""
        return {team: self._standings.scores.get(team, 0) for team in self.members.values()}

    @property
    def level(self) -> bool:
        """Whether the lead is shared."""
        scores = [*self.scores.values()]
        return scores.count(max(scores, default=0)) > 1

    def approach(self, avatar: int, colour: str) -> None:
        """With no colour, they have thought better of it."""
        if not colour:
            self._standings.coming.pop(avatar, None)
        elif colour not in gate_colours(self._world.floor):
            raise Refusal("bad_value", "No gate here is of that team.")
        elif not (self._countdown.under_way or self.fixed):
            self._standings.coming[avatar] = colour

    def admit_latecomers(self) -> None:
        """Those who are on their way to a gate join its team, as the gates shut."""
        world, coming = self._world, self._standings.coming
        for avatar in world.avatars.values():
            end = world.floor.top(avatar.path[-1]) if avatar.path else None
            if colour := coming.get(avatar.id) or (end and GATES.get(end.kind)):
                self.join(avatar, colour)

    def join(self, avatar: Avatar, colour: str | None) -> None:
        """With no colour, they leave their team."""
        self._standings.coming.pop(avatar.id, None)
        if self.members.get(avatar.id) != colour:
            self.members.pop(avatar.id, None)
            self._standings.points.pop(avatar.id, None)
            effect = _FREEZE_EFFECT if self._world.count("freeze_tile") else _BANZAI_EFFECT
            avatar.show("team", effect + team_number(colour) if colour else 0)
            if colour:
                self.members[avatar.id] = colour
            self._world.publish(events.ChangedTeam(avatar))

    def smallest(self, colours: Iterable[str]) -> str:
        return min(colours, key=list(self.members.values()).count)

    def give(self, avatar: int, points: int) -> None:
        """To their team, if they have one."""
        standings = self._standings
        if points and (colour := self.members.get(avatar)):
            old = standings.scores.get(colour, 0)
            new = standings.scores[colour] = _bounded(old + points)
            standings.points[avatar] = _bounded(standings.points.get(avatar, 0) + points)
            self._world.publish(events.Scored(avatar, colour, old, new))

    def spots(self, colour: str) -> list[Tile]:
        """Where the team lines up for Football, nearest the ball first."""
        world = self._world
        balls = [ball.tile for ball in world.loose_items()] or [world.state.door]
        return sorted(world.floor.showing(SPOT + colour), key=lambda at: (dist(at, balls[0]), at))

    def muster(self, only: int | None = None) -> None:
        """Members who are outside the room's arenas, or `only` that one, are put in by a gate."""
        world, showing = self._world, self._world.floor.showing
        arena = showing("banzai_tile") | showing("freeze_tile")
        inside = arena | showing("freeze_block")
        for colour in RIVALS:
            team = [world.avatars[member] for member, its in self.members.items() if its == colour]
            if outside := [a for a in team if a.tile not in inside and only in (None, a.id)]:
                gate = next(iter(gates(world.floor, colour)), world.state.door)
                places = self.spots(colour) or sorted(arena, key=lambda at: (dist(at, gate), at))
                for avatar in outside:
                    world.teleport(avatar, places)

    def _pass_gate(self, event: events.WalkedOn) -> None:
        colour = GATES.get(event.item.kind)
        if colour and not (self._countdown.under_way or self._standings.fixed):
            own = self.members.get(event.avatar.id) == colour
            self.join(event.avatar, None if own else colour)

    def _left(self, event: events.Left) -> None:
        self.join(event.avatar, None)
        if self._standings.contested and not self.members:
            self._world.publish(events.Decided())  # Or the gates would stay shut for nobody.

    def _begin(self, _: events.TimerBegan) -> None:
        self._standings.scores.clear()
        self._standings.points.clear()
        self.muster()

    def _ticked(self, _: events.Ticked) -> None:
        if self._countdown.under_way and self.members and not self._standings.contested:
            self._standings.contested = True
            self._world.publish(events.MatchBegan())
        for colour in COLOURS:
            for board in self._world.of_kind(SCOREBOARD + colour):
                self._world.set_state(board, max(0, self._standings.scores.get(colour, 0)))

    def _call_off(self, _: events.TimerReset) -> None:
        self._standings.contested = False

    def _finish(self, event: events.TimerEnded) -> None:
        standings = self._standings
        standings.contested = False
        results = {a: (team, standings.points.get(a, 0)) for a, team in self.members.items()}
        scores = self.scores
        best = [team for team, score in scores.items() if score == max(scores.values())]
        winner = event.winner or (best[0] if len(best) == 1 < len(scores) else None)
        self._world.publish(events.MatchFinished(results, winner))


def _bounded(points: int) -> int:
    return max(-MOST_POINTS, min(MOST_POINTS, points))
