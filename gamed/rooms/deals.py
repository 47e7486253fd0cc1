"""Checks a tournament's options, and makes and ends the deals that its rounds share."""

import secrets
from collections import defaultdict
from collections.abc import Mapping
from functools import partial

from twisted.internet.defer import DeferredLock

from gamed.game import EventRules, IGame
from gamed.host import Json
from gamed.limits import Limits
from gamed.rooms.games import options_of
from gamed.rooms.opener import Opener
from protocols.refusal import Refusal
from storage import fixtures
from storage.database import Database


class Dealer:
    """The `Deals` of one process."""

    def __init__(self, limits: Limits, database: Database, opener: Opener) -> None:
        self._limits = limits
        self._database = database
        self._runtimes = opener.runtimes
        self._directory = opener.directory
        # A game may need a thread and a process to make one. The trusted have a line of their own.
        self._lines: dict[tuple[str, bool], DeferredLock] = defaultdict(DeferredLock)
        self._pacer = opener.pacer

    async def check(self, game: str, values: Mapping[str, str], size: int, trusted: bool) -> None:
        runtime = self._runtimes[game]
        rules = _rules(runtime.game, values, size, trusted)
        if getattr(rules.options, "seconds", 0) > (most := self._limits.fixture_seconds):
            raise Refusal("fixture_seconds", f"A tournament's match lasts at most {most} seconds.")
        await runtime.game.check_event(runtime.host, rules)

    async def deal(
        self, game: str, values: Mapping[str, str], size: int, trusted: bool, id: str, number: int
    ) -> Json:
        runtime = self._runtimes[game]
        rules = _rules(runtime.game, values, size, trusted)
        if runtime.game.secret_deals:
            await self._database.run(fixtures.begin_deal, id)
        async with self._lines[game, trusted]:
            content = await runtime.game.deal(runtime.host, rules, id, number)
        return {"id": id, "seed": secrets.token_hex(16), "content": content}

    async def end(self, id: str) -> None:
        await self._database.run(fixtures.end_deal, id)
        for number, room in list(self._directory.rooms.items()):
            if room.charter.fixture and room.charter.deal == id:
                await self._pacer.run(partial(self._end_in, number))

    async def _end_in(self, number: int) -> None:
        if room := self._directory.rooms.get(number):  # It may have closed meanwhile.
            with room.wall():
                room.logic.deal_ended()


def _rules(game: IGame, values: Mapping[str, str], size: int, trusted: bool) -> EventRules:
    if (teams := game.teams) is None:
        raise Refusal("bad_value", f"{game.title} has no teams, so it has no tournaments.")
    if (sides := teams.least_sides) > 2:
        raise Refusal("bad_value", f"A tournament pairs two sides, and {game.title} needs {sides}.")
    if not teams.least <= size <= teams.most:
        sizes = f"{teams.least} to {teams.most}" if teams.least < teams.most else teams.most
        raise Refusal("bad_value", f"A team in {game.title} has {sizes} players, not {size}.")
    return EventRules(options_of(game, values), size, trusted)
