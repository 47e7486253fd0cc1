"""What the parts of one tournament work with."""

from collections.abc import Callable, Coroutine
from dataclasses import dataclass
from typing import Any

from twisted.internet.defer import Deferred
from twisted.internet.interfaces import IReactorTime
from twisted.logger import Logger

from gamed.accounts.players import Player
from gamed.host import Offload
from gamed.limits import Limits
from gamed.rooms.admission import Admission
from gamed.rooms.index import RoomIndex
from gamed.rooms.seams import Deals, Rooms
from gamed.tournaments.fetcher import Fetcher
from storage.database import Database, Unavailable
from storage.write_queue import WriteQueue

_log = Logger()


@dataclass(frozen=True)
class Services:
    """All tournaments share these. `online` has those who are logged in, by id."""

    clock: IReactorTime
    wall: Callable[[], float]
    limits: Limits
    offload: Offload
    database: Database
    writes: WriteQueue
    rooms: Rooms
    index: RoomIndex
    deals: Deals
    admission: Admission
    fetcher: Fetcher
    online: dict[int, Player]


def spawn(work: Coroutine[Any, Any, None]) -> None:
    """For work that nobody waits for, and that is tried again if storage was not to be had."""

    async def guarded() -> None:
        try:
            await work
        except Unavailable:
            pass
        except Exception:
            _log.failure("A tournament's work failed")

    Deferred.fromCoroutine(guarded())
