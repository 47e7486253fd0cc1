"""The rooms that a Habbo client can find: Plaza's public ones, and those that players built."""

from collections import deque
from collections.abc import Iterator
from dataclasses import replace

from gamed.games.plaza.habbo import spelling
from gamed.games.plaza.habbo.visit import Visit
from protocols.building import BuiltRoom, BuiltRooms
from protocols.habbo import commands, hotel
from protocols.messages import Listing
from protocols.vocabulary import Event

GAME = "plaza"
TABS = hotel.Tabs([hotel.Tab("hotel_view"), hotel.Tab("myworld_view")])

_OPEN, _PASSWORD = 0, 2
_SHOW_OWNER = 8
_FILTERS = ("owner:", "roomname:", "tag:", "group:")  # Nitro puts one before what was typed.


class Navigator:
    def __init__(self, capacity: int) -> None:
        self.public: list[Listing] = []
        self.built = BuiltRooms(0, False, [], [], [])
        self.searches: deque[commands.Search] = deque()  # Each waits for fresh lists.
        self._capacity = capacity

    def answer_search(self) -> Iterator[Event]:
        if self.searches:
            search = self.searches.popleft()
            query = search.query.casefold()
            wanted = query.partition(":")[2] if query.startswith(_FILTERS) else query
            sections = [
                hotel.Section(title, title, 0, False, 0, found)
                for title, rooms in self._sections(mine=search.tab == "myworld_view").items()
                if (found := [r for r in rooms if wanted in f"{r.name} {r.owner_name}".casefold()])
            ]
            yield hotel.Found(search.tab, search.query, sections)

    def describe(self, number: int, visit: Visit | None) -> hotel.Room:
        """One that is not listed may be private, so the client is told to ask for its key."""
        if visit and visit.entered.room == number:
            return self._room(number, visit.entered.name, visit.owner, len(visit.occupants))
        known = [*self._sections(mine=False).values(), *self._sections(mine=True).values()]
        unlisted = replace(self._room(number, f"Room {number}", "", 0), door=_PASSWORD)
        return next((room for rooms in known for room in rooms if room.room == number), unlisted)

    def _sections(self, mine: bool) -> dict[str, list[hotel.Room]]:
        def built(rooms: list[BuiltRoom]) -> list[hotel.Room]:
            return [self._room(r.id, r.name, r.owner, r.players) for r in rooms if r.game == GAME]

        if mine:
            return {"Your rooms": built(self.built.own), "Friends' rooms": built(self.built.shared)}
        others = {room.id for room in self.built.others}
        public = [r for r in self.public if r.game == GAME and not (r.reserved or r.id in others)]
        return {
            "Public rooms": [self._room(r.id, r.name, "", r.players) for r in public],
            "Built by players": built(self.built.others),
        }

    def _room(self, number: int, name: str, owner: str, people: int) -> hotel.Room:
        flags = _SHOW_OWNER if owner else 0
        name, owner = spelling.name(name), spelling.name(owner)
        return hotel.Room(number, name, 0, owner, _OPEN, people, self._capacity, flags=flags)
