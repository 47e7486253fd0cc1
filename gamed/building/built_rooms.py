"""Founds built rooms, opens them for their first visitor, and does what their owners ask."""

import json
from collections.abc import Callable
from contextlib import AbstractAsyncContextManager, nullcontext

from pydantic_core import to_json
from twisted.internet.defer import Deferred
from twisted.internet.interfaces import IReactorTime

from gamed.limits import Limits
from gamed.persistence.blueprints import Blueprints
from gamed.persistence.recovery import make_way
from gamed.rooms import access
from gamed.rooms.admission import Admission
from gamed.rooms.enforcement import enforce, entrust
from gamed.rooms.games import options_of
from gamed.rooms.opener import Opener
from gamed.rooms.room import Room
from gamed.rooms.seams import Entrant
from gamed.table import Charter
from gamed.text import ROOM_NAME_CHARACTERS, checked_name, sought
from protocols import building
from protocols.building import Entry, Trust
from protocols.limits.budget import NOBODY, Payer
from protocols.limits.fair_queue import FairQueue
from protocols.limits.rates import AddressQuota
from protocols.refusal import Refusal
from storage import built, players
from storage.built import Deed, Friend
from storage.database import Database


def too_many_builds() -> Refusal:
    return Refusal("builds_per_day", "Your address has built too many rooms today.")


