"""The parts of a game that live in a room. Games import them from `gamed.game`."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from random import Random
from typing import Any

from gamed.host import Json
from gamed.table import Seat
from protocols.messages import Roster
from protocols.refusal import Refusal
from protocols.vocabulary import Command, Event


class Logic(ABC):
    """
    One room's game. It acts through its `Table`, and keeps nothing that `dump` leaves out.

    `join`, `command` and `upload` may raise `Refusal`, having changed nothing. Any other
    exception closes the room.
    """

    name: str
    capacity: int

    @abstractmethod
    def join(self, seat: Seat, profile: Json) -> None:
        """`profile` is what `Table.save_profile` last stored for this player."""

    @abstractmethod
    def leave(self, seat: Seat) -> None:
        """The seat was given up, or its hold ran out. It is no longer at the table."""

    @abstractmethod
    def command(self, seat: Seat, command: Command) -> None: ...

    @abstractmethod
    def view(self, seat: Seat | None) -> Event:
        """
        The one projection: all that a seat, or a spectator, may see. Build it from the allowed
        fields. Joins, resumes, keyframes and the HTTP state all come from here.
        """

    @abstractmethod
    def dump(self) -> Json:
        """The whole state, for `IGame.restore`."""

    def catch_up(self, steps: Sequence[Any]) -> None:
        """After a restore: what was given to `Table.keep_step` since that dump. Send nothing."""
        raise NotImplementedError

    def bot_view(self, seat: Seat) -> object:
        """What the bot in that seat is told."""
        return self.view(seat)

    def view_extras(self, seat: Seat | None) -> Sequence[Event]:
        """The events that follow each `view`. They add to a view whose fields may not change."""
        return ()

    def replay_view(self) -> Event:
        """The view of the `REPLAY` audience, who may know secrets: they watch after the result."""
        return self.view(None)

    def replay_extras(self) -> Sequence[Event]:
        """What follows `replay_view` in each keyframe, if that cannot hold all a replay shows."""
        return self.view_extras(None)

    def forfeit(self, winner: str) -> None:
        """Everyone but that team has left a match that counts, or resigned. Record its end."""
        raise NotImplementedError

    def retire(self, team: str) -> None:
        """
        That team has resigned, and two or more play on. Take it out of play, though its seats stay.
        Without this method, nobody can resign while they have several teams against them.
        """
        raise NotImplementedError

    def score_of(self, team: str) -> int:
        """Its score so far, as the game's own scoreboard has it."""
        return 0

    def headway_of(self, team: str) -> int:
        """How well it has begun. A team that is behind cannot abort a match by leaving."""
        return self.score_of(team)

    async def upload(self, seat: Seat, name: str, content: bytes) -> None:
        """A player has sent a file."""
        raise Refusal("no_upload", "This game takes no files.")

    async def download(self, seat: Seat) -> bytes:
        """A player has asked for the room as a file."""
        raise Refusal("no_download", "This game gives no files.")

    def blueprint(self) -> Json:
        """What lasts of a built room while nobody is there, for `IGame.rebuild`."""
        raise NotImplementedError

    def said(self, seat: Seat, text: str) -> None:  # noqa: B027
        """Its player has said that to the room. Do not repeat it: blocks keep it from some."""

    def forget(self, player: int) -> bool:
        """
        That player has deleted their account. Put `DELETED` in place of any copy of their name that
        has outlasted their seat, and say whether there was one. A seat hears `name_changed`.
        """
        return False

    def deal_ended(self) -> None:  # noqa: B027
        """In a fixture: nobody is still to play its deal, so its secrets may be shown."""

    def holds_seats(self) -> bool:
        """Whether a dropped player's seat is, for now, held past `seat_hold_seconds`."""
        return False

    def bots_needed(self) -> int:
        """The fewest bots that the game can go on with, whatever the room asked for."""
        return 0

    def spare_bot(self, bots: Sequence[Seat]) -> Seat:
        """The one that gives way next."""
        return bots[-1]

    def plays_on(self) -> bool:
        """Whether a room that an operator left to bots still has a game for them."""
        return True

    def presence_changed(self, seat: Seat) -> None:  # noqa: B027
        """The seat's player has dropped (`seat.away`) or come back."""

    def name_changed(self, seat: Seat) -> None:  # noqa: B027
        """The seat's player has been renamed. A game that has copied `seat.name` does so again."""

    def tick(self) -> None:  # noqa: B027
        """One fixed step."""

    def deadline(self, name: str) -> None:  # noqa: B027
        """A time set with `Table.set_deadline` has come."""

    def team(self, seat: Seat) -> str | None:
        """Whose result and team chat the seat shares."""
        return None


class Bot(ABC):
    """A player without a socket. Its commands may be refused like anyone's."""

    def __init__(self, seat: int, random: Random) -> None:
        self.seat = seat
        self.random = random

    @abstractmethod
    def act(self, view: Any, roster: Roster) -> Iterable[Command]:
        """Called with its `Logic.bot_view` after each tick in which its room can afford it."""
