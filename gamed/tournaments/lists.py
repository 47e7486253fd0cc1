"""Enters a director's list of teams."""

from collections.abc import Callable

from gamed.tournaments.conductor import Conductor
from gamed.tournaments.rules import directing
from gamed.tournaments.rules.plan import Plan
from gamed.tournaments.rules.state import By
from gamed.tournaments.services import Services
from gamed.tournaments.team_list import ListedTeam, read_team_list
from protocols.refusal import Refusal


class Lists:
    """A list is read in a thread, and entered whole or not at all."""

    def __init__(self, services: Services, check_words: Callable[[str], None]) -> None:
        self._offload = services.offload
        self._storage = services.admission.storage
        self._check_words = check_words

    async def read(self, plan: Plan, content: bytes) -> list[ListedTeam]:
        return await self._offload(self._read, plan, content)

    async def enter(
        self, conductor: Conductor, by: By, content: bytes, only_check: bool
    ) -> list[ListedTeam]:
        held = conductor.held
        rows = await self.read(held.now.plan, content)
        if only_check:
            directing.with_list(held.now, by, rows)
        else:
            self._storage.check_growth()
            held.change(directing.with_list, by, rows)
            await held.when_stored()
        return rows

    def _read(self, plan: Plan, content: bytes) -> list[ListedTeam]:
        rows, seats = read_team_list(content, plan.team_size, plan.substitutes), 0
        for row in rows:
            try:
                seats += plan.team_size if row.name else 1
                if seats > plan.most_teams * plan.team_size:
                    raise Refusal(
                        "bad_list", f"This tournament takes at most {plan.most_teams} teams."
                    )
                for name in (row.name or "", *row.members, *row.substitutes):
                    self._check_words(name)
            except Refusal as fault:
                raise Refusal("bad_list", f"Row {row.row}: {fault.detail}") from None
        return rows
