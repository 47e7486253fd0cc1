"""Files that players send to their rooms."""

from twisted.internet.defer import Deferred, DeferredLock
from twisted.internet.interfaces import IReactorTime

from gamed.directory import Directory
from gamed.players import Players
from gamed.settings import Limits
from protocols.rates import Quota
from protocols.refusal import Refusal

WAITING_FILES = 16


class Uploads:
    """Games get one file at a time, since reading one may take a second and much memory."""

    def __init__(
        self, clock: IReactorTime, limits: Limits, players: Players, directory: Directory
    ) -> None:
        self._limits = limits
        self._players = players
        self._directory = directory
        self._quota = Quota(clock, lambda: limits.uploads_per_minute)
        self._turn = DeferredLock()

    def admit(self, token: str) -> int:
        """Counts a file that has begun to arrive, and says how many bytes it may have."""
        if not self._quota.take(self._players.by_token(token).id):
            raise Refusal("uploads_per_minute", "You are sending files too fast. Wait a minute.")
        return self._limits.upload_bytes

    def deliver(self, token: str, room: int, name: str, content: bytes) -> Deferred[None]:
        player = self._players.by_token(token).id
        if len(self._turn.waiting) >= WAITING_FILES:
            raise Refusal("busy", "Too many files are being read just now. Try again soon.")
        # A sender who hangs up cancels the answer. That must not reach the game as a fault.
        answer: Deferred[None] = Deferred()
        self._turn.run(self._hand_over, player, room, name, content).chainDeferred(answer)
        return answer

    async def _hand_over(self, player: int, room_id: int, name: str, content: bytes) -> None:
        room = self._directory.rooms.get(room_id)
        if not (room and (seat := room.seat_of(player))):
            raise Refusal("no_room", "You have no seat in that room.")
        await room.upload(seat, name, content)
