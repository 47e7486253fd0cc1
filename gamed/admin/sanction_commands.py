"""The privileged commands that punish, and those that undo that."""

from gamed.accounts.bans import Bans, expiry
from gamed.host import Json
from gamed.moderation.sanctions import Moderation


class SanctionCommands:
    """Commands about sanctions."""

    def __init__(self, bans: Bans, moderation: Moderation) -> None:
        self._bans = bans
        self._moderation = moderation

    async def do_kick(self, name: str, reason: str) -> None:
        await self._moderation.kick(name, reason)

    async def do_ban(
        self, target: str, is_name: bool, seconds: int | None, reason: str
    ) -> list[str]:
        return await self._moderation.ban(target, is_name, seconds, reason)

    async def do_unban(self, target: str, is_name: bool) -> None:
        await self._moderation.unban(target, is_name)

    async def do_bans(self) -> list[Json]:
        return [
            {
                "target": ban.target,
                "kind": "player" if ban.player else "address",
                "until": expiry(ban),
                "reason": ban.reason,
            }
            for ban in self._bans.current()
        ]
