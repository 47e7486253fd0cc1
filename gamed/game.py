"""What a game brings to the daemon. The built-in games use nothing that an outsider could not."""

from abc import ABC, abstractmethod
from collections.abc import Awaitable, Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from pkgutil import iter_modules
from random import Random
from types import MappingProxyType
from typing import TYPE_CHECKING, Any

from pydantic_core import to_jsonable_python
from twisted import plugins
from twisted.application.service import IService
from twisted.plugin import IPlugin, getPlugins
from zope.interface import Attribute, implementer

from gamed.achievements import Achievement
from gamed.host import Host as Host
from gamed.host import Json as Json
from gamed.host import Offload as Offload
from gamed.table import Seat, Table
from gamed.validation import Model, form_schema
from protocols.foreign import ITranslator
from protocols.messages import Roster
from protocols.refusal import Refusal
from protocols.vocabulary import Command, Event, Vocabulary, fixed_size

if TYPE_CHECKING:  # The daemon has no use for these.
    import click

    from gamed.load import LoadPlayer
    from gamed.terminal.view import GameView


@dataclass(frozen=True)
class Standing:
    """A room that is always listed. Bots keep `bots` seats filled while any person is there."""

    options: Model
    bots: int = 0


@dataclass(frozen=True)
class Preset:
    """Room options with a title, for a button on the game's card in the lobby."""

    title: str
    options: Mapping[str, str]


@dataclass(frozen=True)
class TeamSizes:
    """How many may play on a side in a match that the lobby arranges."""

    least: int
    most: int


@dataclass(frozen=True)
class EventRules:
    """
    A tournament's choice of `options`, with `size` on a side. Its director is `trusted` if they are
    an operator or an admin, who may use what is secret or reserved.
    """

    options: Any
    size: int
    trusted: bool


@dataclass(frozen=True)
class Dialect:
    """
    Another protocol that a game's players may speak. It is off until the flag or the setting `name`
    gives it an endpoint, and then it is also served as a WebSocket at `/ws/NAME`.
    """

    name: str
    title: str
    translator: Callable[[Host], ITranslator]  # One for each connection.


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


class IGame(IPlugin):
    """
    A game, as a plugin. Found through `twisted.plugin`. Subclass `Game`, which has defaults for
    what is optional.
    """

    name: str = Attribute("The short name, as in URLs and settings.")
    title: str = Attribute("The name that players see.")
    blurb: str = Attribute("One sentence for the lobby.")
    vocabulary: Vocabulary = Attribute("Its messages, with types from 0x8000.")
    client: Path = Attribute("The folder with index.js, index.css and cover.svg.")
    needs: Collection[str] = Attribute('What a device must have to play it: "WebGL", or nothing.')
    settings: type[Model] = Attribute("Its table of the settings file.")
    options: type[Model] = Attribute("What can be chosen when a room is opened.")
    bot: type[Bot] = Attribute("One is made for each bot's seat, and again after a restart.")
    default_bots: int = Attribute("How many seats the lobby offers to fill with bots.")
    bots_options: Mapping[str, str] = Attribute("The options of the room that it then opens.")
    teams: TeamSizes | None = Attribute("None for no ratings, queue or challenges.")
    secret_deals: bool = Attribute("Whether a fixture's replay waits until its deal is over.")
    achievements: Sequence[Achievement] = Attribute("Those that its rooms advance.")
    presets: Sequence[Preset] = Attribute("Other ways to play it, each in a private room.")
    modes: Sequence[Preset] = Attribute("Other kinds of quick play, each with its own queue.")
    buildable: bool = Attribute("Whether players can build rooms, and keep them.")
    dialects: Sequence[Dialect] = Attribute("The other protocols that it brings.")
    name_fields: Collection[str] | None = Attribute(
        "The fields of its events and logs that hold people's names, or None if any may."
    )
    sentences: Sequence[type[Event]] = Attribute("The events that have names inside longer texts.")
    state_version: int = Attribute("The version of what `Logic.dump` gives.")
    stepwise: bool = Attribute(
        "Whether its rooms tell `Table.keep` or `keep_step` of each change but a coming or going."
        " If not, they are dumped every 1.5 s."
    )
    input: type[Command] | None = Attribute(
        "A command of integers and flags, sent at each tick. It goes to `Table.inputs`, unread."
    )
    tick_seconds: float | None = Attribute("The fixed step, or None for no tick.")
    rooms_per_batch: int = Attribute("How many rooms share one tick, and one `step_batch`.")

    def standing_rooms(host: Host) -> Mapping[str, Standing]:
        """By a name that stays the same from run to run. A `Refusal` stops start-up."""

    def options_schema(host: Host) -> Awaitable[Json]:
        """The JSON Schema that the lobby makes its form from."""

    def choices(host: Host, option: str, query: str) -> Awaitable[list[Json]]:
        """For an option whose schema says `searchable`: the `oneOf` entries that match."""

    def service(host: Host) -> IService | None:
        """What runs for as long as the daemon does. It is not waited for when it stops."""

    def check_unsealed(host: Host, seal: str) -> Awaitable[None]:
        """Raises `Refusal` while the replays of matches with that seal must wait."""

    def check_event(host: Host, rules: EventRules) -> Awaitable[None]:
        """Raises `Refusal`, with the cause, if no tournament can be played so. It must be cheap."""

    def deal(host: Host, rules: EventRules, id: str, number: int) -> Awaitable[Json]:
        """
        What all the matches of one round share, which is stored and never served. `number` counts
        the tournament's deals from 0. After a crash the same `id` may be asked for again.
        """

    def create(table: Table, options: Any) -> Awaitable[Logic]:
        """A new room's logic. It may raise `Refusal`."""

    def restore(table: Table, state: Json) -> Logic:
        """The logic that dumped `state`."""

    def upgrade(version: int, state: Json, steps: list[Any]) -> tuple[Json, list[Any]]:
        """A dump of another `state_version`, and the steps kept since, as they would be now."""

    def rebuild(table: Table, blueprint: Json) -> Awaitable[Logic]:
        """A built room, for its first visitor."""

    def upload_bytes(settings: Any) -> int:
        """The size of file that its rooms must be able to take. The limit's default rises to it."""

    def step_batch(logics: Sequence[Any]) -> None:
        """
        Work that is cheaper for many rooms at once, done before their `Logic.tick`. If it raises
        it must have changed nothing, for each room is then tried alone.
        """

    def state_json(view: Any) -> Json:
        """A spectator's view, as /api/rooms/ID/state gives it."""

    def load_player() -> "type[LoadPlayer] | None":
        """How `gamedctl bench` plays."""

    def terminal_view() -> "type[GameView] | None":
        """How `gamedctl play` shows it."""

    def commands() -> "Sequence[click.Command]":
        """Subcommands for gamedctl."""


