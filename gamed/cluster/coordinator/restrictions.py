"""Tells every node who is banned and who is muted, since its rooms cannot wait to ask."""

from gamed.accounts.bans import Bans
from gamed.accounts.mutes import Mutes, mute_told
from gamed.accounts.players import Player, Players
from gamed.cluster.host.orders import Muting, Restrictions
from gamed.cluster.mesh.calls import Calls
from gamed.cluster.mesh.links import Links


class RestrictionSync:
    """Keeps each node's `Restrictions` up to date."""

    def __init__(
        self, links: Links, calls: Calls, players: Players, bans: Bans, mutes: Mutes
    ) -> None:
        self._links = links
        self._calls = calls
        self._online = players.online
        self._bans = bans
        self._mutes = mutes
        self._muted: dict[int, Muting] = {}
        bans.changed.append(self._ban_changed)
        mutes.changed.append(self.review_mute)

    def send_all(self, run: int) -> None:
        banned = {ban.player for ban in self._bans.current() if ban.player}
        own = {m.player: (mute_told(m, m.player), m.until) for m in self._mutes.current()}
        self._muted = own | {one: m for one, m in self._muted.items() if one in self._online}
        self._calls.far(Restrictions, run).replace(banned, self._muted)

    def review_mute(self, player: Player) -> None:
        mute = self._mutes.of(player.id)
        muting = (mute_told(mute, player.id), mute.until) if mute else None
        if muting != self._muted.pop(player.id, None):
            for run in self._links.up:
                self._calls.far(Restrictions, run).set_muted(player.id, muting)
        if muting:
            self._muted[player.id] = muting

    def _ban_changed(self, player: int) -> None:
        for run in self._links.up:
            self._calls.far(Restrictions, run).set_banned(player, bool(self._bans.of(player)))
