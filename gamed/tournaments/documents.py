"""The JSON of the tournaments' routes. Times are ISO 8601 in UTC, and rounds count from 1."""

from dataclasses import dataclass
from typing import Literal

State = Literal["signup", "running", "finished", "cancelled"]
Status = Literal["unadmitted", "entered", "playing", "absent", "withdrawn", "removed"]
MatchStage = Literal["paired", "countdown", "waiting", "playing"]


@dataclass(frozen=True)
class Head:
    """A row of `/api/tournaments`. `teams` counts those who came alone as the teams they make."""

    id: int
    name: str
    game: str
    format: str
    state: State
    team_size: int
    teams: int
    starts: str | None  # When it is to start, or did.
    ended: str | None


@dataclass(frozen=True)
class Settings:
    """As `CreateTournament` gave them, with `most_teams` filled in."""

    options: dict[str, str]
    team_size: int
    substitutes: int
    listed: bool
    by_hand: bool
    admit: bool
    best_of: int
    rounds: int
    third_place: bool
    arena_seconds: int
    break_seconds: int
    countdown_seconds: int
    wait_seconds: int
    fill_to: int
    most_teams: int
    screen_delay_seconds: int


@dataclass(frozen=True)
class Place:
    """A player in a team, or while it is not `taken`, a name from the director's list."""

    id: int
    name: str
    taken: bool
    substitute: bool


@dataclass(frozen=True)
class Team:
    """
    Someone who came `alone` is shown under their own name, until they are put in a team. `ready`
    says that it would play if the tournament started now. One that was left out is `absent`.
    """

    id: int
    name: str
    seed: int | None
    status: Status
    checked_in: bool
    ready: bool
    bots: bool
    alone: bool
    members: list[Place]  # The first who is `taken` is its captain.


@dataclass(frozen=True)
class Standing:
    """Before the start, the standings are the entries in the order of their seeding."""

    rank: int
    name: str
    points: float
    team: int
    wins: int
    draws: int
    losses: int
    tiebreaks: list[float]  # As `Tournament.tiebreaks` names them.


@dataclass(frozen=True)
class Game:
    """A finished match. Its replay is `/replay/MATCH?key=WATCH_KEY`."""

    match: int
    scores: list[int]
    winner_id: int | None


@dataclass(frozen=True)
class Pairing:
    """
    Two teams, or one with a bye. `by` is None until it is decided. With no `winner` it is then a
    draw, or by `forfeit` a loss for both.
    """

    teams: list[str]
    matches: list[int]
    winner: str | None
    team_ids: list[int]
    winner_id: int | None
    by: Literal["games", "score", "seed", "bye", "forfeit", "correction"] | None
    games: list[Game]


@dataclass(frozen=True)
class Slot:
    """A box of a knockout's bracket. The winners of slots 2n and 2n + 1 meet in the next slot n."""

    team_ids: list[int | None]  # Upper and lower. None is nobody, or nobody yet.
    pairing: int | None  # Its index in that round of `rounds`, once it is paired.
    third_place: bool


@dataclass(frozen=True)
class LogLine:
    """`text` is a whole sentence. `matches` are those that a replay has set aside."""

    at: str
    by: Literal["director", "operator", "moderator"] | None
    act: str
    text: str
    matches: list[int]


@dataclass(frozen=True)
class Tournament:
    """
    `/api/tournaments/ID?key=KEY`. Either of its keys gives this document, which never holds the key
    for signing up. `watch_key` also opens its rooms and replays, and is empty if it is listed.
    """

    id: int
    version: int
    name: str
    game: str
    format: str
    state: State
    paused: bool
    director: str | None
    starts: str | None
    ended: str | None
    check_in: bool  # Whether it has opened. If it never does, every admitted team plays.
    check_in_opens: str | None
    takes_entries: bool
    awaits_director: bool  # The next round is for the director to start.
    watch_key: str
    chat: str  # The channel for `FollowChat`. Empty for the watch key, and an hour after the end.
    settings: Settings
    teams: list[Team]  # In the order of their seeding.
    tiebreaks: list[str]
    standings: list[Standing]
    round_count: int | None  # None in an arena, where each batch of pairings is a round.
    rounds: list[list[Pairing]]
    bracket: list[list[Slot]] | None  # In a knockout. Before the start, it is as it would be.
    podium: list[int]  # Up to three teams' ids, once it is finished.
    log: list[LogLine]  # Oldest first.


@dataclass(frozen=True)
class LiveMatch:
    """
    An undecided pairing. It is `paired` until its `countdown` begins, and `waiting` for a team
    that has not come. `seconds` are left of either of those, or have passed while it is `playing`.
    """

    round: int
    team_ids: list[int]
    stage: MatchStage
    seconds: float
    room: int | None
    scores: list[int] | None
    liveliness: float  # How much its score has changed of late.


@dataclass(frozen=True)
class Live:
    """
    `/api/tournaments/ID/live?key=KEY`, which is made about once a second. Poll this, and fetch the
    `Tournament` when `version` has changed.
    """

    version: int
    state: State
    delay: str  # Why no match can begin just now, or empty.
    next_round_seconds: float | None
    arena_seconds: float | None  # How long it still pairs.
    matches: list[LiveMatch]


@dataclass(frozen=True)
class ListedTeam:
    """A row of the answer to `POST /api/tournaments/ID/teams`. Someone alone has no `name`."""

    row: int
    name: str | None
    members: list[str]
    substitutes: list[str]


@dataclass(frozen=True)
class Win:
    """
    A row of `tournament_wins` in `/api/players/NAME`. `tournament` is None if it was not listed or
    is no longer kept, and `team` if they played under their own name.
    """

    tournament: int | None
    name: str
    game: str
    format: str
    team: str | None
    teams: int
    bot_teams: int
    ended: str
