"""What HTTP gives of the present: the daemon's health, its rooms, and players' files."""

from dataclasses import asdict

from zope.interface import implementer

from gamed.admin.metrics import Metrics
from gamed.admin.probes import Probes
from gamed.admin.status import Status
from gamed.host import Json
from gamed.privacy.exports import Exports
from gamed.rooms.seams import Rooms
from gamed.sessions.uploads import Uploads
from web.interfaces import IApi, ICatalogue, IConsole, IHistory, ITournaments


@implementer(IApi)
class Api:
    """The live side of the API, and the way to its other sides."""

    def __init__(
        self,
        status: Status,
        rooms: Rooms,
        uploads: Uploads,
        exports: Exports,
        catalogue: ICatalogue,
        history: IHistory,
        tournaments: ITournaments,
        console: IConsole,
        probes: Probes,
    ) -> None:
        self.catalogue = catalogue
        self.history = history
        self.tournaments = tournaments
        self.console = console
        self._status = status
        self._probes = probes
        self._metrics = Metrics(status, catalogue.game_names())
        self._rooms = rooms
        self._uploads = uploads
        self._exports = exports

    def health(self) -> Json:
        return self._status.health()

    def check_serving(self) -> None:
        """One process has nowhere else to send them."""

    def metrics(self) -> bytes:
        return self._metrics.text()

    async def admits_probe(self, secret: str) -> bool:
        return self._probes.admits(secret)

    async def rooms(self) -> list[Json]:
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
