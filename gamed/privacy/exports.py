"""Gives a player all that is stored of them, as one JSON file."""

from twisted.internet.interfaces import IReactorTime

from gamed.accounts.players import Players
from gamed.limits import Limits
from protocols.limits.rates import Quota
from protocols.refusal import Refusal
from storage import exports
from storage.database import Database, Unavailable
from storage.players import HOUR_SECONDS


class Exports:
    """A file is read in small transactions, each in its turn, so that it holds nobody up."""

    def __init__(
        self, clock: IReactorTime, limits: Limits, database: Database, players: Players
    ) -> None:
        self._database = database
        self._players = players
        self._quota = Quota(clock, lambda: limits.exports_per_hour, lambda: HOUR_SECONDS)

    async def own(self, token: str) -> str:
        player = self._players.by_token(token)
        if not self._quota.take(player.id):
            raise Refusal(
                "exports_per_hour", "You have downloaded your data. Try again in an hour."
            )
        try:
            return await self.of(player.id)
        except Unavailable:
            raise Refusal("storage", "Your data cannot be read just now. Try again soon.") from None

    async def of(self, player: int) -> str:
        """An object of lists, with a record on each line."""
        sections = [await self._section(name, player) for name in exports.SECTIONS]
        return "{\n" + ",\n".join(sections) + "\n}\n"

    async def _section(self, name: str, player: int) -> str:
        records: list[str] = []
        after: exports.Place | None = exports.START
        while after:
            more, after = await self._database.run(exports.page, name, player, after)
            records += more
        lines = ",\n    ".join(records)
        return f'  "{name}": ' + (f"[\n    {lines}\n  ]" if records else "[]")
