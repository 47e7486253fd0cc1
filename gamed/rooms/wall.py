"""The wall around a game's faults: an exception closes its room, and goes no further."""

from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from functools import partial

from twisted.logger import Logger

from gamed.host import T
from gamed.rooms.state import RoomState
from protocols.refusal import Refusal

_log = Logger()


class Wall:
    """
    A context manager that contains a game's exceptions. `close` is given a reason and a detail.
    """

    def __init__(self, room: RoomState, close: Callable[[str, str], None]) -> None:
        self._room = room
        self._close = close

    @contextmanager
    def __call__(self, allow: type[Exception] | tuple[()] = ()) -> Iterator[None]:
        try:
            yield
        except allow:
            raise
        except Exception:
            self.fail()

    def fail(self) -> None:
        """For an `except` clause, where a `with` would cost too much."""
        room = self._room
        _log.failure("Room {room} of {game} failed", room=room.charter.id, game=room.game.name)
        self._close("room_failed", "Something went wrong in this room, so it has closed.")

    async def follow(
        self, work: Awaitable[T], then: Callable[[T], None], refused: Callable[[Refusal], None]
    ) -> None:
        """Brings the outcome of some work back inside, if the room is still open."""
        with self():
            try:
                outcome = partial(then, await work)
            except Refusal as refusal:
                outcome = partial(refused, refusal)
            if not self._room.closed:
                outcome()
