"""A room as its game sees it: seats, time, chance, an audience and things worth storing."""

from collections.abc import Awaitable, Callable, Container, Mapping
from dataclasses import dataclass, field
from random import Random
from typing import TYPE_CHECKING

from gamed.achievements import Achievement
from gamed.game import Host, Json, T
from gamed.rooms.access import show_deed
from protocols.refusal import Refusal
from protocols.vocabulary import Event
from storage.matches import ScoreRow as ScoreRow

if TYPE_CHECKING:
    from gamed.rooms.room import Room

GAME_DEADLINE = "game:"


@dataclass
class Seat:
    """Ids count up from 1, and a room never gives one out twice. A bot has no `player`."""

    id: int
    name: str
    player: int | None = None
    away: bool = False

    @property
    def bot(self) -> bool:
        return self.player is None

    def score_row(self, team: str, score: int) -> ScoreRow:
        return ScoreRow(self.player, self.name, self.bot, team, score)


@dataclass(frozen=True)
class Charter:
    """
    What is settled when a room opens. One that the lobby has arranged has the players of its two
    `sides` and the `options` for a rematch, and plays one match. Any other with no `owner` is
    standing, or an operator's. One that its owner `built` is kept while it is closed.
    """

    id: int
    bots: int = 0
    owner: int | None = None
    key: str = ""
    standing: str = ""
    sides: list[list[int]] = field(default_factory=list)
    options: dict[str, str] = field(default_factory=dict)
    built: bool = False

    @property
    def unattended(self) -> bool:
        """Whether an operator asked for bots that play with nobody there."""
        return self.bots > 0 and self.owner is None and not (self.standing or self.sides)

    def side_of(self, seat: Seat) -> int | None:
        return next((n for n, side in enumerate(self.sides) if seat.player in side), None)


class Table:
    """What is stored is queued, so that no tick waits for it."""

    def __init__(self, room: "Room") -> None:
        self.host: Host = room.runtime.host
        self.random: Random = room.random
        self.seats: Mapping[int, Seat] = room.seats
        self._room = room
        self._game = room.game.name
        self._ledger = room.runtime.ledger

    @property
    def charter(self) -> Charter:
        return self._room.charter

    @property
    def now(self) -> float:
        """Seconds on the room's clock."""
        return self._room.clock.seconds()

    @property
    def leader(self) -> int:
        """Who may start a match: the owner if they are here, or else the earliest seat, or 0."""
        here = [seat for seat in self.seats.values() if not (seat.bot or seat.away)]
        here.sort(key=lambda seat: seat.player != self.charter.owner)
        return here[0].id if here and not self.charter.sides else 0

    @property
    def draining(self) -> bool:
        """Whether no match should begin: the daemon is stopping, or could not keep a result."""
        return not self._room.runtime.admission.takes_matches

    def may_build(self, seat: Seat) -> bool:
        """When this changes, the seat is sent its view again."""
        return bool(self._room.deed and self._room.deed.lets_build(seat.player))

    def check_not_draining(self) -> None:
        self._room.runtime.admission.check_match()

    def check_can_keep(self) -> None:
        """Call it before a change that a player asks for, and that is then saved or kept."""
        self._room.runtime.admission.check_growth()
        if not self._room.cost.affords_ticks:
            raise Refusal("work_ms_per_second", "This room is too busy to be changed. Wait a bit.")

    def check_not_full(self) -> None:
        """Call it before a player's wish adds bots, or otherwise makes the room much dearer."""
        self._room.runtime.admission.check_load()

    def check_leader(self, seat: Seat) -> None:
        if seat.id != self.leader:
            raise Refusal("not_host", "Only the room's host can do that.")

    def check_sides_are_free(self) -> None:
        if self.charter.sides:
            raise Refusal("reserved", "The teams of this match are fixed.")

    def set_deadline(self, name: str, seconds: float) -> None:
        """`Logic.deadline` is called that much room time from now, unless it is set again."""
        self._room.clock.set(GAME_DEADLINE + name, seconds)

    def when_done(
        self, work: Awaitable[T], then: Callable[[T], None], refused: Callable[[Refusal], None]
    ) -> None:
        """Calls one of the two, if the room is still open. Any other failure closes the room."""
        self._room.cost.follow(self._room.follow(work, then, refused))

    def settle(self) -> None:
        """
        Call it when `bots_needed` or `plays_on` has changed, but not from `join` or `leave`. It
        follows `record_match` by itself.
        """
        self._room.settle()

    def release_away_seats(self) -> None:
        """Ends the holds of those who have dropped. Follow it with `settle`."""
        for seat in self._room.people:
            if seat.away and not self.charter.sides:
                self._room.unseat(seat)

    def send(self, event: Event, seats: Container[int] | None = None) -> None:
        """To those seats (among which may be `SPECTATOR` and `REPLAY`), or to everyone."""
        self._room.audience.send(event, seats)

    def send_frame(self, frame: Event | bytes) -> None:
        """
        To everyone, as a change to their view. Whoever misses one gets the view instead. A game
        that has a quicker way to encode it may give the bytes.
        """
        self._room.audience.send_frame(frame)

    def keep(self) -> None:
        """The state has changed. It is dumped within 0.1 s, or if that is dear within 1.5 s."""
        self._ledger.checkpoints.keep(self._room)

    def keep_step(self, step: object) -> None:
        """The same for a small change, given as JSON. A restore hands it to `Logic.catch_up`."""
        self._ledger.checkpoints.keep_steps(self._room, step)

    def keep_blueprint(self) -> None:
        """A built room has changed in a way that should last."""
        if not self._room.closed:
            self.keep()
            self._ledger.blueprints.keep(self._room)

    def renamed(self) -> None:
        """`Logic.name` has changed."""
        if not self._room.closed:
            self._room.runtime.changed(self._room)
            show_deed(self._room, list(self._room.audience))

    def save_profile(self, seat: Seat, profile: Json) -> None:
        if seat.player is not None:
            self._ledger.save_profile(seat.player, self._game, profile)

    def counters(self) -> Awaitable[dict[str, int]]:
        """What `set_counter` has stored for this standing room, in any run."""
        return self._ledger.counters(self.charter.id)

    def set_counter(self, name: str, value: int) -> None:
        if self.charter.standing:
            self._ledger.set_counter(self.charter.id, name, value)

    def advance(self, seat: Seat, achievement: Achievement) -> None:
        if seat.player is not None:
            self._ledger.advance(seat.player, self._game, achievement)

    def begin_match(self, unrated: str = "") -> None:
        """
        Starts the recording, and settles the stakes for those now seated. `unrated` is a sentence,
        if the game has a reason of its own.
        """
        self._room.match.begin(unrated)

    def call_off_match(self) -> None:
        """There will be no result."""
        self._room.match.call_off()

    def record_match(
        self, scores: list[ScoreRow], winner: str | None = None, log: str | None = None
    ) -> None:
        """
        It ends the recording, so send the result first. `winner` is a team. `log` is the game's
        own account, which is stored and never served.
        """
        self._room.match.finish(scores, winner, log)
