"""What must hold before the server takes on more: a room, bots, a match or a change to keep."""

from gamed.limits import Limits
from gamed.persistence.results import SaveResult
from gamed.persistence.space import Space
from gamed.rooms.drain import Drain
from gamed.rooms.load_gauge import LoadGauge
from protocols.refusal import Refusal
from storage.write_queue import WriteQueue


def cannot_save() -> Refusal:
    return Refusal("storage", "The server cannot save anything just now. Try again soon.")


class Admission:
    """Each check raises `Refusal`, and is made before anything has changed."""

    def __init__(
        self, limits: Limits, drain: Drain, load: LoadGauge, writes: WriteQueue, space: Space
    ) -> None:
        self.drain = drain
        self.load = load
        self._limits = limits
        self._writes = writes
        self._space = space

    @property
    def takes_rooms(self) -> bool:
        return self.takes_matches and not self.load.full

    @property
    def takes_matches(self) -> bool:
        try:
            self.check_match()
        except Refusal:
            return False
        return True

    def check_room(self) -> None:
        self.check_match()
        self.check_load()

    def check_match(self) -> None:
        self.drain.check()
        self.check_storage()
        most = self._limits.unsaved_results
        if len(self._writes) >= most and self._writes.count(SaveResult) >= most:
            raise Refusal("unsaved_results", "The server cannot save results just now.")

    def check_load(self) -> None:
        if self.load.full:
            raise Refusal(
                "server_full", "The server is full. Join an open room, or try again soon."
            )

    def check_growth(self) -> None:
        """For a change that a player asks for, and that may take more space for good."""
        self.check_storage()
        self._space.check()

    def check_storage(self) -> None:
        if self._writes.is_full:
            raise cannot_save()
