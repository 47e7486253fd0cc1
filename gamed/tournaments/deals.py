"""Makes, keeps and ends the deals of one tournament."""

from collections.abc import Callable
from math import inf

from gamed.host import Json
from gamed.tournaments.held import Held
from gamed.tournaments.rules import rounds
from gamed.tournaments.rules.state import Deal
from gamed.tournaments.services import Services, spawn
from protocols.refusal import Refusal
from storage import tournaments

RETRY_SECONDS = 5


class EventDeals:
    """
    A deal is `ready` once it is stored, so that every room of its round gets it, after a kill too.
    `made` hears of that. `trouble` says why the last could not be made.
    """

    def __init__(self, services: Services, held: Held, made: Callable[[], None]) -> None:
        self.ready: dict[str, Json] = {}
        self.trouble = ""
        self._services = services
        self._held = held
        self._made = made
        self._resting: dict[Deal, float] = {}  # Until when. It is for ever while one is at work.

    def step(self) -> None:
        held, now = self._held, self._services.clock.seconds()
        for deal in held.stored.deals:
            if deal in held.now.deals and self._resting.get(deal, 0) <= now:
                needed = rounds.is_needed(held.stored, deal) or rounds.is_needed(held.now, deal)
                if not needed or (held.stored.deal_id(deal) not in self.ready and self._pay(deal)):
                    self._resting[deal] = inf
                    spawn(self._work(deal, needed))

    def _pay(self, deal: Deal) -> bool:
        """It may use up a puzzle, so it is counted against one of its players, or the founder."""
        event = self._held.stored
        teams = (team for call in event.calls if call.series == deal.series for team in call.teams)
        people = [player for team in teams for player in event.teams[team].players]
        people += [event.founder] if event.founder else []
        return not people or any(map(self._services.dealt.take, people))

    async def _work(self, deal: Deal, needed: bool) -> None:
        try:
            await (self._make(deal) if needed else self._end(deal))
            self.trouble = ""
            del self._resting[deal]
            self._made()
        except Refusal as refusal:
            self.trouble = refusal.detail
        finally:
            if deal in self._resting:
                self._resting[deal] = self._services.clock.seconds() + RETRY_SECONDS

    async def _make(self, deal: Deal) -> None:
        event, database = self._held.stored, self._services.database
        plan, name = event.plan, event.deal_id(deal)
        if (content := await database.run(tournaments.deal, name)) is None:
            content = await self._services.deals.deal(
                plan.game, plan.options, plan.team_size, event.trusted, name, deal.number
            )
            await database.run(tournaments.save_deal, event.id, name, content)
        self.ready[name] = content

    async def _end(self, deal: Deal) -> None:
        name = self._held.stored.deal_id(deal)
        await self._services.deals.end(name)
        await self._services.database.run(tournaments.drop_deal, name)
        self.ready.pop(name, None)
        self._held.change(rounds.without_deal, deal)
