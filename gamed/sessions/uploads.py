"""Files that players send to their rooms, and fetch from them."""

from collections.abc import Awaitable, Callable

from twisted.internet.defer import Deferred
from twisted.internet.interfaces import IReactorTime

from gamed.accounts.players import Players
from gamed.host import T
from gamed.limits import Limits
from gamed.rooms.access import no_seat
from gamed.rooms.seams import IRoomHandle, Rooms
from protocols.limits.budget import Budget
from protocols.limits.fair_queue import FairQueue
from protocols.limits.rates import Quota
from protocols.limits.shield import shielded
from protocols.refusal import Refusal

FILES_AT_ONCE, WAITING_FILES = 2, 16


def too_many_files() -> Refusal:
    return Refusal("uploads_per_minute", "You are sending files too fast. Wait a minute.")


def file_queue(clock: IReactorTime) -> FairQueue:
    busy = "Too many files are being read just now. Try again soon."
    return FairQueue(clock, FILES_AT_ONCE, WAITING_FILES, busy)


class Uploads:
    """
    The queue of players' files. Games get few files at a time, since reading one may take seconds
    and much memory.
    """

    def __init__(
        self, clock: IReactorTime, limits: Limits, players: Players, rooms: Rooms, budget: Budget
    ) -> None:
        self._limits = limits
        self._players = players
        self._rooms = rooms
        self._quota = Quota(clock, lambda: limits.uploads_per_minute)
        self._budget = budget
        self._queue = file_queue(clock)

    def admit(self, token: str) -> int:
        """Counts a file that has begun to arrive, and says how many bytes it may have."""
        if not self._quota.take(self._players.by_token(token).id):
            raise too_many_files()
        return self._limits.upload_bytes

    def deliver(self, token: str, room: int, name: str, content: bytes) -> Deferred[None]:
        return self._in_turn(
            token, room, lambda handle, player: handle.upload(player, name, content)
        )

    def fetch(self, token: str, room: int) -> Deferred[bytes]:
        self.admit(token)
        return self._in_turn(token, room, lambda handle, player: handle.download(player))

    def _in_turn(
        self, token: str, number: int, work: Callable[[IRoomHandle, int], Awaitable[T]]
    ) -> Deferred[T]:
        async def hand_over() -> T:
            async with self._queue.turn(payer):
                try:
                    handle = self._rooms.handle(number)
                except Refusal:  # A stranger must not learn which private rooms are open.
                    raise no_seat() from None
                return await work(handle, payer.player)

        payer = self._players.by_token(token).payer
        self._budget.check(payer)
        # A sender who hangs up cancels the answer. That must not reach the game as a fault.
        return shielded(self._budget.follow(payer, hand_over()))
