"""Bans a player, with their devices and perhaps their addresses, or else a range."""

from collections.abc import Callable
from math import inf

from gamed.accounts.bans import Bans
from gamed.accounts.players import Players
from gamed.accounts.roles import Role
from gamed.limits import Limits
from gamed.lobby.lobby import Lobby
from gamed.moderation.removal import remove
from gamed.moderation.targets import Target
from gamed.moderation.traces import Traces
from protocols.limits.addresses import LOCAL, UNKNOWN, network_of, subnet_of
from protocols.refusal import Refusal
from storage.bans import Ban
from storage.players import DAY_SECONDS
from storage.traces import ADDRESS, DEVICE


class BanEnforcer:
    """Each ban gives the names of those whom it removed. `is_proxy` knows the trusted proxies."""

    def __init__(
        self,
        wall: Callable[[], float],
        limits: Limits,
        is_proxy: Callable[[str], bool],
        players: Players,
        lobby: Lobby,
        bans: Bans,
        traces: Traces,
    ) -> None:
        self._wall = wall
        self._limits = limits
        self._is_proxy = is_proxy
        self._players = players
        self._lobby = lobby
        self._bans = bans
        self._traces = traces

    async def ban_player(
        self, target: Target, until: float | None, reason: str, with_addresses: bool
    ) -> list[str]:
        devices = await self._traces.of(target.id, DEVICE)
        addresses = await self._traces.of(target.id, ADDRESS) if with_addresses else ()
        if not devices and (earlier := self._bans.of(target.id)):  # It has outlasted the traces.
            devices = earlier.devices
        self._bans.remove(target.id)
        self._bans.add(Ban("", target.id, until, reason, devices))
        # An address soon passes to somebody else.
        end = min(until or inf, self._wall() + self._limits.trace_days * DAY_SECONDS)
        for address in filter(self._is_personal, addresses):
            if not self._bans.of(network := str(network_of(subnet_of(address)))):
                self._bans.add(Ban(network, None, end, reason, (), target.id, Role.MODERATOR))
        removed = self._clear_out()
        if target.id not in self._players.online and self._lobby.remove(target.id):
            removed.append(target.name)  # Their seat was kept through a restart.
        return removed

    def ban_range(self, network: str, until: float | None, reason: str, spares: Role) -> list[str]:
        self._bans.add(Ban(network, None, until, reason, spares=spares))
        return self._clear_out()

    def _is_personal(self, address: str) -> bool:
        shared = self._limits.exempts(address) or self._is_proxy(address)
        return not shared and address not in (LOCAL, UNKNOWN)

    def _clear_out(self) -> list[str]:
        removed = []
        for player in list(self._players.online.values()):
            try:
                self._bans.check(player, player.address, player.device)
            except Refusal as refusal:
                if player.token_hash or not player.address:  # Unless they are out already.
                    removed.append(player.name)
                remove(self._players, self._lobby, player.id, refusal)
        return removed
