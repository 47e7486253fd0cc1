"""Opens new rooms, within each player's and each address's allowance."""

from collections.abc import Mapping, Sequence
from functools import partial
from random import Random

from twisted.internet.interfaces import IReactorTime

from gamed.host import Json
from gamed.limits import Limits
from gamed.rooms.admission import Admission
from gamed.rooms.allowance import Tenants, tenant_of
from gamed.rooms.directory import Directory
from gamed.rooms.games import ByGame, options_of
from gamed.rooms.ids import RoomIds
from gamed.rooms.pacing import Pacer
from gamed.rooms.room import Room, Runtime
from gamed.rooms.seams import Entrant, IRoomHandle
from gamed.table import Charter, Fixture
from gamed.validation import Model
from protocols.limits.budget import NOBODY, Payer
from protocols.refusal import Refusal


class Opener:
    """The `Rooms` of one process."""

    def __init__(
        self,
        clock: IReactorTime,
        limits: Limits,
        random: Random,
        directory: Directory,
        ids: RoomIds,
        admission: Admission,
    ) -> None:
        self.runtimes: ByGame[Runtime] = ByGame()
        self.directory = directory
        self.ids = ids
        self.pacer = Pacer(clock)
        self._limits = limits
        self._random = random
        self._admission = admission

    def handle(self, room: int) -> IRoomHandle:
        return self.directory.handle(room)

    async def open(
        self,
        game: str,
        values: Mapping[str, str],
        bots: int = 0,
        owner: Payer = NOBODY,
        key: str = "",
    ) -> int:
        """With no owner it is an operator's, which opens even when the server is full."""
        options = options_of(self.runtimes[game].game, values)
        self._admission.check_match()
        self.check_allowance(owner)
        charter = Charter(await self.ids.next(), bots, owner.player or None, key)
        return await self.create(game, charter, options, owner)

    async def arrange(
        self, game: str, values: Mapping[str, str], sides: list[list[int]], bots: int, payer: Payer
    ) -> int:
        """For a match between sides that the lobby has chosen."""
        charter = Charter(await self.ids.next(), bots, sides=sides, options=dict(values))
        return await self.create(game, charter, options_of(self.runtimes[game].game, values), payer)

    async def open_fixture(
        self,
        game: str,
        values: Mapping[str, str],
        fixture: Fixture,
        deal: Json,
        present: Sequence[Entrant],
        payer: Payer = NOBODY,
        key: str = "",
    ) -> int:
        charter = Charter(
            await self.ids.next(),
            key=key,
            sides=[side.players for side in fixture.sides],
            options=dict(values),
            fixture=fixture,
            deal=deal["id"],
        )
        opening = partial(self._create_fixture, game, charter, deal, present, payer)
        return await self.pacer.run(opening)

    async def create(self, game: str, charter: Charter, options: Model, payer: Payer) -> int:
        room = self.prepare(game, charter, payer)
        room.logic = await room.game.create(room.table, options)
        if max(charter.bots, sum(map(len, charter.sides))) > room.logic.capacity:
            raise Refusal("room_full", f"That room seats at most {room.logic.capacity}.")
        if charter.owner:
            self.check_allowance(payer)  # Again, for another may have opened meanwhile.
        self.directory.add(room)
        return charter.id

    def prepare(self, game: str, charter: Charter, payer: Payer) -> Room:
        """A room that has no logic yet."""
        return Room(self.runtimes[game], charter, Random(self._random.getrandbits(128)), payer)

    def check_allowance(self, opener: Payer, built: bool = False) -> None:
        if opener is not NOBODY:
            self._admission.check_load()
            rooms = self.directory.rooms.values()
            tenants = Tenants(tenant_of(room.charter, room.cost.payer) for room in rooms)
            tenants.check_allowance(self._limits, opener, built)

    async def _create_fixture(
        self, game: str, charter: Charter, deal: Json, present: Sequence[Entrant], payer: Payer
    ) -> int:
        """While it is made, the room draws the same chances as the others of its deal."""
        fixture = charter.fixture
        assert fixture
        for other in self.directory.rooms.values():
            if other.charter.fixture and other.charter.fixture.id == fixture.id:
                return other.charter.id
        self._admission.check_match()
        room = self.prepare(game, charter, payer)
        own_chances = room.random.getstate()
        room.random.seed(deal["seed"])
        room.table.deal = deal["content"]
        room.logic = await room.game.create(room.table, options_of(room.game, charter.options))
        room.table.deal = {}
        room.random.setstate(own_chances)
        if sum(side.size for side in fixture.sides) > room.logic.capacity:
            raise Refusal("room_full", f"That room seats at most {room.logic.capacity}.")
        room.fixture.start()
        for side in fixture.sides:
            room.seat_together([one for one in present if one.id in side.players][: side.size])
        self.directory.add(room)
        return charter.id
