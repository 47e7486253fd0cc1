"""What the core stands on."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from pathlib import Path
from random import Random

from twisted.internet.interfaces import IReactorTime

from gamed.host import Offload, alone
from gamed.limits import Limits
from gamed.rooms.seams import Seam, direct
from gamed.service import datafolder
from gamed.service.settings import Settings
from protocols.limits.budget import Budget
from storage.database import Database
from storage.unsaved import UnsavedFile


@dataclass(frozen=True)
class Surroundings:
    """
    What the daemon gives the core, and a test replaces. `clock` is monotonic and times everything;
    `wall` only dates what is stored.
    """

    settings: Settings
    clock: IReactorTime
    wall: Callable[[], float]
    random: Random
    budget: Budget
    database: Database
    unsaved: UnsavedFile
    offload: Offload
    seam: Seam = direct
    share: Callable[[Path], Awaitable[None]] = alone

    @property
    def limits(self) -> Limits:
        return self.settings.limits

    def last_backup(self) -> float:
        return datafolder.last_backup(self.settings.data)
