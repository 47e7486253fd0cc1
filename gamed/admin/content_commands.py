"""The privileged commands that act on what players have made: built rooms, and rated matches."""

from gamed.accounts.players import Players
from gamed.accounts.roles import Actor, Role
from gamed.accounts.weights import Rules
from gamed.admin.arguments import Id, Reason, checked_reason
from gamed.admin.table import open_to
from gamed.building.seams import Building
from gamed.limits import Limits
from gamed.lobby.lobby import Lobby
from gamed.moderation.audit import Audit
from gamed.moderation.notices import Notices
from gamed.moderation.targets import Targets
from gamed.persistence.voiding import void
from protocols.refusal import Refusal
from storage import built, matches
from storage.built import Deed
from storage.database import Database


class BuiltRoomCommands:
    """Commands on a built room. Its owner is told of each."""

    def __init__(
        self,
        database: Database,
        rooms: Building,
        targets: Targets,
        notices: Notices,
        audit: Audit,
    ) -> None:
        self._database = database
        self._rooms = rooms
        self._targets = targets
        self._notices = notices
        self._audit = audit

    @open_to(Role.MODERATOR)
    async def do_unlist(self, actor: Actor, room: Id, reason: Reason = "") -> None:
        reason, deed = checked_reason(reason), await self._deed(actor, room)
        if await self._rooms.set_unlisted(room, True):
            self._report(actor, "unlist", deed, "has been taken off the public lists", reason)

    @open_to(Role.MODERATOR)
    async def do_relist(self, actor: Actor, room: Id, reason: Reason = "") -> None:
        reason, deed = checked_reason(reason), await self._deed(actor, room)
        if await self._rooms.set_unlisted(room, False):
            self._report(actor, "relist", deed, "may be on the public lists again", reason)

    @open_to(Role.MODERATOR)
    async def do_demolish(self, actor: Actor, room: Id, reason: Reason = "") -> None:
        reason, deed = checked_reason(reason), await self._deed(actor, room)
        await self._rooms.demolish(room, None)
        self._report(actor, "demolish", deed, "has been deleted by a moderator", reason)

    async def _deed(self, actor: Actor, room: int) -> Deed:
        if (deed := await self._database.run(built.deed_of, room)) is None:
            raise Refusal("no_room", f"There is no built room {room}.")
        actor.check_outranks((await self._targets.by_id(deed.owner)).role)
        return deed

    def _report(self, actor: Actor, action: str, deed: Deed, what: str, reason: str) -> None:
        self._audit.record(actor, action, deed.owner, f"room {deed.room}", reason)
        detail = f"Your room “{deed.name}” {what}. {reason}".strip()
        self._notices.tell(deed.owner, f"{action}ed", detail)


class VoidCommand:
    """The command that makes a match unrated."""

    def __init__(
        self,
        limits: Limits,
        database: Database,
        players: Players,
        lobby: Lobby,
        targets: Targets,
        notices: Notices,
        audit: Audit,
    ) -> None:
        self._limits = limits
        self._database = database
        self._online = players.online
        self._lobby = lobby
        self._targets = targets
        self._notices = notices
        self._audit = audit

    @open_to(Role.MODERATOR)
    async def do_void(self, actor: Actor, match: Id, reason: Reason = "") -> bool:
        """Says whether it was rated until now."""
        reason = checked_reason(reason)
        if (stored := await self._database.run(matches.by_id_alone, match)) is None:
            raise Refusal("no_match", f"There is no match {match}.")
        people = await self._targets.by_ids(row.player for row in stored.scores if row.player)
        for person in people.values():
            actor.check_outranks(person.role)
        if (ratings := await self._database.run(void, match, Rules.of(self._limits))) is None:
            return False
        self._audit.record(actor, "void", subject=f"match {match}", reason=reason)
        detail = f"A moderator has made your match {match} unrated. {reason}".strip()
        for number, rating in ratings.items():
            self._notices.tell(number, "voided", detail)
            if player := self._online.get(number):
                player.ratings.pop(stored.game, None)
                if rating:
                    player.ratings[stored.game] = rating
                self._lobby.player_changed(player)
        return True
