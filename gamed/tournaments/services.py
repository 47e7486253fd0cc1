"""What the parts of one tournament work with."""

from collections.abc import Callable, Container, Coroutine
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
from protocols.limits.rates import Quota
from storage.database import Database, Unavailable
from storage.write_queue import WriteQueue

_log = Logger()


@dataclass(frozen=True)
class Services:
    """
    All tournaments share these. `games` are those that are on. `online` has the players who are
    logged in, and `dealt` the deals that each has caused of late, by id.
    """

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
    games: Container[str]
    dealt: Quota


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
