"""The privileged commands that look things up: players, their histories, and the audit log."""

from contextlib import suppress

from gamed.accounts.players import Players
from gamed.accounts.roles import Actor, Role
from gamed.admin.arguments import Id
from gamed.admin.table import open_to
from gamed.host import Json
from gamed.limits import Limits
from gamed.moderation.targets import Targets
from gamed.rooms.index import RoomIndex
from gamed.text import sought
from protocols.limits.addresses import network_of
from protocols.refusal import Refusal
from storage import audit, built, matches, players, search
from storage.database import Database
from storage.matches import Match


class QueryCommands:
    """Commands that read what is stored. Only an admin is shown addresses."""

    def __init__(
        self,
        limits: Limits,
        database: Database,
        targets: Targets,
        online: Players,
        index: RoomIndex,
    ) -> None:
        self._limits = limits
        self._database = database
        self._targets = targets
        self._online = online.online
        self._index = index

    @open_to(Role.MODERATOR)
    async def do_search(self, start: str) -> list[Json]:
        """A page of those whose name begins so, banned ones too, after any who lately had it."""
        found = {}
        with suppress(Refusal):
            exact = await self._targets.named(start)
            found[exact.id] = exact.name
        wanted = sought(start, self._limits.name_characters)
        found.update(await self._database.run(search.players, wanted, True))
        return [{"id": n, "name": name, "online": self._is_here(n)} for n, name in found.items()]

    @open_to(Role.MODERATOR)
    async def do_history(self, name: str) -> Json:
        """Of a deleted account, `created_at` is None."""
        target = await self._targets.named(name)
        account = await self._database.run(players.by_id, target.id)
        played = await self._database.run(matches.of_player, target.id)
        return {
            "id": target.id,
            "name": target.name,
            "role": str(Role(target.role)),
            "has_password": bool(account and account.password),
            "created_at": account.created_at if account else None,
            "online": self._is_here(target.id),
            "room": room.id if (room := self._index.seating(target.id)) else None,
            "matches": [_as_played(match, target.id) for match in played],
            "built_rooms": await self._database.run(built.owned_by, target.id),
        }

    @open_to(Role.MODERATOR)
    async def do_audit(
        self,
        reader: Actor,
        name: str = "",
        by: str = "",
        action: str = "",
        before: Id | None = None,
    ) -> list[Json]:
        """A page, newest first. `name` is who was acted on, and `by` who acted."""
        player, actor = [(await self._targets.named(n)).id if n else None for n in (name, by)]
        action = "_".join(action.lower().replace("-", " ").split())
        filters = player, actor, action or None, before
        entries = await self._database.run(audit.page, reader.role, *filters)
        if reader.sees_addresses:
            return entries
        return [entry | {"subject": _without_address(entry["subject"])} for entry in entries]

    def _is_here(self, player: int) -> bool:
        return player in self._online and self._online[player].connection is not None


def _without_address(subject: str) -> str:
    with suppress(ValueError):
        network_of(subject)
        return "an address"
    return subject


def _as_played(match: Match, player: int) -> Json:
    own = next(row for row in match.scores if row.player == player)
    return {
        "id": match.id,
        "game": match.game,
        "finished_at": match.finished_at,
        "rated": match.rated,
        "change": own.change,
        "replay": match.replay,
        "others": [row.name for row in match.scores if row is not own and not row.bot],
    }
