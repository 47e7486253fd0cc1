"""
The two halves of a room's move to another process: letting it go, and taking it up.

It is no crash: no seat is held, nobody is waited for, and a rated match stays rated.
"""

import json
from collections.abc import Callable
from dataclasses import dataclass
from typing import Protocol

from gamed.persistence.room_store import Stores
from gamed.rooms import access, snapshot
from gamed.rooms.audience import Member
from gamed.rooms.match import Memory
from gamed.rooms.opener import Opener
from gamed.rooms.room import Room
from gamed.rooms.seams import Entrant, IViewer
from protocols.limits.budget import NOBODY, Payer
from storage.owners import Arrived


class Addresses(Protocol):
    """Viewers by their numbers. A member's is that of their visit."""

    def number_of(self, viewer: object) -> int: ...

    def find(self, number: int) -> IViewer: ...


@dataclass(frozen=True)
class Parcel:
    """What a live room has besides its checkpoint. Each of `members` has a visit and a seat."""

    members: list[tuple[int, Entrant, int]]
    tap: int
    payer: Payer | None
    match: Memory
    awaited: set[int] | None
    overseers: set[int]
    inputs: dict[int, list[bytes]]


class Handover:
    """`forget` is given a room whose timers must stop, though it has not closed."""

    def __init__(self, opener: Opener, stores: Stores, forget: Callable[[Room], None]) -> None:
        self._directory = opener.directory
        self._runtimes = opener.runtimes
        self._stores = stores
        self._forget = forget

    async def let_go(self, room: Room, addresses: Addresses) -> Parcel:
        """The room stops at once. This returns when all of it is stored."""
        if room.deed:
            self._stores.blueprints.save(room)
        self._stores.checkpoints.let_go(room)
        members = self.abandon(room)
        await self._stores.writes.committed()
        return Parcel(
            [(member.visit, member.entrant, member.seat) for member in members],
            addresses.number_of(room.audience.tap) if room.audience.tap else 0,
            None if room.cost.payer is NOBODY else room.cost.payer,
            room.match.memory(),
            room.restore_wait.awaited if room.restore_wait else None,
            room.overseers,
            {seat: inputs.take() for seat, inputs in room.inputs.items()},
        )

    def abandon(self, room: Room) -> list[Member]:
        """Nothing more of it is stored."""
        self._forget(room)
        return self._directory.let_go(room)

    def read(self, arrived: Arrived, parcel: Parcel) -> Room:
        """It changes nothing, and raises whatever keeps the room from being read."""
        stored = arrived.checkpoint
        state, later = json.loads(stored.snapshot), [json.loads(steps) for steps in stored.steps]
        runtime = self._runtimes[state["game"]]
        room = snapshot.read(runtime, state, later, stored.recording, arrived.deed)
        room.cost.payer, room.overseers = parcel.payer or NOBODY, parcel.overseers
        room.match.recall(parcel.match, arrived.result)
        for seat, inputs in parcel.inputs.items():
            for payload in inputs:
                room.inputs_of(room.seats[seat]).add(payload)
        return room

    def take_up(self, room: Room, parcel: Parcel, addresses: Addresses) -> None:
        for visit, entrant, seat in parcel.members:
            room.audience.members[visit] = Member(visit, entrant, addresses.find(visit), seat)
            if seat in room.seats:
                room.match.note_place(entrant)
        room.audience.tap = addresses.find(parcel.tap) if parcel.tap else None
        if parcel.awaited is not None:
            room.wait_for(parcel.awaited)
        self._directory.add(room, "Took up")
        room.runtime.ticker.hurry(room)
        if room.charter.built and not room.deed:
            room.close(*access.DEMOLISHED)
        with room.wall():
            for member in room.audience:
                room.audience.send_view(member)
                room.match.announce_to(member)
