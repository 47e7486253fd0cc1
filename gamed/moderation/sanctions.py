"""The sanctions short of a ban: a warning, a mute and a kick."""

from gamed.accounts.mutes import Mutes, mute_told
from gamed.accounts.players import Players
from gamed.accounts.roles import Actor
from gamed.lobby.lobby import Lobby
from gamed.moderation.notices import WARNING, Notices
from gamed.moderation.removal import remove
from gamed.moderation.targets import Target, Targets
from gamed.moderation.traces import Traces
from protocols.refusal import Refusal
from storage.mutes import Mute
from storage.traces import DEVICE


class Sanctions:
    """Each takes effect, and tells the player."""

    def __init__(
        self,
        players: Players,
        lobby: Lobby,
        notices: Notices,
        mutes: Mutes,
        traces: Traces,
        targets: Targets,
    ) -> None:
        self._players = players
        self._lobby = lobby
        self._notices = notices
        self._mutes = mutes
        self._traces = traces
        self._targets = targets

    def warn(self, target: Target, reason: str) -> None:
        if not reason:
            raise Refusal("bad_text", "A warning needs a reason.")
        self._notices.tell(target.id, WARNING, f"A moderator has warned you: {reason}")

    async def mute(self, target: Target, until: float | None, reason: str) -> None:
        mute = Mute(target.id, until, reason, await self._traces.of(target.id, DEVICE))
        self._mutes.add(mute)
        self._notices.tell(target.id, "muted", mute_told(mute, target.id))

    async def unmute(self, actor: Actor, target: Target) -> int:
        """Lifts the mute that reaches them, for all whom it reaches. Gives whose it was."""
        if (mute := self._mutes.of(target.id)) is None:
            raise Refusal("no_mute", f"{target.name} is not muted.")
        actor.check_outranks((await self._targets.by_id(mute.player)).role)
        self._mutes.remove(mute.player)
        for player in {target.id, mute.player}:
            if not self._mutes.of(player):
                self._notices.tell(player, "unmuted", "You are no longer muted.")
        return mute.player

    def kick(self, actor: Actor, target: Target, reason: str) -> None:
        who = "A moderator" if actor.player else "An operator"
        why = Refusal("kicked", f"{who} has removed you. {reason}".strip())
        hears = self._players.online.get(target.id) in self._lobby.presence.present
        if not remove(self._players, self._lobby, target.id, why):
            raise Refusal("no_player", f"{target.name} is not logged in.")
        if not hears:
            self._notices.tell(target.id, why.reason, why.detail)
