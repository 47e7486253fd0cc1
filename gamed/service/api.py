"""What HTTP gives of the present: the daemon's health, its games, its rooms and their files."""

from collections.abc import Collection
from dataclasses import asdict
from pathlib import Path

from zope.interface import implementer

from gamed.admin.metrics import Metrics
from gamed.admin.status import Status
from gamed.host import Json
from gamed.privacy.exports import Exports
from gamed.rooms.games import ByGame
from gamed.rooms.room import Runtime
from gamed.rooms.seams import Rooms
from gamed.rooms.standing import StandingRooms
from gamed.sessions.uploads import Uploads
from gamed.site import SiteSettings
from protocols.vocabulary import Vocabulary
from web.interfaces import IApi, IConsole, IHistory, Picture


@implementer(IApi)
class Api:
    """The live side of the API. `dialects` are the names of those that are on."""

    def __init__(
        self,
        status: Status,
        runtimes: ByGame[Runtime],
        dialects: Collection[str],
        rooms: Rooms,
        standing: StandingRooms,
        uploads: Uploads,
        history: IHistory,
        console: IConsole,
        site: SiteSettings,
        exports: Exports,
    ) -> None:
        self.history = history
        self.console = console
        self._site = site
        self._exports = exports
        self._status = status
        self._metrics = Metrics(status, runtimes)
        self._runtimes = runtimes
        self._dialects = dialects
        self._rooms = rooms
        self._standing = standing
        self._uploads = uploads

    def health(self) -> Json:
        return self._status.health()

    def metrics(self) -> bytes:
        return self._metrics.text()

    def site(self) -> Json:
        return self._site.texts()

    def logo(self) -> Picture | None:
        logo: Picture | None = self._site.logo
        return logo

    async def games(self) -> list[Json]:
        return [
            {
                "name": name,
                "title": runtime.game.title,
                "blurb": runtime.game.blurb,
                "bots": runtime.game.default_bots,
                "teams": runtime.game.teams and asdict(runtime.game.teams),
                "presets": [
                    {"title": preset.title, "options": dict(preset.options)}
                    for preset in runtime.game.presets
                ],
                "buildable": runtime.game.buildable,
                "standing": self._standing.options(name),
                "dialects": [
                    {"name": dialect.name, "title": dialect.title}
                    for dialect in runtime.game.dialects
                    if dialect.name in self._dialects
                ],
                "options": await runtime.game.options_schema(runtime.host),
            }
            for name, runtime in self._runtimes.items()
        ]

    async def choices(self, game: str, option: str, query: str) -> list[Json]:
        runtime = self._runtimes[game]
        return await runtime.game.choices(runtime.host, option, query)

    def game_names(self) -> list[str]:
        return list(self._runtimes)

    def game_client(self, name: str) -> Path:
        return self._runtimes[name].game.client

    def game_vocabulary(self, name: str) -> Vocabulary:
        return self._runtimes[name].game.vocabulary

    def rooms(self) -> list[Json]:
        return [asdict(listing) for listing in self._status.index.listings()]

    async def room_state(self, room: int, key: str) -> Json:
        return await self._rooms.handle(room).state(key)

    def admit_upload(self, token: str) -> int:
        return self._uploads.admit(token)

    async def upload(self, token: str, room: int, name: str, content: bytes) -> None:
        await self._uploads.deliver(token, room, name, content)

    async def download(self, token: str, room: int) -> bytes:
        return await self._uploads.fetch(token, room)

    async def export(self, token: str) -> bytes:
        return (await self._exports.own(token)).encode()
