"""The privileged commands that punish a player or an address, and those that undo that."""

from collections import Counter
from collections.abc import Callable
from contextlib import suppress

from gamed.accounts.bans import Bans
from gamed.accounts.mutes import Mutes
from gamed.accounts.restrictions import Term, expiry
from gamed.accounts.roles import Actor, Role
from gamed.admin.arguments import Name, Reason, Seconds, checked_reason
from gamed.admin.table import open_to
from gamed.host import Json
from gamed.moderation.audit import Audit
from gamed.moderation.ban_enforcer import BanEnforcer
from gamed.moderation.notices import WARNING, Notices
from gamed.moderation.sanctions import Sanctions
from gamed.moderation.targets import Targets
from gamed.moderation.traces import Traces
from protocols.limits.addresses import network_of
from protocols.refusal import Refusal
from storage.traces import ADDRESS


class SanctionCommands:
    """Warnings, mutes and kicks."""

    def __init__(
        self, wall: Callable[[], float], targets: Targets, sanctions: Sanctions, audit: Audit
    ) -> None:
        self._wall = wall
        self._targets = targets
        self._sanctions = sanctions
        self._audit = audit

    @open_to(Role.MODERATOR)
    async def do_warn(self, actor: Actor, name: Name, reason: Reason) -> None:
        reason, target = checked_reason(reason), await self._targets.below(actor, name)
        self._sanctions.warn(target, reason)
        self._audit.record(actor, "warn", target.id, reason=reason)

    @open_to(Role.MODERATOR)
    async def do_mute(
        self, actor: Actor, name: Name, seconds: Seconds = None, reason: Reason = ""
    ) -> None:
        reason, target = checked_reason(reason), await self._targets.below(actor, name)
        until = seconds and self._wall() + seconds
        await self._sanctions.mute(target, until, reason)
        self._audit.record(actor, "mute", target.id, reason=reason, until=until)

    @open_to(Role.MODERATOR)
    async def do_unmute(self, actor: Actor, name: Name, reason: Reason = "") -> None:
        reason, target = checked_reason(reason), await self._targets.below(actor, name)
        freed = await self._sanctions.unmute(actor, target)
        self._audit.record(actor, "unmute", freed, reason=reason)

    @open_to(Role.MODERATOR)
    async def do_kick(self, actor: Actor, name: Name, reason: Reason = "") -> None:
        reason, target = checked_reason(reason), await self._targets.below(actor, name)
        self._sanctions.kick(actor, target, reason)
        self._audit.record(actor, "kick", target.id, reason=reason)


class BanCommands:
    """Bans. A `target` is an address or a range if it reads as one, unless it `is_name`."""

    def __init__(
        self,
        wall: Callable[[], float],
        targets: Targets,
        enforcer: BanEnforcer,
        bans: Bans,
        audit: Audit,
    ) -> None:
        self._wall = wall
        self._targets = targets
        self._enforcer = enforcer
        self._bans = bans
        self._audit = audit

    @open_to(Role.MODERATOR)
    async def do_ban(
        self,
        actor: Actor,
        target: Name,
        is_name: bool = False,
        seconds: Seconds = None,
        reason: Reason = "",
        with_addresses: bool = False,
    ) -> list[str]:
        """Gives the names of those who were removed by it."""
        reason, until = checked_reason(reason), seconds and self._wall() + seconds
        if network := _range(actor, target, is_name):
            self._audit.record(actor, "ban", subject=network, reason=reason, until=until)
            return self._enforcer.ban_range(network, until, reason, spares=actor.role)
        player = await self._targets.below(actor, target)
        removed = await self._enforcer.ban_player(player, until, reason, with_addresses)
        self._audit.record(
            actor, "ban", player.id, "with addresses" * with_addresses, reason, until
        )
        return removed

    @open_to(Role.MODERATOR)
    async def do_unban(
        self, actor: Actor, target: Name, is_name: bool = False, reason: Reason = ""
    ) -> None:
        reason, network = checked_reason(reason), _range(actor, target, is_name)
        player = None if network else (await self._targets.below(actor, target)).id
        if not self._bans.of(player or network):
            raise Refusal("no_ban", f"{target!r:.60} has no ban of its own; see the list of bans.")
        self._bans.remove(player or network)
        self._audit.record(actor, "unban", player, network, reason)


class SanctionQueries:
    """What holds now. Only an admin is shown the addresses that a player has used."""

    def __init__(
        self, targets: Targets, bans: Bans, mutes: Mutes, notices: Notices, traces: Traces
    ) -> None:
        self._targets = targets
        self._bans = bans
        self._mutes = mutes
        self._notices = notices
        self._traces = traces

    @open_to(Role.MODERATOR)
    async def do_bans(self, reader: Actor) -> list[Json]:
        """`addresses` counts those banned with a player. A range's own ban is for admins to see."""
        bans = self._bans.current()
        addresses = Counter(ban.origin for ban in bans if ban.origin)
        named = await self._targets.by_ids(ban.player for ban in bans if ban.player)
        return [
            {
                "target": named[ban.player].name if ban.player else ban.target,
                "kind": "player" if ban.player else "address",
                **_term(ban),
                "addresses": addresses[ban.player or 0],
            }
            for ban in bans
            if ban.player or (reader.sees_addresses and not ban.origin)
        ]

    @open_to(Role.MODERATOR)
    async def do_mutes(self) -> list[Json]:
        """`guests` counts those who have inherited one."""
        mutes = self._mutes.current()
        named = await self._targets.by_ids(mute.player for mute in mutes)
        return [
            {"name": named[mute.player].name, **_term(mute), "guests": len(mute.heirs)}
            for mute in mutes
        ]

    @open_to(Role.MODERATOR)
    async def do_sanctions(self, name: Name) -> Json:
        """A mute is `of` the player who was given it. `warnings` are the unacknowledged ones."""
        target = await self._targets.named(name)
        ban, mute = self._bans.of(target.id), self._mutes.of(target.id)
        waiting = self._notices.of(target.id)
        return {
            "name": target.name,
            "ban": ban and _term(ban),
            "mute": mute and _term(mute) | {"of": (await self._targets.by_id(mute.player)).name},
            "warnings": [notice.detail for notice in waiting if notice.reason == WARNING],
        }

    @open_to(Role.ADMIN)
    async def do_addresses(self, name: Name) -> list[str]:
        return list(await self._traces.of((await self._targets.named(name)).id, ADDRESS))


def _term(term: Term) -> Json:
    return {"until": expiry(term), "reason": term.reason}


def _range(actor: Actor, target: str, is_name: bool) -> str:
    """Empty if the target is a name."""
    network = ""
    with suppress(ValueError):
        network = "" if is_name else str(network_of(target))
    if network and actor.role < Role.ADMIN:
        raise Refusal("no_rights", "Bans of addresses are for the role of admin.")
    return network
