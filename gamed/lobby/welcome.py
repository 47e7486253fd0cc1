"""Whether blocks let some players ask anything of others."""

from gamed.accounts.players import Player
from protocols.refusal import Refusal


def check_welcome(askers: list[Player], asked: list[Player]) -> None:
    if any(asker.id in other.blocked for asker in askers for other in asked):
        raise Refusal("blocked", f"{asked[0].name} is not taking that from you.")
    if any(other.id in asker.blocked for asker in askers for other in asked):
        raise Refusal("blocked", "You or a team-mate have blocked them. Unblock them first.")
