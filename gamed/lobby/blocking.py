"""Whether blocks let some players hear others, or ask anything of them."""

from collections.abc import Collection
from typing import Protocol

from gamed.accounts.players import Player
from protocols.refusal import Refusal


class Speaker(Protocol):
    """A player, or the author of a line who has gone."""

    @property
    def id(self) -> int: ...

    @property
    def blocked(self) -> Collection[int]: ...


def hears(hearer: Player, speaker: Speaker) -> bool:
    """Blocking the staff hides no line from them."""
    hidden = hearer.id in speaker.blocked and not hearer.role
    return not (hidden or speaker.id in hearer.blocked)


def check_welcome(askers: list[Player], asked: list[Player]) -> None:
    if any(asker.id in other.blocked for asker in askers for other in asked):
        raise Refusal("blocked", f"{asked[0].name} is not taking that from you.")
    if any(other.id in asker.blocked for asker in askers for other in asked):
        raise Refusal("blocked", "You or a team-mate have blocked them. Unblock them first.")
