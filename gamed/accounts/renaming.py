"""Changes a player's name, by their own wish or a moderator's."""

from collections.abc import Callable
from math import ceil

from gamed.accounts.names import Names
from gamed.accounts.players import Handlers, Player, Players
from gamed.accounts.skeletons import skeleton
from gamed.limits import Limits
from gamed.rooms.index import RoomIndex
from gamed.text import folded
from protocols.accounts import Rename, Renamed
from protocols.refusal import Refusal
from storage import names
from storage.database import Database
from storage.names import FormerName, Name
from storage.players import DAY_SECONDS

MONTH_SECONDS = 30 * DAY_SECONDS
MOST_RENAMES = 100  # Every former name is kept, so that an erasure can find it.


class Renaming:
    """Renames players. Each of `checks` raises `Refusal` if one may not rename themselves now."""

    def __init__(
        self,
        wall: Callable[[], float],
        limits: Limits,
        database: Database,
        rules: Names,
        players: Players,
        index: RoomIndex,
    ) -> None:
        self.handlers: Handlers = {Rename: self._rename}
        self.checks: list[Callable[[Player], None]] = [self._check_not_playing]
        self._wall = wall
        self._limits = limits
        self._database = database
        self._names = rules
        self._players = players
        self._index = index

    async def impose(self, player: int, typed: str) -> str:
        """Gives the new name."""
        await self._change(player, name := self._names.checked(typed), imposed=True)
        return name.shown

    async def _rename(self, player: Player, command: Rename) -> None:
        name = self._names.checked(command.name)
        former = await self._database.run(names.former, player.id)
        self._check_pace([one.until for one in former if not one.imposed])
        _check_not_taken_away(name, former)
        for check in self.checks:
            check(player)
        await self._change(player.id, name, imposed=False)

    async def _change(self, number: int, name: Name, imposed: bool) -> None:
        old, new = await self._names.change(number, name, imposed), name.shown
        if player := self._players.online.get(number):
            player.name = new
            player.send(Renamed(new))
        for other in self._players.online.values():
            if number in other.blocked:
                other.blocked[number] = new
                other.send_account()
        for listener in self._players.renamed:
            listener(number, old, new)

    def _check_not_playing(self, player: Player) -> None:
        if (room := self._index.seating(player.id)) and room.match:
            raise Refusal("out_of_turn", "You cannot change your name during a match.")

    def _check_pace(self, times: list[float]) -> None:
        """The times are those of their own renamings, the latest first."""
        most = self._limits.renames_per_month
        if not most or len(times) >= MOST_RENAMES:
            raise Refusal("renames_per_month", "Only a moderator can change your name.")
        if len(times) >= most and (wait := times[most - 1] + MONTH_SECONDS - self._wall()) > 0:
            days = ceil(wait / DAY_SECONDS)
            when = f"in {days} days" if days > 1 else "within a day"
            raise Refusal("renames_per_month", f"You can change your name again {when}.")


def _check_not_taken_away(name: Name, former: list[FormerName]) -> None:
    """A moderator may have given it back since, so it is the last time that counts."""
    alike = (
        one
        for one in former
        if skeleton(one.name) == name.skeleton or folded(one.name) == name.folded
    )
    if (last := next(alike, None)) and last.imposed:
        raise Refusal("bad_name", "A moderator took that name away. Choose another.")
