"""What anyone may read of tournaments: over HTTP, or in brief over their socket."""

from collections.abc import Awaitable
from dataclasses import asdict, dataclass
from functools import partial

from pydantic_core import to_json
from zope.interface import implementer

from gamed.accounts.players import Handlers, Player, Players
from gamed.host import Json
from gamed.tournaments import documents
from gamed.tournaments.commands import directed_by
from gamed.tournaments.lists import Lists
from gamed.tournaments.publisher import Publisher, csv_file, page_file
from gamed.tournaments.ration import Ration
from gamed.tournaments.registry import Registry
from gamed.tournaments.rules.state import Names, Tournament
from gamed.tournaments.services import Services
from gamed.tournaments.sheets import Sheets, listing
from protocols.tournaments import BrowseTournaments, LookAtTournament
from storage import tournaments
from web.files import Compressible
from web.interfaces import ITournaments

KEPT_ENDED = 32


@dataclass(frozen=True)
class _Ended:
    """The documents of one that is no longer in memory. `event` has only what checks a key."""

    event: Tournament
    page: Compressible
    live: Compressible
    csv: Compressible
    sheets: Sheets


@implementer(ITournaments)
class TournamentApi:
    """The routes' side of tournaments."""

    def __init__(
        self, services: Services, registry: Registry, players: Players, lists: Lists
    ) -> None:
        self.handlers: Handlers = {BrowseTournaments: self._browse, LookAtTournament: self._look}
        self._services = services
        self._registry = registry
        self._players = players
        self._lists = lists
        self._publishers: dict[int, Publisher] = {}
        self._ended: dict[int, _Ended] = {}
        self._ration = Ration(services.clock)
        registry.released.append(self._released)
        players.renamed.append(lambda player, old, new: self._forget_names())
        players.deleted.append(lambda player: self._forget_names())

    async def listed(self, before: int | None) -> list[Json]:
        return await self._services.database.run(tournaments.heads, before, True)

    async def page(self, number: int, key: str) -> Compressible:
        if publisher := self._publisher(number, key):
            return await publisher.page(key)
        return (await self._archived(number, key)).page

    async def live(self, number: int, key: str) -> Compressible:
        if publisher := self._publisher(number, key):
            return await publisher.live()
        return (await self._archived(number, key)).live

    async def csv(self, number: int, key: str) -> Compressible:
        if publisher := self._publisher(number, key):
            return await publisher.csv()
        return (await self._archived(number, key)).csv

    async def enter_list(
        self, token: str, number: int, content: bytes, only_check: bool
    ) -> list[Json]:
        player = self._players.by_token(token)
        conductor = directed_by(self._registry, player, number)
        self._services.admission.check_voice(player.id)
        rows = await self._lists.enter(conductor, "director", content, only_check)
        return [
            asdict(documents.ListedTeam(r.row, r.name, [*r.members], [*r.substitutes]))
            for r in rows
        ]

    async def _browse(self, player: Player, command: BrowseTournaments) -> None:
        player.send(listing(await self.listed(None)))

    async def _look(self, player: Player, command: LookAtTournament) -> None:
        if publisher := self._publisher(command.tournament, command.key):
            sheets = await publisher.sheets()
        else:
            sheets = (await self._archived(command.tournament, command.key)).sheets
        player.send(sheets.of(command.team, command.sought))

    def _publisher(self, number: int, key: str) -> Publisher | None:
        if (conductor := self._registry.get(number)) is None:
            return None
        conductor.held.stored.check_visible(key)
        if number not in self._publishers:
            self._publishers[number] = Publisher(self._services, conductor)
        return self._publishers[number]

    async def _archived(self, number: int, key: str) -> _Ended:
        reading: Awaitable[_Ended] = self._ration.run(
            lambda: self._ended.get(number), partial(self._read, number, key)
        )
        (ended := await reading).event.check_visible(key)
        return ended

    async def _read(self, number: int, key: str) -> _Ended:
        kept = self._ended  # If a name changes meanwhile, this one is no longer used.
        ended = await self._services.offload(_documents, *await self._registry.read(number, key))
        if number not in self._registry.conductors:
            kept[number] = ended
        if len(kept) > KEPT_ENDED:
            del kept[next(iter(kept))]
        return ended

    def _released(self, number: int) -> None:
        self._publishers.pop(number, None)
        self._ended.pop(number, None)

    def _forget_names(self) -> None:
        self._ended = {}


def _documents(event: Tournament, names: Names) -> _Ended:
    live = documents.Live(event.version, event.state, "", None, None, [])
    files = page_file(event, names, chat=False), Compressible(to_json(live)), csv_file(event, names)
    return _Ended(Tournament(event.id, event.plan, event.secret), *files, Sheets(event, names))
