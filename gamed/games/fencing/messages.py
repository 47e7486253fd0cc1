"""Fencing's messages. A square is `y * width + x`, and a team is its place in `Board.teams`."""

from gamed.games.fencing.rules.puzzle import Span
from gamed.games.fencing.rules.terms import Ending, Level, Phase, Win
from protocols.schema import U8, U16, U32
from protocols.vocabulary import Command, Event, Part, Vocabulary


class Write(Command, type=0x8001):
    """
    Put text in a square, or rub it out with none. With autocheck, and after the match, it is
    checked at once; else it is your team's note. The answer is `Update`.
    """

    square: U16
    text: str


class Check(Command, type=0x8002):
    """Check your team's note in a square. The answer is `Update`."""

    square: U16


class Reveal(Command, type=0x8003):
    """Spend a token to claim a square. After the match it is free. The answer is `Update`."""

    square: U16


class Point(Command, type=0x8004):
    """Show your team-mates where your cursor is. There is no answer."""

    square: U16
    down: bool


class Choose(Command, type=0x8005):
    """Change team, while the room is gathering. The answer is `Board`."""

    team: U8


class Start(Command, type=0x8006):
    """
    The host starts a match, while gathering or after the last one. Bots fill the teams that are
    empty. The answer is `Board`, which `Waiting` may precede.
    """


class Regroup(Command, type=0x8007):
    """
    After a match, the host takes the room back to gathering. The answer is `Board`, which
    `Waiting` may precede.
    """


class Agree(Command, type=0x8008):
    """After `Waiting`: the host need not wait for you."""


class Rules(Part):
    """The room's options. `goal` is the number of entries that wins at once, or 0."""

    win: Win
    goal: U16
    autocheck: bool
    seconds: U32
    cooldown_seconds: U16
    tokens: U8
    token_seconds: U16
    stuck_seconds: U16
    team_players: U8
    level: Level


class Label(Part):
    """The number that is printed in a square."""

    square: U16
    number: U16


class Grid(Part):
    """What everyone may know of the puzzle. A bar is on the right or bottom edge of its square."""

    title: str
    author: str
    copyright: str
    width: U8
    height: U8
    entries: U16
    blocks: list[U16]
    voids: list[U16]
    circles: list[U16]
    right_bars: list[U16]
    bottom_bars: list[U16]
    labels: list[Label]


class Team(Part):
    """
    Blue, red, green and gold start bottom left, top right, top left and bottom right. `token_ms`
    is the wait for the next token, or 0.
    """

    entries: U16
    squares: U16
    tokens: U8
    token_ms: U32


class Member(Part):
    """Someone on a team. `id` lasts for the match; `seat` is 0 once they have left."""

    id: U32
    seat: U32
    team: U8
    name: str
    bot: bool
    squares: U16
    misses: U16


class Claim(Part):
    """A square that is taken for good. One that was filled after the match has team 255."""

    square: U16
    team: U8


class Letter(Part):
    """
    The answer in a claimed square that you can see. In a tournament it is a bullet, U+2022, until
    your team has earned it.
    """

    square: U16
    text: str


class Clue(Part):
    """An entry that is unlocked for you: `length` squares from `start`, but for any voids."""

    number: U16
    down: bool
    start: U16
    length: U8
    text: list[Span]


class Mark(Part):
    """
    Your team's note or `wrong` answer in an unclaimed square, and how long the square is still
    cooling. With no text, it was rubbed out. A claim ends it.
    """

    square: U16
    text: str
    wrong: bool
    cooling_ms: U32


class Result(Part):
    """`winner` is 255 for a draw."""

    winner: U8
    ending: Ending


class Board(Event, type=0x8001):
    """
    The whole view, sent again at each change of phase, and at every change while gathering.
    `host` is the seat that may start a match, or 0. `chosen` names the next puzzle, if it is
    settled. `clock_ms` is what is left of the countdown or the match. `grid` comes with the
    countdown; the puzzle's `notes` and your `clues` come when it ends.
    """

    phase: Phase
    host: U32
    rules: Rules
    chosen: str
    warning: str
    clock_ms: U32
    teams: list[Team]
    members: list[Member]
    grid: Grid | None
    notes: str
    clues: list[Clue]
    claims: list[Claim]
    letters: list[Letter]
    marks: list[Mark]
    result: Result | None


class Update(Event, type=0x8002):
    """
    What changed, for you; `teams` is always whole. `mover` is the seat whose `Write`, `Check` or
    `Reveal` this answers, or 0. Each of your moves gets one `Update` or one `Refused`, in order.
    Clues with no mover were given because your team was fenced in.
    """

    mover: U32
    host: U32
    clock_ms: U32
    teams: list[Team]
    members: list[Member]
    clues: list[Clue]
    claims: list[Claim]
    letters: list[Letter]
    marks: list[Mark]


class Pointed(Event, type=0x8003):
    """A team-mate's cursor has moved. After the match everyone is a team-mate."""

    seat: U32
    square: U16
    down: bool


class Waiting(Event, type=0x8004):
    """
    The host wants to move on, and those seats are still finishing the grid. It comes each second
    until a `Board` does. With no seats, the wish has lapsed.
    """

    seats: list[U32]


class Time(Part):
    """How long someone took over the daily puzzle."""

    rank: U32
    name: str
    ms: U32


class Times(Event, type=0x8005):
    """
    The daily puzzle's board. It follows your first `Board` in a daily room, and your finish. `day`
    is a UTC date such as 2027-01-31, and `tried` says that you have had your try.
    """

    day: str
    tried: bool
    solvers: U32
    best: list[Time]
    own: Time | None


class Reach(Part):
    """An entry that a team unlocked during the match."""

    team: U8
    start: U16
    down: bool


class Miss(Part):
    """A team's latest wrong answer in a square."""

    team: U8
    square: U16
    text: str


class Hindsight(Event, type=0x8006):
    """Only in a replay: more of each team's reach and misses or, if `whole`, all of them so far."""

    whole: bool
    reach: list[Reach]
    misses: list[Miss]


VOCABULARY = Vocabulary(globals())
