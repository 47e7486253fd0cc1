"""A tournament as it is stored. People are ids, and their names are joined when it is read."""

import hmac
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal, Self

from gamed.text import folded
from gamed.tournaments.documents import State
from gamed.tournaments.formats import Format
from gamed.tournaments.formats.records import Progress, TeamId
from gamed.tournaments.rules.plan import Plan
from protocols.refusal import Refusal
from storage.players import DELETED

FORMAT = 1
LOG_LINES = 1000  # Of the director's acts, and as many again of what has merely happened.

Names = Mapping[int, str]
By = Literal["director", "operator", "moderator"]


@dataclass(frozen=True)
class Place:
    """A place in a team. One from a list has the `listed` name, and at first no `player`."""

    id: int
    player: int | None = None
    listed: str = ""
    rating: int = 0
    gone: bool = False

    def name(self, names: Names) -> str:
        return names.get(self.player, DELETED) if self.player else self.listed


@dataclass(frozen=True)
class Team:
    """An entry. With no `name` it is one person, who came alone."""

    id: TeamId
    name: str = ""
    places: tuple[Place, ...] = ()
    bots: bool = False
    admitted: bool = True
    checked_in: bool = False
    left: Literal["withdrawn", "removed"] | None = None

    @property
    def members(self) -> list[Place]:
        """The places of all but those who have gone. The substitutes' come last."""
        return [place for place in self.places if not place.gone]

    @property
    def players(self) -> list[int]:
        """The captain is first."""
        return [place.player for place in self.places if place.player and not place.gone]

    def title(self, names: Names) -> str:
        return self.name or self.places[0].name(names)

    def with_place(self, place: Place) -> Self:
        return replace(self, places=tuple(place if p.id == place.id else p for p in self.places))


@dataclass(frozen=True)
class Call:
    """
    The next match of an undecided pairing. Those that were paired together are one `series`, and
    share a deal for each `game`. `round` and `game` count from 0.
    """

    round: int
    teams: tuple[TeamId, ...]
    series: int
    game: int = 0
    failures: int = 0


@dataclass(frozen=True)
class Deal:
    """A deal that may have been made, and has not been ended. `number` counts them from 0."""

    series: int
    game: int
    number: int


@dataclass(frozen=True)
class LogLine:
    """`text` has `{0}` and so on for the names of `teams`. If it is `by` someone, they begin it."""

    at: float
    by: By | None
    act: str
    text: str
    teams: tuple[TeamId, ...] = ()
    matches: tuple[int, ...] = ()


