"""
The core's messages for tournaments. What everyone may see of one is read over HTTP.

A command that changes one is answered by `TournamentSaved` once that is stored, or by `Refused`.
"""

from enum import StrEnum

from protocols.lobby import Option
from protocols.schema import U8, U16, U32
from protocols.vocabulary import Command, Event, Part

NOTICE = "tournament"  # The reason of a `Notice` that only repeats a `TournamentEntry`.


class CreateTournament(Command, type=0x0801):
    """
    Create a tournament, and direct it. You need a password. `format` is `knockout`, `round-robin`,
    `swiss` or `arena`. `starts_at` is in seconds since 1970, or 0 to start it by hand. One that is
    not `listed` is reached by its link. With `by_hand` you start each round, and with `admit` you
    admit each entry. `bots` teams of bots are entered now, and at the start more fill the field to
    `fill_to` teams. `rounds` is a Swiss event's number, or the most that a team plays in an arena.
    It and `most_teams` may be 0, for the default. A round is paired `break_seconds` after the last,
    and begins `countdown_seconds` later. A team that has not come `wait_seconds` after that loses.
    """

    name: str
    game: str
    options: list[Option]
    format: str
    team_size: U8 = 1
    substitutes: U8 = 1
    starts_at: U32 = 0
    listed: bool = True
    by_hand: bool = False
    admit: bool = False
    best_of: U8 = 1
    rounds: U8 = 0
    third_place: bool = False
    arena_seconds: U32 = 1800
    break_seconds: U16 = 20
    countdown_seconds: U16 = 10
    wait_seconds: U16 = 120
    bots: U16 = 0
    fill_to: U16 = 0
    most_teams: U16 = 0
    screen_delay_seconds: U16 = 0


class SignUp(Command, type=0x0802):
    """
    Enter a new team of that name, with you as its captain. With no name you come alone, and are put
    in a team at the start, or play under your own name if a team is one player. `key` is that of
    the tournament's link. A Swiss event and an arena take entries after the start too.
    """

    tournament: U32
    key: str = ""
    team_name: str = ""


class JoinEntry(Command, type=0x0803):
    """Join the team whose link has that `team_key`: as a member, or if it is full a substitute."""

    tournament: U32
    team_key: str


class TakePlace(Command, type=0x0804):
    """Take up a place that the director's list has kept, by its `id`, and so check in."""

    tournament: U32
    key: str
    place: U32


class CheckIn(Command, type=0x0805):
    """
    Say that your team is here, once the check-in is open. Entering while it is open says so too. In
    a Swiss event or an arena it also brings back a team that came late or has withdrawn.
    """

    tournament: U32


class Withdraw(Command, type=0x0806):
    """Leave your team, which withdraws with its last player. Its captain may withdraw it whole."""

    tournament: U32
    whole_team: bool = False


class TournamentAct(StrEnum):
    """What a director does to a whole tournament. A pause lets the matches under way finish."""

    OPEN_CHECK_IN = "open_check_in"
    SEED_BY_RATING = "seed_by_rating"
    SHUFFLE = "shuffle"
    START = "start"
    NEXT_ROUND = "next_round"
    PAUSE = "pause"
    RESUME = "resume"
    CANCEL = "cancel"


class DirectTournament(Command, type=0x0807):
    """For its director, as are the commands that follow. Each makes a line in the public log."""

    tournament: U32
    act: TournamentAct


class TeamAct(StrEnum):
    """What a director does to a team. One that is removed after the start forfeits."""

    ADMIT = "admit"
    CHECK_IN = "check_in"
    REMOVE = "remove"


class DirectTeams(Command, type=0x0808):
    """Do that to each of those teams, by their ids."""

    tournament: U32
    act: TeamAct
    teams: list[U32]


class RemoveMember(Command, type=0x0809):
    """Take a player out of their team, by the `id` of their place. A listed place is free again."""

    tournament: U32
    place: U32


class SeedTeams(Command, type=0x080A):
    """Before the start: those teams are the top seeds, in that order, and the rest keep theirs."""

    tournament: U32
    teams: list[U32]


class EnterBots(Command, type=0x080B):
    """Before the start: enter that many more teams of bots."""

    tournament: U32
    teams: U16


