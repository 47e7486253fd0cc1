"""A room as its game sees it: seats, time, chance, an audience and things worth storing."""

from abc import ABC, abstractmethod
from collections.abc import Awaitable, Callable, Iterable, Mapping
from dataclasses import dataclass, field
from random import Random

from gamed.achievements import Achievement
from gamed.host import Host, Json, T
from protocols.inputs import Inputs
from protocols.refusal import Refusal
from protocols.vocabulary import Event
from storage.boards import Place as Place
from storage.boards import Ranking as Ranking
from storage.matches import Headline as Headline
from storage.matches import ScoreRow as ScoreRow
from storage.players import DELETED as DELETED


@dataclass
class Seat:
    """
    A place in a room, for a player or a bot. Ids count up from 1, and a room never gives one out
    twice. A bot has no `player`. In a fixture it has a `side`, which `Charter.side_of` gives, and
    so it has in any arranged room of a game that may have more than two sides.
    """

    id: int
    name: str
    player: int | None = None
    away: bool = False
    side: int | None = None

    @property
    def bot(self) -> bool:
        return self.player is None

    def score_row(self, team: str, score: int) -> ScoreRow:
        return ScoreRow(self.player, self.name, self.bot, team, score)


@dataclass(frozen=True)
class Side:
    """
    One side of a fixture. Any of its `players` may sit, up to `size` at a time, and bots fill the
    other seats. With no players, it is a team of bots.
    """

    name: str
    players: list[int]
    size: int


@dataclass(frozen=True)
class Fixture:
    """
    One match of a tournament, between two `sides`. Its `id` means nothing to the room. With
    `delay_seconds` it takes no spectators, and its replay opens that long after its end.
    """

    id: str
    sides: list[Side]
    delay_seconds: int = 0


@dataclass(frozen=True)
class Charter:
    """
    What is settled when a room opens. One that the lobby has arranged has the players of all its
    `sides` and the `options` for a rematch, and plays one match. A side of bots is an empty list.
    Any other room with no `owner` is standing, or an operator's. One that its owner `built` is kept
    while it is closed.

    A tournament's room is an arranged one with a `fixture`, and the id of its round's `deal`.
    """

    id: int
    bots: int = 0
    owner: int | None = None
    key: str = ""
    standing: str = ""
    sides: list[list[int]] = field(default_factory=list)
    options: dict[str, str] = field(default_factory=dict)
    built: bool = False
    fixture: Fixture | None = None
    deal: str = ""

    @property
    def unattended(self) -> bool:
        """Whether an operator asked for bots that play with nobody there."""
        return self.bots > 0 and self.owner is None and not (self.standing or self.sides)

    @property
    def usual_rules(self) -> bool:
        """Whether the lobby arranged it with no options, so that nobody has chosen its rules."""
        return bool(self.sides) and not self.options

    def side_of(self, seat: Seat) -> int | None:
        return seat.side if seat.player is None else self.side_of_player(seat.player)

    def side_of_player(self, player: int) -> int | None:
        return next((n for n, side in enumerate(self.sides) if player in side), None)


