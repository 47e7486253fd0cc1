"""Keeps the players who are in no room up to date with the public rooms."""

from twisted.internet.interfaces import IReactorTime

from gamed.lobby.paging import Follower, Pages
from gamed.rooms.index import RoomIndex, in_order
from gamed.rooms.seams import RoomSummary
from protocols.messages import Listing, Rooms

LISTED_ROOMS = 100


class RoomList:
    """The page of public rooms."""

    def __init__(self, clock: IReactorTime, index: RoomIndex) -> None:
        self._listings: dict[int, Listing] = {}
        self._pages: Pages[None] = Pages(clock, lambda _: self.page())
        index.observers.append(self._room_changed)

    def enter(self, follower: Follower) -> None:
        self._pages.follow(follower, None)

    def leave(self, follower: Follower) -> None:
        self._pages.unfollow(follower)

    def page(self) -> Rooms:
        return Rooms(in_order(self._listings.values())[:LISTED_ROOMS])

    def _room_changed(self, room: RoomSummary) -> None:
        before = self._listings.pop(room.id, None)
        if room.listed:
            self._listings[room.id] = room.listing
        if self._listings.get(room.id) != before:
            self._pages.changed()
