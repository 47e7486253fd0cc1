"""How many rooms one player, and one address, may have open."""

from collections.abc import Sequence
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


def check_allowance(limits: Limits, tenants: Sequence[Tenant], opener: Payer, built: bool) -> None:
    most = limits.rooms_per_player
    if not built and sum(one.player == opener.player for one in tenants) >= most:
        raise Refusal("rooms_per_player", f"You have {most} rooms open. Empty ones close soon.")
    most = limits.rooms_per_address
    if not opener.exempt and sum(one.subnet == opener.subnet for one in tenants) >= most:
        detail = f"Your address has {most} rooms open. Empty ones close soon."
        raise Refusal("rooms_per_address", detail)
