"""Founds built rooms, opens them for their first visitor, and does what their owners ask."""

import json
from collections.abc import Callable
from contextlib import AbstractAsyncContextManager

from pydantic_core import to_json
from twisted.internet.defer import Deferred
from twisted.internet.interfaces import IReactorTime

from gamed.accounts.players import Player
from gamed.limits import Limits
from gamed.persistence.blueprints import Blueprints
from gamed.persistence.recovery import make_way
from gamed.persistence.space import Space
from gamed.rooms import access
from gamed.rooms.directory import Directory
from gamed.rooms.room import Room
from gamed.table import Charter
from gamed.text import ROOM_NAME_CHARACTERS, checked_name, sought
from protocols import building
from protocols.building import Entry, Trust
from protocols.limits.fair_queue import FairQueue
from protocols.limits.rates import AddressQuota
from protocols.refusal import Refusal
from storage import built, players
from storage.built import Deed, Friend
from storage.database import Database


class BuiltRooms:
    """A change is stored before it takes effect, and only while its room is open."""

    def __init__(
        self,
        clock: IReactorTime,
        wall: Callable[[], float],
        limits: Limits,
        database: Database,
        directory: Directory,
        blueprints: Blueprints,
        space: Space,
    ) -> None:
        self._wall = wall
        self._limits = limits
        self._database = database
        self._directory = directory
        self._blueprints = blueprints
        self._space = space
        self._builds = AddressQuota(
            clock, limits.exempts, lambda: limits.builds_per_day, lambda: players.DAY_SECONDS
        )
        self._queue = FairQueue(clock, width=1)

    async def found(self, owner: Player, order: building.Build) -> Room:
        directory, runtime = self._directory, self._directory.runtime(order.game)
        if not runtime.game.buildable:
            raise Refusal("not_buildable", f"Rooms of {runtime.game.title} cannot be built.")
        name = checked_name(order.name, ROOM_NAME_CHARACTERS)
        options = runtime.options({option.name: option.value for option in order.options})
        directory.admission.check_match()
        self._space.check()
        assert owner.connection
        address = owner.connection.address
        async with self._turn():
            directory.check_allowance(directory.budget.payer, built=True)
            if not self._builds.allows(address):
                raise Refusal("builds_per_day", "Too many rooms were built from here today.")
            most = self._limits.built_rooms_per_player
            if await self._database.run(built.count, owner.id) >= most:
                raise Refusal("built_rooms_per_player", f"You can keep {most} rooms. Delete one.")
            number, key = await directory.next_id(), access.new_key(order.entry)
            deed = Deed(number, order.game, owner.id, owner.name, name, order.entry, key)
            room = self._prepare(deed)
            room.logic = await runtime.game.create(room.table, options)
            room.logic.name = name
            blueprint = to_json(room.logic.blueprint())
            await self._database.run(built.create, deed, blueprint, self._wall())
            self._builds.take(address)
            directory.add(room)
        return room

    async def visit(self, player: Player, number: int, key: str) -> Room:
        """Any room that they may enter."""
        if number not in self._directory.rooms:
            async with self._turn():
                await self._open(player, number, key)
        if (room := self._directory.rooms.get(number)) and room.deed:
            access.check_entry(room.deed, player.id, key)
            return room
        return self._directory.find(number, key)

    async def arrange(self, owner: Player, room: Room, typed: str, entry: Entry) -> None:
        async with self._turn():
            deed, name = _owned(room, owner), checked_name(typed, ROOM_NAME_CHARACTERS)
            key = deed.key if entry == deed.entry else access.new_key(entry)
            await self._database.run(built.arrange, deed.room, name, entry, key)
            room.logic.name, deed.entry, deed.key = name, entry, key
            self._blueprints.save(room)
            access.enforce(room, deed)

    async def befriend(self, owner: Player, room: Room, name: str, trust: Trust) -> None:
        async with self._turn():
            deed, wanted = _owned(room, owner), sought(name, self._limits.name_characters)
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
            access.entrust(room, deed, other.id, friend)

    async def demolish(self, number: int, owner: int | None) -> None:
        """With no owner given, it is an operator's doing."""
        async with self._turn():
            if not await self._database.run(built.delete, number, owner):
                raise Refusal("no_room", "There is no such room to delete.")
            if room := self._directory.rooms.get(number):
                room.close(*access.DEMOLISHED)

    async def browse(self, player: Player, page: int) -> building.BuiltRooms:
        def listed(row: built.Listed) -> building.BuiltRoom:
            number, game, name, owner, entry = row
            people = len(room.people) if (room := self._directory.rooms.get(number)) else 0
            return building.BuiltRoom(number, game, name, owner, Entry(entry), people)

        parts = await self._database.run(built.listings, player.id, page)
        own, shared, others = ([*map(listed, rows)] for rows in parts)
        more = len(others) > built.PAGE
        return building.BuiltRooms(page, more, own, shared, others[: built.PAGE])

    def forget(self, player: Player) -> None:
        """Their account has been deleted, and their rooms with it."""
        Deferred.fromCoroutine(self._forget(player.id))

    def _turn(self) -> AbstractAsyncContextManager[None]:
        """So that no room is opened twice, or while its deed changes."""
        return self._queue.turn(self._directory.budget.payer)

    async def _forget(self, player: int) -> None:
        async with self._turn():
            for room in list(self._directory.rooms.values()):
                if room.deed and room.deed.owner == player:
                    room.close(*access.DEMOLISHED)
                elif room.deed and player in room.deed.friends:
                    access.entrust(room, room.deed, player, None)

    async def _open(self, player: Player, number: int, key: str) -> None:
        directory = self._directory
        if number in directory.rooms:
            return
        if deed := await self._database.run(built.deed_of, number):
            access.check_entry(deed, player.id, key)
            directory.check_allowance(directory.budget.payer, built=True)
            if blueprint := await self._blueprints.load(number):
                room = self._prepare(deed)
                room.logic = await room.game.rebuild(room.table, json.loads(blueprint))
                await make_way(self._database, number)
                directory.add(room)

    def _prepare(self, deed: Deed) -> Room:
        charter = Charter(deed.room, owner=deed.owner, key=deed.key, built=True)
        directory = self._directory
        return directory.prepare(
            directory.runtime(deed.game), charter, directory.budget.payer, deed
        )


def _owned(room: Room, player: Player) -> Deed:
    if room.closed:
        raise access.no_such_room()
    if not (room.deed and room.deed.owner == player.id):
        raise Refusal("not_owner", "Only the room's owner can do that.")
    return room.deed
