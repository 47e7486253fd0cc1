"""A table in memory: the daemon's own room, on a fake clock and with seeded chance."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from types import MappingProxyType
from typing import Any

from pydantic_core import to_jsonable_python

from gamed.game import IGame
from gamed.rooms import snapshot
from gamed.rooms.games import made_up
from gamed.table import Charter, Seat
from gamed.testing.inbox import decoded
from gamed.testing.player import Player
from gamed.testing.room import StagedRoom
from gamed.testing.stage import Stage
from protocols import recording
from protocols.refusal import Refusal
from protocols.vocabulary import FIRST_GAME_TYPE, Event, type_of
from storage.matches import Match

EMPTY: Mapping[str, object] = MappingProxyType({})


@dataclass(frozen=True)
class Setup:
    """The arguments of `open_table`."""

    game: IGame
    seed: int
    options: Mapping[str, object]
    settings: Mapping[str, object]
    data: Path | None
    bots: int = 0
    owner: str = ""
    sides: Sequence[Sequence[str]] = ()


class MemoryTable:
    """
    One room of a game, for a test. `players` has everyone who has come, by name. An exception in
    the game is raised by the call that led to it, and closes the room.
    """

    def __init__(self, setup: Setup, kind: type[StagedRoom] = StagedRoom) -> None:
        self.players: dict[str, Player] = {}
        self.stage = Stage(setup.game, setup.settings, setup.data)
        self._keeps_bots = False
        values = {name: str(to_jsonable_python(value)) for name, value in setup.options.items()}
        self.stage.open(kind, self._charter(setup, values), values, setup.seed)
        if setup.sides:
            self._seat_together(list(self.players.values()))

    @property
    def logic(self) -> Any:
        """The game's `Logic`. A restart replaces it."""
        return self.stage.room.logic

    @property
    def seats(self) -> list[Seat]:
        return list(self.stage.room.seats.values())

    @property
    def now(self) -> float:
        """Seconds on the room's clock, which stands still while the room is empty."""
        return self.stage.room.clock.seconds()

    @property
    def data(self) -> Path:
        """The game's `host.data`."""
        return self.stage.runtime.host.data

    @property
    def playing(self) -> bool:
        """Whether a match has begun, and has not ended."""
        return self.stage.room.match.terms is not None

    @property
    def result(self) -> Match | None:
        """The latest that the game has recorded."""
        return next(reversed(self.stage.store.results), None)

    @property
    def replay(self) -> list[Event]:
        """The game's events in the recording of that result."""
        file = self.stage.store.recording
        assert file, "No match has been recorded."
        payloads = (entry.payload for entry in recording.read(file))
        vocabulary = self.stage.runtime.game.vocabulary
        return [decoded(vocabulary, one) for one in payloads if type_of(one) >= FIRST_GAME_TYPE]

    def sit(self, name: str) -> Player:
        """The same name is the same person, with the same profile."""
        room, player = self.stage.room, self._player(name)
        asked = room.charter
        if self._keeps_bots and not room.seat_of(player.id):
            self._ask_for(min(len(room.seats) + 1, room.logic.capacity))
        try:
            self.stage.wait_for(player.arrive())
        except Refusal:
            self._ask_for(asked.bots)
            raise
        return player

    def sit_bot(self) -> Seat:
        """Adds a bot, which gives way to a person only if the room is full."""
        room = self.stage.room
        if not room.audience:
            self.watch()  # Bots play for somebody.
        if (taken := len(room.seats)) >= room.logic.capacity:
            raise Refusal("room_full", f"All {room.logic.capacity} seats are taken.")
        self._keeps_bots = True
        self._ask_for(taken + 1)
        self.stage.put_on(room)
        if len(room.seats) == taken:
            self._ask_for(taken)
            raise Refusal("no_bot", "The game's `join` has refused the bot.")
        return room.bot_seats[-1]

    def watch(self, name: str = "") -> Player:
        """Adds a spectator."""
        player = self._player(name or f"Spectator {len(self.players) + 1}")
        self.stage.wait_for(player.arrive(spectate=True))
        return player

    def advance(self, seconds: float) -> None:
        """Lets that much time pass, with its ticks, deadlines and bots' moves."""
        self.stage.advance(seconds)

    def tick(self, count: int = 1) -> None:
        """Lets the time of that many ticks pass."""
        period = self.stage.runtime.game.tick_seconds
        assert period, "The game has no `tick_seconds`."
        self.advance(count * period)

    def play_out(self, seconds: float = 3600) -> Match:
        """Lets time pass until the game records a result, which must be within `seconds`."""
        earlier, clock = self.result, self.stage.clock
        end = clock.seconds() + seconds
        while (result := self.result) is None or result is earlier:
            assert clock.seconds() < end, f"The game recorded no result within {seconds:g} s."
            self.advance(self.stage.runtime.game.tick_seconds or 1)
        return result

    def restart(self) -> None:
        """
        Kills the server just after a checkpoint, and starts it again. All who were there come back,
        and no time passes in the room.
        """
        stage, present = self.stage, [one for one in self.players.values() if one.present]
        room = stage.read_back(snapshot.restore)
        stage.room.let_go()
        if not room.match.terms:
            room.match.result = self.result
        stage.put_on(room)
        for player in present:
            seated = room.seat_of(player.id) is not None
            stage.wait_for(player.arrive(spectate=not seated, resuming=seated))
        while room.restore_wait:
            stage.advance(stage.clock.next_timer - stage.clock.seconds())

    def _player(self, name: str) -> Player:
        if name not in self.players:
            self.players[name] = Player(self.stage, len(self.players) + 1, name)
        return self.players[name]

    def _charter(self, setup: Setup, values: dict[str, str]) -> Charter:
        if not setup.sides:
            return Charter(1, setup.bots, self._player(setup.owner).id if setup.owner else None)
        teams = setup.game.teams
        assert teams, "Only a game with `teams` has matches between sides."
        if setup.bots or setup.owner:
            raise TypeError("With `sides`, give neither `bots` nor `owner`.")
        people = [[self._player(name).id for name in side] for side in setup.sides]
        sides, bots = made_up(teams, people)
        return Charter(1, bots, sides=sides, options=values)

    def _seat_together(self, players: list[Player]) -> None:
        """As the lobby does, so that no bot comes between them."""
        self.stage.wait_for(self.stage.handle.seat([player.entrant for player in players]))
        for arrival in [player.arrive(resuming=True) for player in players]:
            self.stage.wait_for(arrival)

    def _ask_for(self, seats: int) -> None:
        """Bots keep that many filled."""
        self.stage.room.charter = replace(self.stage.room.charter, bots=seats)


def open_table(
    game: IGame,
    /,
    *,
    seed: int = 1,
    bots: int = 0,
    owner: str = "",
    sides: Sequence[Sequence[str]] = (),
    settings: Mapping[str, object] = EMPTY,
    data: Path | None = None,
    options: Mapping[str, object] = EMPTY,
    **more_options: object,
) -> MemoryTable:
    """
    Opens a room of that game. Any other keyword is one of the game's options; one whose name is
    taken here goes in `options`.

    Bots keep `bots` seats filled. The room is an operator's, unless a person is named as its
    `owner`. With `sides`, which are lists of names, it is a match that the lobby has arranged: all
    are seated, and bots fill a side that is too small. `settings` are the game's table of the
    settings file, and its `host.data` starts as a copy of the folder `data`.
    """
    chosen = {**options, **more_options}
    return MemoryTable(Setup(game, seed, chosen, settings, data, bots, owner, sides))
