"""Who has a role, and telling everyone so."""

from collections.abc import Callable

from gamed.accounts.players import Player, Players
from gamed.accounts.roles import Role
from gamed.limits import Limits
from gamed.lobby.presence import Presence
from protocols.lobby import Notice
from protocols.moderation import Staff, StaffMember
from protocols.refusal import Refusal
from storage import staff
from storage.database import Database
from storage.players import StoredPlayer

_NEWS = {
    Role.PLAYER: "You no longer have a role.",
    Role.MODERATOR: "You are now a moderator.",
    Role.ADMIN: "You are now an admin.",
}


class StaffList:
    """
    The moderators and admins, whether or not they are logged in. `appointed` hears of a
    change of role of someone who is.
    """

    def __init__(
        self, limits: Limits, database: Database, players: Players, presence: Presence
    ) -> None:
        self.appointed: list[Callable[[Player], None]] = []
        self._limits = limits
        self._database = database
        self._players = players
        self._presence = presence
        self._members: dict[int, tuple[str, Role]] = {}
        presence.arrived.append(self._arrived)
        players.renamed.append(self._renamed)
        players.deleted.append(self._deleted)

    async def load(self) -> None:
        for player, name, role in await self._database.run(staff.load):
            self._members[player] = name, Role(role)

    def members(self) -> list[StaffMember]:
        return [StaffMember(name, str(role)) for name, role in sorted(self._members.values())]

    def role_of(self, player: int) -> Role:
        return self._members[player][1] if player in self._members else Role.PLAYER

    async def appoint(self, stored: StoredPlayer, role: Role) -> None:
        if role and not stored.password:
            raise Refusal("no_password", f"{stored.name} must add a password to have a role.")
        if role and not stored.role and len(self._members) >= (most := self._limits.staff_members):
            raise Refusal("staff_members", f"At most {most} players can have a role.")
        name = await self._database.run(staff.set_role, stored.id, stored.role, role)
        if name is None:
            raise Refusal("no_player", f"{stored.name}'s account has just changed. Try again.")
        if role:
            self._members[stored.id] = name, role
        else:
            self._members.pop(stored.id, None)
        self._tell_everyone()
        if player := self._players.online.get(stored.id):
            player.role = role
            if role != stored.role:
                player.send(Notice("role", _NEWS[role]))
            for listener in self.appointed:
                listener(player)

    def _arrived(self, player: Player) -> None:
        if self._members:
            player.send(Staff(self.members()))

    def _renamed(self, player: int, old: str, new: str) -> None:
        if role := self.role_of(player):
            self._members[player] = new, role
            self._tell_everyone()

    def _deleted(self, player: int) -> None:
        if self._members.pop(player, None):
            self._tell_everyone()

    def _tell_everyone(self) -> None:
        news = Staff(self.members())
        for player in self._presence.present:
            player.send(news)