class Reschedule(Command, type=0x080C):
    """Before the start: change `starts_at`."""

    tournament: U32
    starts_at: U32


class PairingAct(StrEnum):
    """What a director does to a pairing. Each closes the room of a match that is under way."""

    CORRECT = "correct"
    FORFEIT = "forfeit"
    REPLAY = "replay"


class DirectPairing(Command, type=0x080D):
    """
    Rule on the pairing of the `teams` with those two ids in that `round`, counted from 1. To
    `correct` it, `team` is the winner, or 0 for a draw. For a `forfeit`, `team` is the one that
    loses, or 0 for both. A `replay` plays it again from its first game. It can be done for an hour
    after the tournament's end.
    """

    tournament: U32
    round: U16
    teams: list[U32]
    act: PairingAct
    team: U32 = 0


class TournamentSaved(Event, type=0x0801):
    """
    Your `command`, by its type, is stored, and HTTP shows it. Any `TournamentEntry` that it changed
    for you has been sent.
    """

    tournament: U32
    command: U16


class EntryStage(StrEnum):
    """Where a player stands in a tournament. `none` is for one who is in no team."""

    NONE = "none"
    UNADMITTED = "unadmitted"
    ENTERED = "entered"
    CHECK_IN_DUE = "check_in_due"
    CHECKED_IN = "checked_in"
    RESTING = "resting"
    PAIRED = "paired"
    COUNTDOWN = "countdown"
    WAITING = "waiting"
    PLAYING = "playing"
    OUT = "out"
    OVER = "over"


class TournamentEntry(Event, type=0x0802):
    """
    Your part in a tournament that you direct or have entered. It comes after a login and at each
    change, wherever you are, and replaces the last one for that `tournament`. With the stage `none`
    and no `director`, you have no part any more. `detail` says the stage in a sentence, and a
    `Notice` with the reason `tournament` repeats it when it is news.

    The page is `/tournament/ID?key=KEY`, and your team's link adds `&team=TEAM_KEY`. `key` is empty
    for a listed tournament. `team` and `place` are ids, or 0. From `paired` to `playing` you have a
    `rival` in that `round`. After a `countdown` of `seconds` you are taken to your match, unless
    you are in a rated one. While `waiting`, a team has not come, and forfeits in `seconds`. While
    `playing`, a member who was not taken there can `Join` that `room`, with no key.
    """

    tournament: U32
    name: str
    game: str
    key: str
    director: bool
    stage: EntryStage = EntryStage.NONE
    detail: str = ""
    team: U32 = 0
    team_name: str = ""
    team_key: str = ""
    place: U32 = 0
    captain: bool = False
    round: U16 = 0
    rival: str = ""
    seconds: U16 = 0
    room: U32 = 0


class BrowseTournaments(Command, type=0x080E):
    """Ask for `Tournaments`. This and `LookAtTournament` are for a client that has no HTTP."""


class TournamentHead(Part):
    """`state` is `signup`, `running`, `finished` or `cancelled`. `starts_at` may be 0."""

    id: U32
    name: str
    game: str
    format: str
    state: str
    team_size: U8
    teams: U16
    starts_at: U32


class Tournaments(Event, type=0x0803):
    """Up to 50 of the listed tournaments: the open ones, and then those that have ended."""

    tournaments: list[TournamentHead]


class LookAtTournament(Command, type=0x080F):
    """Ask for its `TournamentSheet`, as the `team` with that id sees it, if any."""

    tournament: U32
    key: str = ""
    team: U32 = 0
    sought: str = ""


class TeamStanding(Part):
    """A row of the standings. A win is two `half_points`."""

    rank: U16
    team: U32
    name: str
    half_points: U16


class FreePlace(Part):
    """A place that the director's list keeps for `name`. Someone alone has no `team_name`."""

    id: U32
    name: str
    team_name: str


class TournamentSheet(Event, type=0x0804):
    """
    A tournament in brief. It has the top 50 `standings` and the asking team's, whose `last_result`
    is a sentence, or empty. `places` are the first 50 that have what was `sought` in either name.
    `round` is the latest to be paired, of `rounds`. An arena has 0 of both.
    """

    head: TournamentHead
    takes_entries: bool
    paused: bool
    round: U16
    rounds: U16
    standings: list[TeamStanding]
    last_result: str
    places: list[FreePlace]
