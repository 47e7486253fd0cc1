"""Tells every node who is banned and who is muted, since its rooms cannot wait to ask."""

from gamed.accounts.bans import Bans
from gamed.accounts.mutes import Mutes, mute_told
from gamed.accounts.players import Player, Players
from gamed.cluster.host.orders import Muting, Restrictions
from gamed.cluster.mesh.calls import Calls
from gamed.cluster.mesh.links import Links


class RestrictionSync:
    """
    Keeps each node's `Restrictions` up to date. Nobody is told of a sanction that ends by time, or
    changes while its player is away, so each arrival is reviewed.
    """

    def __init__(
        self, links: Links, calls: Calls, players: Players, bans: Bans, mutes: Mutes
    ) -> None:
        self._links = links
        self._calls = calls
        self._bans = bans
        self._mutes = mutes
        self._muted: dict[int, Muting] = {}
        self._banned: set[int] = set()
        players.login_changed.append(self._login_changed)
        bans.changed.append(self._ban_changed)
        mutes.changed.append(self._review_mute)

    def send_all(self, run: int) -> None:
        banned = {ban.player for ban in self._bans.current() if ban.player}
        own = {m.player: (mute_told(m, m.player), m.until) for m in self._mutes.current()}
        self._banned |= banned
        self._muted |= own
        self._calls.far(Restrictions, run).replace(banned, self._muted)

    def review(self, player: Player) -> None:
        self._review_mute(player)
        if player.id in self._banned:
            self._ban_changed(player.id)

    def _review_mute(self, player: Player) -> None:
        mute = self._mutes.of(player.id)
        self._set_muted(player.id, (mute_told(mute, player.id), mute.until) if mute else None)

    def _login_changed(self, player: Player) -> None:
        if not player.token_hash:
            self._set_muted(player.id, None)

    def _set_muted(self, player: int, muting: Muting | None) -> None:
        if muting != self._muted.pop(player, None):
            for run in self._links.up:
                self._calls.far(Restrictions, run).set_muted(player, muting)
        if muting:
            self._muted[player] = muting

    def _ban_changed(self, player: int) -> None:
        banned = bool(self._bans.of(player))
        (self._banned.add if banned else self._banned.discard)(player)
        for run in self._links.up:
            self._calls.far(Restrictions, run).set_banned(player, banned)
