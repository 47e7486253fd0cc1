"""What must hold before the server takes on more: a room, bots, a match or a change to keep."""

from collections.abc import Callable

from gamed.rooms.drain import Drain
from gamed.rooms.load_gauge import LoadGauge
from gamed.rooms.store import StorageChecks
from protocols.refusal import Refusal


class Admission:
    """
    The checks before new work. Each check raises `Refusal`, and is made before anything has
    changed. `check_voice` refuses a player who is muted.
    """

    def __init__(
        self,
        drain: Drain,
        load: LoadGauge,
        storage: StorageChecks,
        check_voice: Callable[[int], None],
    ) -> None:
        self.check_voice = check_voice
        self.drain = drain
        self.load = load
        self.storage = storage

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
        self.storage.check_result()

    def check_load(self) -> None:
        if self.load.full:
            raise Refusal(
                "server_full", "The server is full. Join an open room, or try again soon."
            )
