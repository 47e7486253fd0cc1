"""The room that the page shows: who sits in it, its bots and options, and what each seat sees."""

from dataclasses import replace
from pathlib import Path

from pydantic import BaseModel

from gamed.accounts.credentials import key_of
from gamed.audience import SPECTATOR
from gamed.ctl.dev.pipes import Add, Open, Order, Remove, SetBots, report
from gamed.host import Json
from gamed.rooms.room import Room
from gamed.rooms.seams import Entrant
from gamed.service.core import Core
from protocols.limits.addresses import LOCAL
from protocols.refusal import Refusal
from protocols.vocabulary import encode
from storage import players

NAMES = ("Ann", "Ben", "Cleo", "Dan", "Eve", "Finn", "Gus", "Hope")
ROOM_KEY = "dev"  # A private room is unrated, so a seat can be added in mid-match.


class Setup(BaseModel):
    """What the developer has chosen. `people` says of each whether they only watch."""

    people: dict[str, bool] = dict.fromkeys(NAMES[:2], False)
    bots: int = 0
    options: dict[str, str] = {}


class DevTable:
    """Carries out the page's orders. The setup is kept in `file`, for the next daemon."""

    def __init__(self, core: Core, game: str, file: Path) -> None:
        self._core = core
        self._game = game
        self._file = file
        self._setup = Setup.model_validate_json(file.read_bytes()) if file.exists() else Setup()
        self._reported: Json = {}

    @property
    def _room(self) -> Room | None:
        rooms = self._core.rooms.directory.rooms.values()
        return next((room for room in rooms if room.charter.key == ROOM_KEY), None)

    async def obey(self, order: Order) -> None:
        """It may raise `Refusal`, having changed nothing."""
        match order:
            case Open(options=None) if not self._room:
                await self._open(self._setup.options)
            case Open(options=options) if options is not None:
                await self._open(options)
            case Add(watching=watching):
                await self._add(watching)
            case Remove(name=name) if name in self._setup.people:
                await self._remove(name)
            case SetBots(count=count):
                self._set_bots(count)
        if room := self._room:
            self._fill(room)
        (draft := self._file.with_suffix(".new")).write_text(self._setup.model_dump_json(), "utf-8")
        draft.replace(self._file)

    def look(self) -> None:
        """Reports what has changed. It also has the rooms kept, so that a fault costs no move."""
        rooms = [room for room in self._core.rooms.directory.rooms.values() if room.wanted]
        table = self._setup.model_dump() | {
            "room": self._room and self._room.charter.id,
            "key": ROOM_KEY,
            "views": [view for room in rooms for view in _views(room)],
        }
        if table != self._reported:
            self._reported = table
            report("table", **table)
        for room in rooms:
            if not room.game.stepwise:
                room.store.keep()

    async def _open(self, options: dict[str, str]) -> None:
        setup, old, layer = self._setup, self._room, self._core.rooms
        owner = await self._entrant(NAMES[0])
        entrants = {name: await self._entrant(name) for name in setup.people}
        seated = [name for name, watching in setup.people.items() if not watching]
        filled = setup.bots and setup.bots + len(seated)
        number = await layer.opener.open(self._game, options, filled, owner.payer, ROOM_KEY)
        if old:
            old.close("left", "A new match has begun.")
        setup.options = options
        for name in seated:
            try:
                _seat(layer.directory.rooms[number], entrants[name])
            except Refusal:
                setup.people[name] = True

    async def _add(self, watching: bool) -> None:
        if not (name := next((name for name in NAMES if name not in self._setup.people), "")):
            raise Refusal("room_full", f"The page has space for {len(NAMES)} people.")
        entrant = await self._entrant(name)
        if (room := self._room) and not watching:
            _seat(room, entrant)
        self._setup.people[name] = watching

    async def _remove(self, name: str) -> None:
        number, logins = (await self._entrant(name)).id, self._core.people.players
        del self._setup.people[name]
        if player := logins.online.get(number):
            logins.expel(player, "kicked", "This seat has been removed.")
        if (room := self._room) and (seat := room.seat_of(number)):
            room.seating.remove(seat)

    def _set_bots(self, count: int) -> None:
        if (room := self._room) and count and len(room.people) + count > room.logic.capacity:
            raise Refusal("room_full", f"All {room.logic.capacity} seats are taken.")
        self._setup.bots = count

    def _fill(self, room: Room) -> None:
        """A room is told how many seats to keep filled, rather than how many bots to have."""
        bots = self._setup.bots = min(self._setup.bots, room.logic.capacity - len(room.people))
        room.charter = replace(room.charter, bots=bots and bots + len(room.people))
        room.settle()

    async def _entrant(self, name: str) -> Entrant:
        """Their key follows from their name, which is all that their seat's page knows."""
        core, key = self._core, key_of(f"dev-{name}").hash
        player = await core.storage.stores.database.run(players.by_key, key)
        player = player or await core.people.names.create(core.people.names.checked(name), key)
        payer = core.gateway.budget.payer_at(LOCAL, player.id)
        return Entrant(player.id, player.name, player.profiles, payer, staff=False)


def _seat(room: Room, entrant: Entrant) -> None:
    """Before their page has loaded, or a bot would begin the match in their place."""
    room.seating.check_space(entrant.id, spectate=False)
    room.seat_together([entrant])


def _views(room: Room) -> list[Json]:
    seats = [(seat.id, seat.name, seat.bot) for seat in room.seats.values()]
    return [
        {
            "room": room.charter.id,
            "seat": seat,
            "name": name,
            "bot": bot,
            "events": [encode(event).hex() for event in room.whole_view(seat)],
        }
        for seat, name, bot in [*seats, (SPECTATOR, "Spectators", False)]
    ]
