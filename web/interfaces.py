"""What the HTTP routes need from the daemon."""

from collections.abc import Awaitable
from pathlib import Path
from typing import Any, NamedTuple

from zope.interface import Attribute, Interface

from protocols.vocabulary import Vocabulary
from web.files import Compressible

Json = dict[str, Any]


class Picture(NamedTuple):
    media_type: str
    content: bytes


class ICatalogue(Interface):
    """What the site offers. A method raises `Refusal` for a game that is not on."""

    def site() -> Json:
        """The operator's name for it, welcome, rules and contact."""

    def logo() -> Picture | None:
        """The operator's own."""

    def games() -> Awaitable[list[Json]]:
        """The games that are on, and the options of their rooms."""

    def choices(game: str, option: str, query: str) -> Awaitable[list[Json]]:
        """The values of a room option that match a search."""

    def game_names() -> list[str]:
        """Of the games that are on."""

    def game_client(name: str) -> Path:
        """The folder that holds a game's browser module."""

    def game_vocabulary(name: str) -> Vocabulary:
        """A game's messages."""


class IHistory(Interface):
    """What is stored. A method raises `Refusal` when what it looks up is not there."""

    def deed(room: int, key: str) -> Awaitable[Json | None]:
        """Of a built room, even if nobody is there. None for a private one without its key."""

    def matches(room: int | None, key: str, before: int | None) -> Awaitable[list[Json]]:
        """A page of finished matches, newest first."""

    def match(match: int, key: str) -> Awaitable[Json]:
        """A finished match."""

    def replay_size(match: int, key: str) -> Awaitable[int]:
        """The length of its recording, for someone who may see it."""

    def replay_part(match: int, size: int, start: int, length: int) -> Awaitable[bytes]:
        """Some of its recording, or nothing if that has changed since its `size` was given."""

    def leaderboard(game: str, page: int) -> Awaitable[list[Json]]:
        """A page of ranked people, best first."""

    def search(start: str) -> Awaitable[list[Json]]:
        """A page of the players whose names begin so."""

    def team(key: str) -> Awaitable[Json | None]:
        """The team whose link has that key, if there is one."""

    def player(name: str) -> Awaitable[Json]:
        """A profile."""


class ITournaments(Interface):
    """The tournaments. One that is not listed needs one of its keys, or `Refusal` is raised."""

    def listed(before: int | None) -> Awaitable[list[Json]]:
        """The open ones, unless there is a `before`, and a page of those that have ended."""

    def page(number: int, key: str) -> Awaitable[Compressible]:
        """All that its page shows, as JSON."""

    def live(number: int, key: str) -> Awaitable[Compressible]:
        """Its undecided matches and its clocks, as JSON."""

    def csv(number: int, key: str) -> Awaitable[Compressible]:
        """Its standings."""

    def enter_list(
        token: str, number: int, content: bytes, only_check: bool
    ) -> Awaitable[list[Json]]:
        """Enters its director's list of teams, and gives the rows."""


class IConsole(Interface):
    """The privileged commands."""

    def run(key: str, address: str, command: str, arguments: Json) -> Awaitable[object]:
        """Gives one for the owner of that key, or raises `Refusal`."""


class IApi(Interface):
    """What is live. A method raises `Refusal` when what it looks up is not there."""

    catalogue: ICatalogue = Attribute("What the site offers.")
    history: IHistory = Attribute("What is stored.")
    tournaments: ITournaments = Attribute("Open and ended.")
    console: IConsole = Attribute("What those with a role may do.")

    def health() -> Json:
        """It has `ready`, from the end of start-up until a stop, and any `storage_fault`."""

    def check_serving() -> None:
        """Refuses if a proxy would do better to take a new WebSocket elsewhere."""

    def metrics() -> bytes:
        """In Prometheus's text format."""

    def admits_probe(secret: str) -> Awaitable[bool]:
        """Whether the control socket has just given that to `gamedctl doctor`."""

    def rooms() -> Awaitable[list[Json]]:
        """The public rooms."""

    def room_state(room: int, key: str) -> Awaitable[Json]:
        """What a spectator sees."""

    def admit_upload(token: str) -> int:
        """Counts a file that a player has begun to send, and says how many bytes it may have."""

    def upload(token: str, room: int, name: str, content: bytes) -> Awaitable[None]:
        """Hands a file to the game of a room in which that player sits."""

    def download(token: str, room: int) -> Awaitable[bytes]:
        """Asks the same game for the room as a file."""

    def export(token: str) -> Awaitable[bytes]:
        """All that is stored of that player, as JSON."""
