"""Keeps the players who are in no room up to date with the public rooms."""

from twisted.internet.interfaces import IReactorTime

from gamed.audience import Viewer
from gamed.lobby.paging import Pages
from gamed.rooms.directory import Directory, in_order
from gamed.rooms.room import Room
from protocols.messages import Listing, Rooms

LISTED_ROOMS = 100


class RoomList:
    def __init__(self, clock: IReactorTime, directory: Directory) -> None:
        self._listings: dict[int, Listing] = {}
        self._pages: Pages[None] = Pages(clock, lambda _: self.page())
        directory.observers.append(self._room_changed)

    def enter(self, viewer: Viewer) -> None:
        self._pages.follow(viewer, None)

    def leave(self, viewer: Viewer) -> None:
        self._pages.unfollow(viewer)

    def page(self) -> Rooms:
        return Rooms(in_order(self._listings.values())[:LISTED_ROOMS])

    def _room_changed(self, room: Room) -> None:
        before = self._listings.pop(room.charter.id, None)
        if not (room.closed or room.charter.key):
            self._listings[room.charter.id] = room.listing()
        if self._listings.get(room.charter.id) != before:
            self._pages.changed()
