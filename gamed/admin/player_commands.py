"""The privileged commands about players' logins."""

import secrets

from gamed.accounts.accounts import Accounts
from gamed.accounts.lookup import Lookup
from gamed.accounts.players import Players
from gamed.accounts.roles import Actor, Role
from gamed.admin.table import open_to
from gamed.host import Json
from gamed.moderation.audit import Audit
from gamed.rooms.index import RoomIndex


class PlayerCommands:
    """Commands about players."""

    def __init__(
        self, players: Players, index: RoomIndex, accounts: Accounts, lookup: Lookup, audit: Audit
    ) -> None:
        self._players = players
        self._index = index
        self._accounts = accounts
        self._lookup = lookup
        self._audit = audit

    @open_to(Role.MODERATOR)
    async def do_players(self, reader: Actor) -> list[Json]:
        return [
            {
                "id": player.id,
                "name": player.name,
                "room": room.id if (room := self._index.seating(player.id)) else None,
                "transport": player.connection and player.connection.transport_name,
                "address": player.address if player.connection and reader.sees_addresses else None,
            }
            for player in self._players.online.values()
        ]

    async def do_ticket(self, actor: Actor, name: str) -> str:
        ticket = await self._accounts.ticket_for(name)
        self._audit.record(actor, "ticket", (await self._lookup.named(name)).id)
        return ticket

    @open_to(Role.ADMIN)
    async def do_reset_password(self, actor: Actor, name: str) -> str:
        player, password = await self._lookup.named(name), secrets.token_urlsafe(12)
        actor.check_outranks(player.role)
        await self._accounts.reset_password(player.id, password)
        self._audit.record(actor, "reset_password", player.id)
        return password
