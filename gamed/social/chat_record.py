"""The server's own record of recent chat in channels, rooms and teams."""

from collections import OrderedDict, deque
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass
from itertools import count
from weakref import WeakValueDictionary

from gamed.accounts.players import Player, Players
from gamed.limits import Limits
from protocols.refusal import Refusal
from storage import lines
from storage.database import Database
from storage.lines import SaveLine
from storage.players import DELETED, HOUR_SECONDS
from storage.write_queue import WriteQueue

TEAM = "team"

MOST_UNSAID = 500  # No page shows more lines.
_UNSAVED_IDS = 10_000  # A crash may lose the last lines, whose ids open pages still hold.


def room_place(room: int) -> str:
    return f"room {room}"


@dataclass(eq=False)
class Author:
    """Someone who has lines in the record, whether or not they are still here."""

    id: int
    name: str
    blocked: Collection[int]


@dataclass(eq=False, slots=True)
class Line:
    """With no `hearers`, anyone could read it. One that is `removed` stays as evidence."""

    id: int
    at: float
    place: str
    author: Author
    text: str
    hearers: frozenset[int] | None
    removed: bool = False

    def reached(self, player: int) -> bool:
        return self.hearers is None or player in self.hearers


class ChatRecord:
    """
    The latest lines, oldest first. They are stored too, except during a storage fault, which must
    not stop chat. `changed` hears of lines that were removed, or whose author has another name.
    `unsaid` are the last that were removed from rooms and teams.
    """

    def __init__(
        self,
        wall: Callable[[], float],
        limits: Limits,
        database: Database,
        writes: WriteQueue,
        players: Players,
    ) -> None:
        self.changed: list[Callable[[list[Line]], None]] = []
        self.unsaid: deque[Line] = deque(maxlen=MOST_UNSAID)
        self._online = players.online
        self._wall = wall
        self._limits = limits
        self._database = database
        self._writes = writes
        self._lines: OrderedDict[int, Line] = OrderedDict()
        self._authors: WeakValueDictionary[int, Author] = WeakValueDictionary()
        self._crowds: WeakValueDictionary[int, frozenset[int]] = WeakValueDictionary()
        self._ids = count(1)
        players.renamed.append(lambda player, old, new: self._rename(player, new))
        players.deleted.append(self._deleted)

    def __iter__(self) -> Iterator[Line]:
        self._forget_old()
        return iter(self._lines.values())

    def __contains__(self, line: Line) -> bool:
        self._forget_old()
        return line.id in self._lines

    async def load(self) -> None:
        kept = await self._database.run(lines.load)
        authors = {n: Author(n, name, kept.blocks[n]) for n, name in kept.names.items()}
        self._authors.update(authors)
        for saved in kept.lines:
            self._lines[saved.id] = Line(**vars(saved) | {"author": authors[saved.author]})
        self._note_unsaid(self._lines.values())
        self._ids = count(kept.last_id + _UNSAVED_IDS)

    def next_id(self) -> int:
        return next(self._ids)

    def add(
        self, number: int, place: str, player: Player, text: str, hearers: Collection[int] | None
    ) -> Line:
        author = self._authors.setdefault(player.id, Author(player.id, player.name, player.blocked))
        crowd = None
        if hearers is not None:  # Lines with the same hearers share one set.
            crowd = frozenset(hearers)
            if (shared := self._crowds.setdefault(hash(crowd), crowd)) == crowd:
                crowd = shared
        line = self._lines[number] = Line(number, self._wall(), place, author, text, crowd)
        self._forget_old()
        if not self._writes.fault:
            self._save(line)
        return line

    def line(self, number: int) -> Line:
        self._forget_old()
        if line := self._lines.get(number):
            return line
        raise no_such_line()

    def by(self, author: int) -> list[Line]:
        return [line for line in self if line.author.id == author]

    def remove(self, removed: list[Line]) -> None:
        for line in removed:
            line.removed = True
            self._save(line)
        self._note_unsaid(removed)
        self._announce(removed)

    def player_arrived(self, player: Player) -> None:
        """From now on their lines go by the blocks of this login."""
        if author := self._authors.get(player.id):
            author.blocked = player.blocked

    def _note_unsaid(self, some: Collection[Line]) -> None:
        self.unsaid.extend(line for line in some if line.removed and line.hearers)

    def _deleted(self, player: int) -> None:
        """The blocks on them are about to go, and their lines to be sent again with no name."""
        if author := self._authors.get(player):
            blockers = (one.id for one in self._online.values() if player in one.blocked)
            author.blocked = {*author.blocked, *blockers}
        self._rename(player, DELETED)

    def _rename(self, player: int, name: str) -> None:
        if author := self._authors.get(player):
            author.name = name
            self._announce([line for line in self.by(player) if not line.removed])

    def _announce(self, changed: list[Line]) -> None:
        for listener in self.changed:
            listener(changed)

    def _save(self, line: Line) -> None:
        said = line.id, line.at, line.place, line.author.id, line.text
        self._writes.put(SaveLine(*said, line.hearers, line.removed))

    def _forget_old(self) -> None:
        kept, oldest = self._lines, self._wall() - self._limits.chat_hours * HOUR_SECONDS
        while kept and (
            len(kept) > self._limits.stored_chat_lines or next(iter(kept.values())).at < oldest
        ):
            kept.popitem(last=False)


def no_such_line() -> Refusal:
    return Refusal("no_line", "The server no longer has that line.")