class Table(ABC):
    """All that a game's `Logic` can do. What it stores is queued, so that no tick waits."""

    host: Host
    random: Random
    seats: Mapping[int, Seat]
    deal: Json  # During `IGame.create` of a fixture, what `IGame.deal` gave. Do not change it.

    @property
    @abstractmethod
    def charter(self) -> Charter:
        """What was settled when the room opened."""

    @property
    @abstractmethod
    def now(self) -> float:
        """Seconds on the room's clock."""

    @property
    def leader(self) -> int:
        """Who may start a match: the owner if they are here, or else the earliest seat, or 0."""
        charter, earliest = self.charter, 0
        for seat in () if charter.sides else self.seats.values():
            if seat.player is not None and not seat.away:
                if seat.player == charter.owner:
                    return seat.id
                earliest = earliest or seat.id
        return earliest

    @property
    @abstractmethod
    def draining(self) -> bool:
        """Whether no match should begin: the daemon is stopping, or could not keep a result."""

    @property
    @abstractmethod
    def aborted(self) -> bool:
        """Whether the match is aborted, if it ends now. Such a match should earn nobody a prize."""

    @abstractmethod
    def inputs(self, seat: Seat) -> Inputs:
        """
        Where the payloads of that seat's `IGame.input` wait. It is the same for as long as the seat
        lasts. Take them at each tick; they are in no order with the seat's other commands.
        """

    @abstractmethod
    def may_build(self, seat: Seat) -> bool:
        """When this changes, the seat is sent its view again."""

    @abstractmethod
    def check_not_draining(self) -> None:
        """Raises `Refusal` while `draining`."""

    @abstractmethod
    def check_can_keep(self) -> None:
        """Call it before a change that a player asks for, and that is then saved or kept."""

    @abstractmethod
    def check_not_muted(self, seat: Seat) -> None:
        """Call it before taking words from a player that others will read. Chat is seen to."""

    @abstractmethod
    def check_not_full(self) -> None:
        """Call it before a player's wish adds bots, or otherwise makes the room much dearer."""

    def check_leader(self, seat: Seat) -> None:
        if seat.id != self.leader:
            raise Refusal("not_host", "Only the room's host can do that.")

    def check_sides_are_free(self) -> None:
        if self.charter.sides:
            raise Refusal("reserved", "The teams of this match are fixed.")

    @abstractmethod
    def set_deadline(self, name: str, seconds: float) -> None:
        """`Logic.deadline` is called that much room time from now, unless it is set again."""

    @abstractmethod
    def when_done(
        self, work: Awaitable[T], then: Callable[[T], None], refused: Callable[[Refusal], None]
    ) -> None:
        """Calls one of the two, if the room is still open. Any other failure closes the room."""

    @abstractmethod
    def settle(self) -> None:
        """
        Call it when `bots_needed` or `plays_on` has changed, but not from `join` or `leave`. It
        follows `record_match` by itself.
        """

    @abstractmethod
    def release_away_seats(self) -> None:
        """Ends the holds of those who have dropped. Follow it with `settle`."""

    @abstractmethod
    def send(self, event: Event, seats: Iterable[Seat | int] | None = None) -> None:
        """To everyone, or to those seats or their ids. `SPECTATOR` and `REPLAY` are ids too."""

    @abstractmethod
    def send_frame(self, frame: Event | bytes) -> None:
        """
        To everyone, as a change to their view. Whoever misses one gets the view instead. A game
        that has a quicker way to encode it may give the bytes.
        """

    @abstractmethod
    def send_frames(
        self, frame_of: Callable[[Seat | None], Event], replay: Event | None = None
    ) -> None:
        """
        The same for a game with secrets. Each seat gets its own frame, and spectators that of
        `None`. The recording gets `replay`, or else theirs. `frame_of` must change nothing.
        """

    @abstractmethod
    def keep(self) -> None:
        """The state has changed. It is dumped within 0.1 s, or if that is dear within 1.5 s."""

    @abstractmethod
    def keep_step(self, step: object) -> None:
        """
        The same for a small change: JSON or dataclasses, which must not change afterwards.
        A restore hands it to `Logic.catch_up`, as JSON.
        """

    @abstractmethod
    def keep_blueprint(self) -> None:
        """A built room has changed in a way that should last."""

    @abstractmethod
    def renamed(self) -> None:
        """`Logic.name` has changed."""

    @abstractmethod
    def save_profile(self, seat: Seat, profile: Json) -> None:
        """Stores what `Logic.join` will be given for that player from now on."""

    @abstractmethod
    def counters(self) -> Awaitable[dict[str, int]]:
        """What `set_counter` has stored for this standing room, in any run."""

    @abstractmethod
    def set_counter(self, name: str, value: int) -> None:
        """Stores a number for a standing room. Any other room keeps none."""

    @abstractmethod
    def post(self, board: str, seat: Seat, value: int) -> Awaitable[None]:
        """
        Enters that player on one of the game's boards, for 30 days, and answers once it is stored.
        Their first entry stands, and the least value is the best.
        """

    @abstractmethod
    def ranking(self, board: str, seat: Seat) -> Awaitable[Ranking]:
        """The top of a board, and that player's place on it. It may raise `Refusal`."""

    @abstractmethod
    def advance(self, seat: Seat, achievement: Achievement) -> None:
        """Adds one to that player's progress."""

    @abstractmethod
    def begin_match(self, unrated: str = "") -> None:
        """
        Starts the recording, and settles the stakes for those now seated. `unrated` is a sentence,
        if the game has a reason of its own.
        """

    @abstractmethod
    def knock_out(self, scores: list[ScoreRow]) -> None:
        """
        The teams of those rows are out of play, and may leave at no cost. A rated match keeps the
        rows, for anyone whom `record_match` is not given.
        """

    @abstractmethod
    def call_off_match(self) -> None:
        """There will be no result."""

    @abstractmethod
    def record_match(
        self,
        scores: list[ScoreRow],
        winner: str | None = None,
        log: str | None = None,
        seal: str = "",
        headline: Headline | None = None,
    ) -> None:
        """
        It ends the recording, so send the result first. `winner` is a team. `log` is the game's
        own account, which is stored and never served. With a `seal`, the replay is served only when
        `IGame.check_unsealed` allows. The `headline` is shown in profiles and over the replay.
        """