@dataclass(frozen=True)
class Tournament:
    """
    `teams` are in the order of their seeding. `changed_at` is the time of the change that is being
    made, and so is the rules' clock. A `small` one is a player's, who is its `founder` and pays for
    it even once they have gone. A `trusted` one is an admin's or the operator's.
    """

    id: int
    plan: Plan
    secret: str
    director: int | None = None
    small: bool = False
    founder: int = 0
    trusted: bool = False
    version: int = 0
    changed_at: float = 0
    starts_at: float | None = None
    ended_at: float | None = None
    state: State = "signup"
    check_in: bool = False
    paused: bool = False
    next_round_due: bool = False
    arena_played: float = 0
    teams: dict[TeamId, Team] = field(default_factory=dict)
    starters: int = 0
    progress: Progress = field(default_factory=lambda: Progress(()))
    calls: tuple[Call, ...] = ()
    deals: tuple[Deal, ...] = ()
    podium: tuple[TeamId, ...] = ()
    log: tuple[LogLine, ...] = ()
    last_id: int = 0  # Of its teams, places and series.
    dealt: int = 0

    @property
    def format(self) -> Format:
        return self.plan.format_for(self.starters or len(self.teams))

    @property
    def is_open(self) -> bool:
        return self.state in ("signup", "running")

    @property
    def takes_entries(self) -> bool:
        if self.state != "running" or not self.plan.takes_late_entries:
            return self.state == "signup"
        rounds = self.format.round_count(len(self.progress.seeds))
        return len(self.progress.rounds) < rounds if rounds else not self.progress.time_up

    @property
    def by_hand(self) -> bool:
        return self.plan.by_hand and self.format.in_rounds

    @property
    def bots_alone(self) -> bool:
        return all(self.teams[team].bots for team in self.progress.remaining)

    @property
    def people(self) -> set[int]:
        """Everyone whom it names."""
        players = {place.player for team in self.teams.values() for place in team.places}
        return set(filter(None, players | {self.director}))

    @property
    def key(self) -> str:
        return "" if self.plan.listed else self._key("entry")

    @property
    def watch_key(self) -> str:
        return "" if self.plan.listed else self._key("watch")

    @property
    def channel(self) -> str:
        """Its chat's name, which takes the place of a key."""
        return f"tournament {self.id}" + ("" if self.plan.listed else f" {self._key('chat')}")

    def team_key(self, team: Team) -> str:
        return f"{team.id}-{self._key(f'team {team.id}')}" if team.name else ""

    def check_visible(self, key: str) -> None:
        if not (self.plan.listed or is_key(key, self.key) or is_key(key, self.watch_key)):
            raise no_tournament()

    def deal_id(self, of: Call | Deal) -> str:
        return f"{self.id}.{of.series}.{of.game}"

    def fixture_id(self, call: Call) -> str:
        return f"{self.deal_id(call)}.{call.teams[0]}"

    def team(self, team: TeamId) -> Team:
        if team not in self.teams:
            raise Refusal("no_team", f"This tournament has no team {team}.")
        return self.teams[team]

    def team_called(self, text: str, names: Names) -> Team:
        """One that has started, by its name or else its id."""
        teams = [self.teams[team] for team in self.progress.seeds]
        found = [team for team in teams if folded(team.title(names)) == folded(text.strip())]
        found = found or [team for team in teams if str(team.id) == text.strip()]
        if len(found) != 1:
            many = "several teams" if found else "no team"
            raise Refusal("no_team", f"This tournament has {many} {text!r} in play.")
        return found[0]

    def place_of(self, player: int) -> tuple[Team, Place] | None:
        """The one that they hold, or else one that they have gone from."""
        held = [(t, p) for t in self.teams.values() for p in t.places if p.player == player]
        return min(held, key=lambda pair: pair[1].gone, default=None)

    def is_ready(self, team: Team) -> bool:
        """Whether it may be paired. The director can vouch for a team that nobody has taken up."""
        if team.left or not team.admitted:
            return False
        if team.checked_in:
            return bool(team.name or team.players)
        return bool(team.players) and not self.check_in

    def field_size(self, teams: Sequence[Team]) -> int:
        """How many teams those entries make."""
        alone = sum(not team.name for team in teams)
        return len(teams) - alone + -(-alone // self.plan.team_size)

    def with_teams(self, *teams: Team) -> Self:
        return replace(self, teams=self.teams | {team.id: team for team in teams})

    def without_teams(self, *teams: Team) -> Self:
        gone = {team.id for team in teams}
        return replace(self, teams={n: team for n, team in self.teams.items() if n not in gone})

    def logged(
        self,
        by: By | None,
        act: str,
        text: str,
        teams: Sequence[TeamId] = (),
        matches: Sequence[int] = (),
    ) -> Self:
        """No line is ever dropped for a later one, so a director whose lines are used up stops."""
        used_up = sum(line.by == by for line in self.log) >= LOG_LINES
        if used_up and act not in ("cancel", "finish"):
            if by:
                raise Refusal("log_full", f"A tournament's log holds {LOG_LINES} of your acts.")
            return self
        line = LogLine(self.changed_at, by, act, text, tuple(teams), tuple(matches))
        return replace(self, log=(*self.log, line))

    def check_state(self, *states: State) -> None:
        if self.state not in states:
            raise Refusal("out_of_turn", f"This tournament {_STATES[self.state]}.")

    def _key(self, purpose: str) -> str:
        return hmac.digest(self.secret.encode(), purpose.encode(), "sha256")[:10].hex()


_STATES = {
    "signup": "has not started",
    "running": "has started",
    "finished": "is over",
    "cancelled": "was cancelled",
}


def is_key(given: str, key: str) -> bool:
    return hmac.compare_digest(given.encode(), key.encode())


def literal(text: str) -> str:
    """For a line of the log."""
    return text.replace("{", "{{").replace("}", "}}")


def no_tournament() -> Refusal:
    return Refusal("no_tournament", "There is no such tournament, or the link is not whole.")
