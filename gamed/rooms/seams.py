"""
The interfaces between a room and the rest of the daemon.

Only values cross them, and every answer may come later, so the two sides need not share a process.
Calls to one room arrive in order, and so does all that one room sends. No more is promised.
"""

from collections.abc import Awaitable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Protocol, TypeVar

from twisted.internet.defer import Deferred
from zope.interface import Attribute, Interface

from gamed.host import Json
from gamed.rooms.allowance import Tenant
from gamed.table import Fixture
from protocols.inputs import Shortcut
from protocols.limits.budget import NOBODY, Payer
from protocols.matches import Abort, ClaimWin, PlayOn, Resign
from protocols.messages import Achieved, Listing
from protocols.transport.lane import Lane
from protocols.vocabulary import Packet
from storage.fixtures import FixtureResult
from storage.matches import Match
from storage.ratings import Rating

T = TypeVar("T")
Ending = Resign | Abort | PlayOn | ClaimWin


@dataclass(frozen=True)
class Entrant:
    """A player, as a room knows them. `profiles` are by game."""

    id: int
    name: str
    profiles: dict[str, Json]
    payer: Payer
    staff: bool


@dataclass(frozen=True)
class Arrival:
    """
    A wish to enter a room. `visit` names the stay in later calls. One that is `resuming` needs no
    key, and only takes up a seat that is already theirs. `blocked` says that one of the room's
    `keepers` blocks them. `unplayable` says what their device lacks, by game.
    """

    visit: int
    entrant: Entrant
    key: str = ""
    spectate: bool = False
    resuming: bool = False
    blocked: bool = False
    unplayable: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class RoomSummary:
    """
    What the rest of the daemon knows of a room, which may be a little out of date.

    `people` says of each seated player whether they are away. `match` counts the room's matches
    while one is under way, and is 0 between them. `keepers` are its owner and its host.
    A room that a sanction has unlisted is `private`. It counts against its `tenant`'s allowance.

    `fixture` is the id of a tournament's match, or empty. Once that is `decided`, its result is
    stored or on its way, even if the room has closed. One that closes undecided never has a result.
    """

    listing: Listing
    private: bool
    spectators: int
    people: dict[int, bool]
    keepers: set[int]
    sides: list[list[int]]
    options: dict[str, str]
    match: int
    rated: bool
    has_result: bool
    wanted: bool
    closed: bool
    fixture: str
    decided: bool
    tenant: Tenant

    @property
    def id(self) -> int:
        return self.listing.id

    @property
    def listed(self) -> bool:
        """An arranged room that all have left is kept for its own players alone."""
        return not (self.closed or self.private or (self.sides and not self.people))

    @property
    def counts(self) -> bool:
        """Whether its match does, or may: one that the lobby has arranged is yet to say."""
        if self.fixture:
            return not self.decided
        if self.match:
            return self.rated
        return sum(map(bool, self.sides)) > 1 and not self.has_result


@dataclass(frozen=True)
class Progress:
    """
    How a fixture stands: each side's score, `seconds` after its room opened. `liveliness` sums the
    changes of score between the times that it was asked for, the recent ones counting most.
    """

    scores: list[int]
    seconds: float
    liveliness: float


class IViewer(Interface):
    """Someone who is connected to a room, as the room reaches them."""

    congested: bool = Attribute("Whether they are behind in reading, and should miss frames.")
    lane: Lane | None = Attribute("A quicker way than `send`, if their socket is in this process.")

    def send(packet: Packet) -> None:
        """The first is always `Entered`."""

    def hear(speaker: int, packet: Packet) -> None:
        """A line of chat, which they skip if a block stands between them and that player."""

    def refused(command: int, reason: str, detail: str) -> None:
        """A game command of that type was turned down."""

    def evicted(reason: str, detail: str) -> None:
        """They are no longer in the room, and nothing follows."""


