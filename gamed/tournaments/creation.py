"""Creates tournaments, within what their directors may have."""

import secrets
from collections.abc import Callable
from dataclasses import replace

from gamed.accounts.players import Player
from gamed.accounts.roles import Role
from gamed.host import Json
from gamed.tournaments.conductor import Conductor
from gamed.tournaments.registry import Registry
from gamed.tournaments.rules import directing, field
from gamed.tournaments.rules.plan import Plan
from gamed.tournaments.rules.state import Tournament
from gamed.tournaments.services import Services
from gamed.validation import validate
from protocols.limits.rates import AddressQuota, Quota
from protocols.refusal import Refusal
from storage.players import DAY_SECONDS


class Creation:
    """The checks on a new tournament. A player's is small, and those of the staff are not."""

    def __init__(
        self, services: Services, registry: Registry, check_words: Callable[[str], None]
    ) -> None:
        clock, limits = services.clock, services.limits
        self._services = services
        self._limits = limits
        self._registry = registry
        self._check_words = check_words
        self._daily = Quota(clock, lambda: limits.tournaments_per_day, lambda: DAY_SECONDS)
        self._from_address = AddressQuota(
            clock, limits.exempts, lambda: limits.address_tournaments_per_day, lambda: DAY_SECONDS
        )

    async def by_player(self, player: Player, values: Json, starts_at: int, bots: int) -> Conductor:
        if not player.password:
            raise Refusal("no_password", "Add a password to your account to direct a tournament.")
        self._services.admission.check_voice(player.id)
        self._check_allowance(player)
        event = await self.draft(values, starts_at, bots, Role(player.role))
        self._check_allowance(player)  # Again, for the game's check may have taken a while.
        if not player.token_hash:  # They were banned or deleted meanwhile.
            raise Refusal("expired", "That login has ended.")
        self._daily.take(player.id)
        self._from_address.take(player.address)
        event = replace(event, director=player.id, founder=player.id if event.small else 0)
        conductor = self._registry.add(event, {player.id: player.name})
        if event.small:
            conductor.held.payer = player.payer
        return conductor

    async def draft(self, values: Json, starts_at: float, bots: int, role: Role) -> Tournament:
        """A tournament that has passed every check, and has no id or director yet."""
        services, small, trusted = self._services, role is Role.PLAYER, role >= Role.ADMIN
        plan = self._bounded(validate(Plan, values, "tournament"), small)
        for text in (plan.name, *(() if trusted else plan.options.values())):
            self._check_words(text)
        directing.check_start(starts_at, services.wall())
        if max(bots, plan.fill_to) > plan.most_teams:
            raise Refusal(
                "tournament_full", f"This tournament takes at most {plan.most_teams} teams."
            )
        event = Tournament(
            0,
            plan,
            secrets.token_hex(16),
            small=small,
            trusted=trusted,
            starts_at=starts_at or None,
        )
        self.check_bots(event, bots)
        await services.deals.check(plan.game, plan.options, plan.team_size, trusted)
        services.admission.storage.check_growth()
        return field.with_bots(event, bots)

    def check_bots(self, event: Tournament, more: int) -> None:
        teams = max(more + sum(team.bots for team in field.entries(event)), event.plan.fill_to - 1)
        most = self._limits.small_tournament_bots
        if event.small and teams * event.plan.team_size > most:
            raise Refusal("small_tournament_bots", f"Your tournament may have at most {most} bots.")

    def _bounded(self, plan: Plan, small: bool) -> Plan:
        """With as many teams as it may have, unless it asks for fewer."""
        limits = self._limits
        setting = "small_tournament_teams" if small else "tournament_teams"
        if plan.most_teams > (most := getattr(limits, setting)):
            raise Refusal(setting, f"Your tournament may have at most {most} teams.")
        seconds = limits.small_arena_seconds
        if small and plan.format == "arena" and plan.arena_seconds > seconds:
            raise Refusal("small_arena_seconds", f"Your arena may last at most {seconds} s.")
        teams = plan.most_teams or most
        while teams > 2 and plan.matches_for(teams) > limits.tournament_matches:
            teams -= 1
        if teams < plan.most_teams:
            raise Refusal(
                "tournament_matches",
                f"A tournament has at most {limits.tournament_matches} matches, "
                f"so this one takes at most {teams} teams.",
            )
        return plan.model_copy(update={"most_teams": teams})

    def _check_allowance(self, player: Player) -> None:
        if player.role:
            return
        limits, all_held = self._limits, (each.held for each in self._registry.conductors.values())
        payers = [held.payer for held in all_held if held.now.is_open and held.now.small]
        if sum(one.player == player.id for one in payers) >= (
            most := limits.tournaments_per_player
        ):
            raise Refusal(
                "tournaments_per_player", f"You direct {most} tournaments. Finish or cancel one."
            )
        here = sum(one.subnet == player.payer.subnet for one in payers)
        if here >= (most := limits.tournaments_per_address) and not player.payer.exempt:
            raise Refusal("tournaments_per_address", f"Your address has {most} tournaments open.")
        if not self._daily.allows(player.id):
            raise Refusal("tournaments_per_day", "You have created too many tournaments today.")
        if not self._from_address.allows(player.address):
            raise Refusal(
                "address_tournaments_per_day",
                "Your address has created too many tournaments today.",
            )
        if len(payers) >= limits.open_tournaments:
            raise Refusal(
                "open_tournaments", "The server has too many tournaments open. Try again later."
            )
