"""What a game brings to the daemon. The built-in games use nothing that an outsider could not."""

from abc import ABC, abstractmethod
from collections.abc import Awaitable, Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from types import MappingProxyType
from typing import TYPE_CHECKING, Any

from pydantic_core import to_jsonable_python
from twisted.application.service import IService
from twisted.plugin import IPlugin
from zope.interface import Attribute, implementer

from gamed.achievements import Achievement
from gamed.host import Host as Host
from gamed.host import Json as Json
from gamed.host import Offload as Offload
from gamed.logic import Bot as Bot
from gamed.logic import Logic as Logic
from gamed.table import Table
from gamed.validation import Model, form_schema
from protocols.foreign import ITranslator
from protocols.refusal import Refusal
from protocols.vocabulary import Command, Event, Vocabulary, fixed_size

if TYPE_CHECKING:  # The daemon has no use for these.
    import click

    from gamed.load import LoadPlayer
    from gamed.terminal.view import GameView

MOST_SIDES = 32  # Matching and rating them cost more than in step with their number.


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
    """
    How many may play on a side in a match that the lobby arranges, and how many sides it has.
    `TeamSizes(1, 1, 2, 6)` is each for themselves, for two to six.
    """

    least: int
    most: int
    least_sides: int = 2
    most_sides: int = 2

    def __post_init__(self) -> None:
        for name, value in vars(self).items():
            if type(value) is not int:
                raise TypeError(f"{self}: {name} must be a whole number")
        for wrong, cause in (
            (self.least < 1, "least is below 1, and a side needs a player"),
            (self.most < self.least, "most is below least"),
            (self.most >= 2**16, "most is above 65535"),
            (self.least_sides < 2, "least_sides is below 2, and a match needs rivals"),
            (self.most_sides < self.least_sides, "most_sides is below least_sides"),
            (self.most_sides > MOST_SIDES, f"most_sides is above {MOST_SIDES}"),
        ):
            if wrong:
                raise ValueError(f"{self}: {cause}")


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
    own_folders: Collection[str] = Attribute(
        "The folders of `Host.data` that a cluster's nodes do not share, beside those with a dot."
    )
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
    own_folders: Collection[str] = ()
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
