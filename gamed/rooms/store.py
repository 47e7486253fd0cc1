"""What a room needs from persistence."""

from collections.abc import Awaitable, Callable
from typing import Protocol

from gamed.achievements import Achievement
from gamed.host import Json
from storage.boards import Ranking
from storage.fixtures import FixtureResult
from storage.matches import Match


class Store(Protocol):
    """One room's way to storage."""

    def keep(self) -> None: ...

    def keep_step(self, step: object) -> None: ...

    def keep_blueprint(self) -> None: ...

    def keep_result(
        self,
        match: Match,
        places: dict[int, str],
        log: str | None,
        recording: bytes | None,
        seal: str,
        fixture: FixtureResult | None,
        then: Callable[[Match], None],
    ) -> None:
        """The match is dated, and `then` is given it as it was stored."""

    def note_abort(self, leavers: list[int]) -> None: ...

    def save_profile(self, player: int, profile: Json) -> None: ...

    def advance(self, player: int, achievement: Achievement) -> None: ...

    def counters(self) -> Awaitable[dict[str, int]]: ...

    def set_counter(self, name: str, value: int) -> None: ...

    def post(self, board: str, player: int, value: int) -> Awaitable[None]: ...

    def ranking(self, board: str, player: int | None) -> Awaitable[Ranking]: ...


class StorageChecks(Protocol):
    """Each raises `Refusal` if storage cannot take that."""

    def check_write(self) -> None: ...

    def check_growth(self) -> None:
        """A change that may take more space for good."""

    def check_result(self) -> None: ...