@implementer(IGame)
class Game(ABC):
    """The base of every game. `IGame` says what each part is."""

    name: str
    title: str
    blurb: str
    vocabulary: Vocabulary
    client: Path
    bot: type[Bot]
    settings: type[Model] = Model
    options: type[Model] = Model
    needs: Collection[str] = ()
    default_bots = 0
    bots_options: Mapping[str, str] = MappingProxyType({})
    teams: TeamSizes | None = None
    secret_deals = False
    achievements: Sequence[Achievement] = ()
    presets: Sequence[Preset] = ()
    modes: Sequence[Preset] = ()
    buildable = False
    dialects: Sequence[Dialect] = ()
    name_fields: Collection[str] | None = None
    sentences: Sequence[type[Event]] = ()
    state_version = 1
    stepwise = False
    input: type[Command] | None = None
    tick_seconds: float | None = None
    rooms_per_batch = 1

    def __init_subclass__(cls, **options: Any) -> None:
        super().__init_subclass__(**options)
        if cls.input:
            fixed_size(cls.input)  # It raises now, and not in the first room.

    @abstractmethod
    async def create(self, table: Table, options: Any) -> Logic: ...

    @abstractmethod
    def restore(self, table: Table, state: Json) -> Logic: ...

    def upgrade(self, version: int, state: Json, steps: list[Any]) -> tuple[Json, list[Any]]:
        raise ValueError(f"a room of {self.title} in format {version} cannot be read")

    def standing_rooms(self, host: Host) -> Mapping[str, Standing]:
        return {}

    async def options_schema(self, host: Host) -> Json:
        return form_schema(self.options)

    async def choices(self, host: Host, option: str, query: str) -> list[Json]:
        return []

    def service(self, host: Host) -> IService | None:
        return None

    async def check_unsealed(self, host: Host, seal: str) -> None:
        raise Refusal("sealed", "This replay has not been released yet.")

    async def check_event(self, host: Host, rules: EventRules) -> None:  # noqa: B027
        pass

    async def deal(self, host: Host, rules: EventRules, id: str, number: int) -> Json:
        return {}

    async def rebuild(self, table: Table, blueprint: Json) -> Logic:
        raise NotImplementedError

    def upload_bytes(self, settings: Any) -> int:
        return 0

    def step_batch(self, logics: Sequence[Any]) -> None:  # noqa: B027
        pass

    def state_json(self, view: Any) -> Json:
        state: Json = to_jsonable_python(view)
        return state

    def load_player(self) -> "type[LoadPlayer] | None":
        return None

    def terminal_view(self) -> "type[GameView] | None":
        return None

    def commands(self) -> "Sequence[click.Command]":
        return ()


def has_drop_in(game: str) -> bool:
    """Whether there is a `twisted/plugins/gamed_GAME.py`, though it may fail to load."""
    return any(module.name == f"gamed_{game}" for module in iter_modules(plugins.__path__))


def installed_games() -> dict[str, IGame]:
    return {game.name: game for game in sorted(getPlugins(IGame), key=lambda game: game.name)}
