"""The privileged commands about tournaments."""

import base64
from collections.abc import Callable
from dataclasses import asdict, replace
from random import Random
from typing import Annotated

from pydantic import Field, NonNegativeFloat, NonNegativeInt

from gamed.accounts.lookup import Lookup
from gamed.accounts.roles import Actor, Role
from gamed.admin.arguments import Id, Name, Reason, checked_reason
from gamed.admin.table import open_to
from gamed.game import IGame
from gamed.host import Json
from gamed.moderation.audit import Audit
from gamed.moderation.staff import StaffList
from gamed.rooms.games import ByGame
from gamed.text import checked_name
from gamed.tournaments import pages
from gamed.tournaments.creation import Creation
from gamed.tournaments.held import Held
from gamed.tournaments.lists import Lists
from gamed.tournaments.registry import Registry
from gamed.tournaments.rules import directing, rounds
from gamed.tournaments.rules.state import By, Tournament, literal
from gamed.tournaments.schedules import Schedule, Schedules
from gamed.tournaments.services import Services
from gamed.tournaments.team_list import NAME_CHARACTERS
from protocols.tournaments import PairingAct, TournamentAct
from storage import tournaments


class TournamentCreationCommands:
    """The operator's own tournaments. `plan` has the fields of a `Plan`."""

    def __init__(
        self,
        games: ByGame[IGame],
        creation: Creation,
        registry: Registry,
        schedules: Schedules,
        lists: Lists,
        lookup: Lookup,
        audit: Audit,
    ) -> None:
        self._games = games
        self._creation = creation
        self._registry = registry
        self._schedules = schedules
        self._lists = lists
        self._lookup = lookup
        self._audit = audit

    async def do_create_tournament(
        self,
        actor: Actor,
        plan: Json,
        bots: NonNegativeInt = 0,
        starts_at: NonNegativeFloat = 0,
        director: Name | None = None,
        teams: Annotated[str, Field(max_length=500_000)] | None = None,
    ) -> int:
        """`teams` is a list's file, in Base64."""
        event = await self._draft(plan, starts_at, bots)
        if teams is not None:
            rows = await self._lists.read(event.plan, base64.b64decode(teams))
            event = replace(directing.with_list(event, "operator", rows), log=())
        names = {}
        if director is not None:
            player = await self._lookup.named(director)
            event, names = replace(event, director=player.id), {player.id: player.name}
        held = self._registry.add(event, names).held
        self._audit.record(actor, "create_tournament", subject=f"tournament {held.now.id}")
        await held.when_stored()
        return held.now.id

    async def do_schedule_tournament(
        self,
        actor: Actor,
        plan: Json,
        starts_at: Annotated[float, Field(gt=0)],
        every_seconds: Annotated[int, Field(ge=600, le=90 * 86_400)],
        bots: NonNegativeInt = 0,
    ) -> int:
        pattern = await self._draft(plan, starts_at, bots)
        number = await self._schedules.add(Schedule(pattern, every_seconds, starts_at))
        self._audit.record(actor, "schedule_tournament", subject=f"schedule {number}")
        return number

    async def do_unschedule_tournament(self, actor: Actor, schedule: Id) -> None:
        await self._schedules.remove(schedule)
        self._audit.record(actor, "unschedule_tournament", subject=f"schedule {schedule}")

    async def do_tournament_schedules(self) -> list[Json]:
        return [
            {
                "id": number,
                **schedule.pattern.plan.model_dump(include={"name", "game", "format"}),
                "every_seconds": schedule.every_seconds,
                "next": pages.iso(schedule.next_at),
            }
            for number, schedule in self._schedules.all.items()
        ]

    async def _draft(self, plan: Json, starts_at: float, bots: int) -> Tournament:
        game = self._games[str(plan.get("game"))]
        name = f"{game.title} {plan.get('format')}"[:NAME_CHARACTERS]
        defaults = {"name": name, "team_size": game.teams.least if game.teams else 1}
        return await self._creation.draft(defaults | plan, starts_at, bots, Role.OPERATOR)


class TournamentCommands:
    """Commands about any tournament, listed or not."""

    def __init__(
        self,
        services: Services,
        registry: Registry,
        staff: StaffList,
        audit: Audit,
        check_words: Callable[[str], None],
        random: Random,
    ) -> None:
        self._services = services
        self._registry = registry
        self._staff = staff
        self._audit = audit
        self._check_words = check_words
        self._random = random

    @open_to(Role.MODERATOR)
    async def do_tournaments(self, before: Id | None = None) -> list[Json]:
        return await self._services.database.run(tournaments.heads, before, False)

    async def do_tournament(self, tournament: Id) -> Json:
        """With the path of its page, which has the key for signing up."""
        event, names = await self._registry.read(tournament, None)
        page = await self._services.offload(lambda: asdict(pages.page(event, names, chat=False)))
        return page | {"link": f"/tournament/{event.id}" + (event.key and f"?key={event.key}")}

    async def do_direct_tournament(self, actor: Actor, tournament: Id, act: TournamentAct) -> None:
        held = await self._held(actor, tournament)
        held.change(directing.directed, "operator", act, self._random)
        await self._record(actor, "direct_tournament", held, act.value)

    async def do_direct_pairing(
        self,
        actor: Actor,
        tournament: Id,
        round: Id,
        team: Name,
        act: PairingAct,
        both: bool = False,
    ) -> None:
        """`team`, by name or id, wins a correction or loses a forfeit. `both` draw, or lose."""
        held = await self._held(actor, tournament)
        named = held.now.team_called(team, held.names).id
        teams = rounds.pairing_of(held.now, round - 1, [named])[1].teams
        playing = self._registry.conductors[tournament].matches.playing
        held.change(
            directing.ruled, "operator", round - 1, teams, act, 0 if both else named, playing
        )
        await self._record(actor, "direct_tournament", held, act.value)

    @open_to(Role.MODERATOR)
    async def do_cancel_tournament(self, actor: Actor, tournament: Id, reason: Reason = "") -> None:
        held, reason = await self._held(actor, tournament), checked_reason(reason)
        held.change(rounds.cancelled, _by(actor), f"cancelled it. {literal(reason)}".strip())
        await self._record(actor, "cancel_tournament", held, reason)

    @open_to(Role.MODERATOR)
    async def do_rename_tournament(
        self, actor: Actor, tournament: Id, name: Name, team: Id | None = None, reason: Reason = ""
    ) -> None:
        """Or one of its teams."""
        held, reason = await self._held(actor, tournament), checked_reason(reason)
        self._check_words(name := checked_name(name, NAME_CHARACTERS))
        held.change(directing.renamed, _by(actor), name, team)
        await self._record(actor, "rename_tournament", held, reason)

    async def _held(self, actor: Actor, tournament: int) -> Held:
        """One that the operator made, and gave no director, is for an admin at the least."""
        held = (await self._registry.recall(tournament)).held
        if (director := held.now.director) is None:
            actor.check_outranks(Role.MODERATOR if held.now.trusted else Role.PLAYER)
        elif director != actor.player:
            actor.check_outranks(self._staff.role_of(director))
        self._services.admission.storage.check_write()
        return held

    async def _record(self, actor: Actor, action: str, held: Held, reason: str) -> None:
        self._audit.record(actor, action, held.now.director, f"tournament {held.now.id}", reason)
        await held.when_stored()


def _by(actor: Actor) -> By:
    return "moderator" if actor.player else "operator"
