"""How many rooms one player, and one address, may have open."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from gamed.limits import Limits
from gamed.table import Charter
from protocols.limits.budget import Payer
from protocols.refusal import Refusal


class Tenant(NamedTuple):
    """Whom a room counts against. A built one has no `player`, and a fixture no `subnet`."""

    player: int | None
    subnet: str | None


def tenant_of(charter: Charter, payer: Payer) -> Tenant:
    return Tenant(
        None if charter.built else charter.owner, None if charter.fixture else payer.subnet
    )


class Tenants:
    """Counts rooms by their tenants."""

    def __init__(self, tenants: Iterable[Tenant] = ()) -> None:
        self._counts: Counter[int | str | None] = Counter(key for one in tenants for key in one)

    def add(self, tenant: Tenant) -> None:
        self._counts.update(tenant)

    def remove(self, tenant: Tenant) -> None:
        for key in tenant:
            self._counts[key] -= 1
            if not self._counts[key]:
                del self._counts[key]

    def check_allowance(self, limits: Limits, opener: Payer, built: bool) -> None:
        most = limits.rooms_per_player
        if not built and self._counts[opener.player] >= most:
            raise Refusal("rooms_per_player", f"You have {most} rooms open. Empty ones close soon.")
        most = limits.rooms_per_address
        if not opener.exempt and self._counts[opener.subnet] >= most:
            detail = f"Your address has {most} rooms open. Empty ones close soon."
            raise Refusal("rooms_per_address", detail)