class BuiltRooms:
    """
    The `Building` of one process. A change is stored before it takes effect. A room is opened
    inside its `claim`, which refuses if another process has it.
    """

    def __init__(
        self,
        clock: IReactorTime,
        wall: Callable[[], float],
        limits: Limits,
        database: Database,
        opener: Opener,
        blueprints: Blueprints,
        admission: Admission,
    ) -> None:
        self.claim: Callable[[int], AbstractAsyncContextManager[object]] = nullcontext
        self._wall = wall
        self._limits = limits
        self._database = database
        self._opener = opener
        self._directory = opener.directory
        self._blueprints = blueprints
        self._admission = admission
        self._builds = AddressQuota(
            clock, limits.exempts, lambda: limits.builds_per_day, lambda: players.DAY_SECONDS
        )
        self._queue = FairQueue(clock, width=1)  # So that none opens twice, or as its deed changes.

    async def found(self, owner: Entrant, order: building.Build, address: str) -> int:
        """Makes a new one, and gives its id."""
        game = self._opener.runtimes[order.game].game
        if not game.buildable:
            raise Refusal("not_buildable", f"Rooms of {game.title} cannot be built.")
        name = self._checked_name(order.game, order.name)
        options = options_of(game, {option.name: option.value for option in order.options})
        self._admission.check_voice(owner.id)
        self._admission.check_match()
        self._admission.storage.check_growth()
        async with self._queue.turn(owner.payer):
            self._opener.check_allowance(owner.payer, built=True)
            if not self._builds.allows(address):
                raise too_many_builds()
            most = self._limits.built_rooms_per_player
            if await self._database.run(built.count, owner.id) >= most:
                raise Refusal("built_rooms_per_player", f"You can keep {most} rooms. Delete one.")
            number, key = await self._opener.ids.next(), access.new_key(order.entry)
            deed = Deed(number, order.game, owner.id, owner.name, name, order.entry, key)
            room = self._prepare(deed, owner.payer)
            room.logic = await game.create(room.table, options)
            room.logic.name = name
            blueprint = to_json(room.logic.blueprint())
            await self._database.run(built.create, deed, blueprint, self._wall())
            self._builds.take(address)
            self._directory.add(room)
        return number

    async def open(self, player: Entrant, number: int, key: str) -> bool:
        """Opens that room for them, if it is a built one that is closed. Says whether it did."""
        if number in self._directory:
            return False
        async with self._queue.turn(player.payer):
            return number not in self._directory and await self._open(player, number, key)

    async def arrange(self, owner: Entrant, number: int, typed: str, entry: Entry) -> None:
        async with self._queue.turn(owner.payer):
            room, deed = self._owned(number, owner)
            name = self._checked_name(deed.game, typed)
            if name != room.logic.name:
                self._admission.check_voice(owner.id)
            key = deed.key if entry == deed.entry else access.new_key(entry)
            await self._database.run(built.arrange, deed.room, name, entry, key)
            room.logic.name, deed.entry, deed.key = name, entry, key
            self._blueprints.save(room)
            enforce(room, deed)

    async def befriend(self, owner: Entrant, number: int, name: str, trust: Trust) -> None:
        async with self._queue.turn(owner.payer):
            room, deed = self._owned(number, owner)
            wanted = sought(name, self._limits.name_characters)
            other = await self._database.run(players.by_name, wanted)
            if other is None or other.id == owner.id:
                raise Refusal("no_player", f"Nobody else is called {name!r:.40}.")
            friend = None if trust is Trust.NONE else Friend(other.name, trust is Trust.BUILDER)
            most = self._limits.friends_per_room
            if friend and len(deed.friends.keys() | {other.id}) > most:
                raise Refusal("friends_per_room", f"A room has at most {most} friends.")
            # With the old key, someone who is shut out could still look in.
            ousted = not friend and other.id in deed.friends and deed.entry == Entry.FRIENDS
            key = access.new_key(deed.entry) if ousted else deed.key
            await self._database.run(built.befriend, deed.room, other.id, friend, key)
            deed.key = key
            entrust(room, deed, other.id, friend)

    async def set_unlisted(self, number: int, unlisted: bool) -> bool:
        """A moderator's doing. Says whether it changed anything."""
        async with self._queue.turn(NOBODY):
            changed = await self._database.run(built.set_unlisted, number, unlisted)
            if (room := self._directory.rooms.get(number)) and room.deed:
                room.deed.unlisted = unlisted
                self._directory.room_changed(room)
        return changed

    async def demolish(self, number: int, owner: int | None, payer: Payer = NOBODY) -> None:
        """With no owner given, it is an operator's doing."""
        async with self._queue.turn(payer):
            if not await self._database.run(built.delete, number, owner):
                raise Refusal("no_room", "There is no such room to delete.")
            if room := self._directory.rooms.get(number):
                room.close(*access.DEMOLISHED)

    async def browse(self, player: Entrant, page: int) -> building.BuiltRooms:
        def listed(row: built.Listed) -> building.BuiltRoom:
            number, game, name, owner, entry = row
            people = len(room.people) if (room := self._directory.rooms.get(number)) else 0
            return building.BuiltRoom(number, game, name, owner, Entry(entry), people)

        parts = await self._database.run(built.listings, player.id, page)
        more, on = len(parts[-1]) > built.PAGE, self._opener.runtimes
        del parts[-1][built.PAGE :]
        own, shared, others = ([r for r in map(listed, rows) if r.game in on] for rows in parts)
        return building.BuiltRooms(page, more, own, shared, others)

    def forget(self, player: int) -> None:
        """Their account has been deleted, and their rooms with it."""
        Deferred.fromCoroutine(self._forget(player))

    def player_renamed(self, player: int, old: str, new: str) -> None:
        Deferred.fromCoroutine(self._rename(player, new))

    async def _rename(self, player: int, name: str) -> None:
        async with self._queue.turn(NOBODY):
            for room in list(self._directory.rooms.values()):
                if (deed := room.deed) and deed.knows(player):
                    if friend := deed.friends.get(player):
                        deed.friends[player] = Friend(name, friend.builder)
                    else:
                        deed.owner_name = name
                    room.renamed()

    async def _forget(self, player: int) -> None:
        async with self._queue.turn(NOBODY):
            for room in list(self._directory.rooms.values()):
                if room.deed and room.deed.owner == player:
                    room.close(*access.DEMOLISHED)
                elif room.deed and player in room.deed.friends:
                    entrust(room, room.deed, player, None)

    async def _open(self, player: Entrant, number: int, key: str) -> bool:
        if (deed := await self._database.run(built.deed_of, number)) is None:
            return False
        access.check_deed(deed, player.id, key)
        self._opener.check_allowance(player.payer, built=True)
        async with self.claim(number):
            if blueprint := await self._blueprints.load(number):
                room = self._prepare(deed, player.payer)
                room.logic = await room.game.rebuild(room.table, json.loads(blueprint))
                await make_way(self._database, number)
                self._directory.add(room)
        return bool(blueprint)

    def _checked_name(self, game: str, typed: str) -> str:
        name = checked_name(typed, ROOM_NAME_CHARACTERS)
        self._opener.runtimes[game].host.check_words(name)
        return name

    def _prepare(self, deed: Deed, payer: Payer) -> Room:
        charter = Charter(deed.room, owner=deed.owner, key=deed.key, built=True)
        room = self._opener.prepare(deed.game, charter, payer)
        room.deed = deed
        return room

    def _owned(self, number: int, player: Entrant) -> tuple[Room, Deed]:
        if (room := self._directory.rooms.get(number)) is None:
            raise access.no_such_room()
        if not (room.deed and room.deed.owner == player.id):
            raise Refusal("not_owner", "Only the room's owner can do that.")
        return room, room.deed
