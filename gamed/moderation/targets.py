"""Finds the player whom a sanction is meant for, even once their account has been deleted."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from gamed.accounts.lookup import Lookup
from gamed.accounts.roles import Actor, Role
from protocols.refusal import Refusal
from storage import players
from storage.database import Database

_NUMBER = re.compile(rf"({re.escape(players.DELETED)} )?#([0-9]{{1,18}})")


@dataclass(frozen=True)
class Target:
    """A player, whose account may be gone. `Targets.named` takes the `name` in either case."""

    id: int
    name: str
    role: int = Role.PLAYER


class Targets:
    """Players by name, by a name that rests since they gave it up, or as `#` and their id."""

    def __init__(self, database: Database, lookup: Lookup) -> None:
        self._database = database
        self._lookup = lookup

    async def below(self, actor: Actor, name: str) -> Target:
        """One on whom the actor may act."""
        target = await self.named(name)
        actor.check_outranks(target.role)
        return target

    async def named(self, name: str) -> Target:
        number = _NUMBER.fullmatch(name.strip())
        if number and number[1]:  # As a listing gave it, so no lookalike name may stand in.
            return await self.by_id(int(number[2]))
        try:
            player = await self._lookup.last_owner(name)
        except Refusal:
            if not number:
                raise
            player = int(number[2])
        return await self.by_id(player)

    async def by_id(self, player: int) -> Target:
        if not 0 < player <= await self._database.run(players.last_id):
            raise Refusal("no_player", f"There has been no player #{player}.")
        return (await self.by_ids([player]))[player]

    async def by_ids(self, ids: Iterable[int]) -> dict[int, Target]:
        wanted = list(ids)
        found = await self._database.run(players.names_and_roles, wanted)
        return {n: Target(n, *found.get(n, (f"{players.DELETED} #{n}", 0))) for n in wanted}