class IRoomHandle(Interface):
    """
    One room, as sessions, the lobby and the control socket reach it. An answer may be a `Refusal`,
    and then nothing has changed. A call about a visit that has ended does nothing.
    """

    def enter(arrival: Arrival, viewer: IViewer) -> Deferred[None]:
        """Checks the key and the space, and seats them, in one step."""

    def rejoin(visit: int, successor: int, viewer: IViewer) -> Deferred[bool]:
        """The visit goes on under a new number, at another socket. False if it has ended."""

    def seat(entrants: Sequence[Entrant]) -> Deferred[None]:
        """Seats them all at once, so that no bot comes between. Each then enters, resuming."""

    def add_to_side(side: int, player: int) -> Deferred[None]:
        """Lets someone who has joined a fixture's team since it opened sit, as any member may."""

    def leave(visit: int) -> Deferred[None]:
        """Ends the visit, and gives up its seat."""

    def drop(visit: int) -> Deferred[None]:
        """Ends the visit, and holds its seat."""

    def release(player: int) -> Deferred[None]:
        """Gives up their seat, if it is only being held."""

    def put_out(visit: int, folded_name: str) -> Deferred[None]:
        """The host sends someone out, and bars them for a while."""

    def follow_block(blocker: int, player: int) -> Deferred[None]:
        """Sends that player out, if the blocker is the host or the owner and no match is rated."""

    def rename(player: int, name: str) -> Deferred[None]:
        """Shows that player by their new name, if they sit or watch there."""

    def command(visit: int, payload: bytes) -> None:
        """A game command. A refusal goes to the viewer, so that a move needs no answer."""

    def shortcut(visit: int) -> Shortcut | None:
        """
        A way for a seated player's inputs that passes `command` by. This alone is answered at once,
        and is no value, so a handle to another process always gives None.
        """

    def say(visit: int, text: str, to_team: bool, line: int) -> Deferred[list[int] | None]:
        """A line of chat that has been checked, and its id. Gives the players it was sent to."""

    def wish_rematch(player: int, speakers: dict[int, list[str]]) -> Deferred[list[str]]:
        """Gives the names of all who are willing. `speakers` has whom each player speaks for."""

    def end_match(player: int, command: Ending) -> Deferred[None]:
        """A seated player's wish to end the match early, or the taking back of one."""

    def upload(player: int, name: str, content: bytes) -> Deferred[None]:
        """Hands a seated player's file to the game."""

    def download(player: int) -> Deferred[bytes]:
        """The room as a file, for a seated player."""

    def state(key: str) -> Deferred[Json]:
        """What a spectator sees."""

    def progress() -> Deferred[Progress | None]:
        """None unless a fixture's match is under way. It is cheap enough to ask each second."""

    def tap(viewer: IViewer | None) -> Deferred[list[bytes]]:
        """
        Makes that viewer the room's one tap. It is no member, and is sent all that a spectator is,
        but for chat, whatever the delay. The answer is a keyframe: the payloads, from `Entered` on,
        that lead up to what is sent after it. Ask again for another. None takes the tap away.
        """

    def let_watch(player: int | None) -> Deferred[str]:
        """Gives its key. That player may then watch it, even if it is for its owner's friends."""

    def ping() -> Deferred[None]:
        """Answers after all that the room has sent so far."""

    def close(reason: str, detail: str) -> Deferred[None]:
        """Everyone in it is told why."""


class IRoomWatcher(Interface):
    """Whoever lists a room."""

    def room_changed(summary: RoomSummary) -> None:
        """Follows each coming and going, each beginning and end of a match, and the closing."""


class IPlayerEvents(Interface):
    """What a room does to players beyond its walls."""

    def profile_changed(player: int, game: str, profile: Json) -> None:
        """It is on its way to storage."""

    def advanced(player: int, news: Achieved) -> None:
        """Their progress has been stored."""

    def match_aborted(game: str, leavers: list[int]) -> None:
        """They have spoilt a match by leaving or aborting it as it began."""

    def match_ended(match: Match, ratings: dict[int, Rating]) -> None:
        """It has been stored, with these new ratings."""

    def fixture_ended(result: FixtureResult) -> None:
        """It has been stored. After a kill this is not repeated: `storage.fixtures` has it."""


class Rooms(Protocol):
    """Opens rooms, and gives their handles."""

    def handle(self, room: int) -> IRoomHandle:
        """It raises `Refusal` if no such room is open."""

    def open(
        self,
        game: str,
        values: Mapping[str, str],
        bots: int = 0,
        owner: Payer = NOBODY,
        key: str = "",
    ) -> Awaitable[int]:
        """Gives its id. With a `key` it is private."""

    def arrange(
        self, game: str, values: Mapping[str, str], sides: list[list[int]], bots: int, payer: Payer
    ) -> Awaitable[int]: ...

    def open_fixture(
        self,
        game: str,
        values: Mapping[str, str],
        fixture: Fixture,
        deal: Json,
        present: Sequence[Entrant],
        payer: Payer = NOBODY,
        key: str = "",
    ) -> Awaitable[int]:
        """
        Opens a tournament's match, which begins at once, and gives its room. Ask for a whole round
        together: they are paced. A fixture that has an open room gets that one again.

        Those `present` are seated in order while their side has space, and should then enter,
        resuming. Any other member takes a bot's seat by entering, with no key. A side that has
        players, and none seated as the match begins, loses, so wait for them before asking.

        `payer` pays for the room for as long as it lasts, but it is in no allowance, opens on a
        full server and is never shed. It is refused in a drain, or if no result could be stored.
        """


class Deals(Protocol):
    """
    What the matches of a tournament's round share. `size` is a team's, and the director is
    `trusted` if they are an operator or an admin.
    """

    def check(
        self, game: str, values: Mapping[str, str], size: int, trusted: bool
    ) -> Awaitable[None]:
        """For a new tournament. It raises `Refusal`, with the cause."""

    def deal(
        self, game: str, values: Mapping[str, str], size: int, trusted: bool, id: str, number: int
    ) -> Awaitable[Json]:
        """
        A deal for `open_fixture`. Store it, and never serve it. It may take seconds, or be refused.
        `id` is unique on this server, and `number` counts the tournament's deals from 0. Whoever
        has seen a deal knows it, so a team that plays again needs another.
        """

    def end(self, id: str) -> Awaitable[None]:
        """
        Nobody is still to play it, so its replays and its finished rooms open. Call it for each id
        that was dealt, even in a cancelled tournament. It is stored, and can be repeated.
        """


class Seam(Protocol):
    """Gives what to call in place of `target`, across that room's edge."""

    def __call__(self, interface: Any, target: T, room: int) -> T: ...


def direct(interface: Any, target: T, room: int) -> T:
    """The seam within one process."""
    return target
