"""Who may approach whom, with a private message or a request to be friends."""

from twisted.internet.interfaces import IReactorTime

from gamed.accounts.players import Player, Players
from gamed.limits import Limits
from protocols.limits.rates import AddressQuota, Quota
from protocols.refusal import Refusal
from storage.players import DAY_SECONDS, StoredPlayer


class Strangers:
    """Blocks, whether or not the other is here, and how many strangers one may approach a day."""

    def __init__(self, clock: IReactorTime, limits: Limits, players: Players) -> None:
        self._online = players.online
        self._by_player = Quota(clock, lambda: limits.strangers_per_day, lambda: DAY_SECONDS)
        self._by_address = AddressQuota(
            clock, limits.exempts, lambda: limits.address_strangers_per_day, lambda: DAY_SECONDS
        )

    def check_blocks(self, player: Player, other: StoredPlayer) -> None:
        # The newest blocks of someone who is logged in may not be stored yet.
        if player.id in self._online.get(other.id, other).blocked:
            raise Refusal("blocked", f"{other.name} is not taking that from you.")
        if other.id in player.blocked:
            raise Refusal("blocked", f"You have blocked {other.name}. Unblock them first.")

    def refusal(self, player: Player) -> Refusal | None:
        """Why they may approach no more, if they may not."""
        if not self._by_player.allows(player.id):
            return Refusal("strangers_per_day", "You have approached too many new people today.")
        if not self._by_address.allows(player.address):
            detail = "Your address has approached too many new people today."
            return Refusal("address_strangers_per_day", detail)
        return None

    def count(self, player: Player) -> None:
        self._by_player.take(player.id)
        self._by_address.take(player.address)
