"""The limit on connections from one address."""

from collections.abc import Hashable

from protocols.limits.addresses import subnet_of
from protocols.limits.interfaces import IConnectionLimits
from protocols.refusal import Refusal


class AddressLimit:
    """Holds each address to its share of connections."""

    def __init__(self, limits: IConnectionLimits) -> None:
        self._limits = limits
        self._open: dict[str, set[Hashable]] = {}

    def admit(self, address: str, connection: Hashable) -> None:
        most, subnet = self._limits.connections_per_address, subnet_of(address)
        if len(self._open.get(subnet, ())) >= most and not self._limits.exempts(address):
            raise Refusal(
                "connections_per_address", f"One address may have {most} connections at a time."
            )
        self._open.setdefault(subnet, set()).add(connection)

    def release(self, address: str, connection: Hashable) -> None:
        """Stops counting a connection. Harmless for one that is not counted."""
        connections = self._open.get(subnet := subnet_of(address), set())
        connections.discard(connection)
        if not connections:
            self._open.pop(subnet, None)
