"""What the daemon lends a game. Games import these names from `gamed.game`."""

import time
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, ParamSpec, Protocol, TypeVar

Json = dict[str, Any]

P = ParamSpec("P")
T = TypeVar("T")


class Offload(Protocol):
    """Calls a function that blocks, in a thread."""

    def __call__(
        self, work: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs
    ) -> Awaitable[T]: ...


async def alone(file: Path) -> None:
    """Without a cluster there is nobody to share a file with."""


@dataclass(frozen=True)
class Host:
    """
    A game's data folder, its settings, its way to a thread, and the time since the epoch.
    `check_words` refuses a player's text that has a word from the operator's list.

    In a cluster, a file that is written in a folder of `data` reaches every node in a few seconds.
    `share` waits until it is stored for all. If another node wrote that file first, it then holds
    that node's content. It may raise `Refusal`.
    """

    data: Path
    settings: Any  # The game's own table of the settings file, as its `IGame.settings`.
    offload: Offload
    wall: Callable[[], float] = time.time
    check_words: Callable[[str], None] = lambda text: None
    share: Callable[[Path], Awaitable[None]] = alone
