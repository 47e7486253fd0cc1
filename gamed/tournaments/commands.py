"""What players and directors ask of tournaments, over their sockets."""

from collections.abc import Callable
from random import Random

from gamed.accounts.devices import check_devices
from gamed.accounts.players import Handlers, Player
from gamed.text import checked_name
from gamed.tournaments.conductor import Conductor
from gamed.tournaments.creation import Creation
from gamed.tournaments.registry import Registry
from gamed.tournaments.rules import directing, entering, leaving
from gamed.tournaments.rules.state import no_tournament
from gamed.tournaments.services import Services
from gamed.tournaments.team_list import NAME_CHARACTERS
from protocols import tournaments as wire
from protocols.limits.rates import Quota
from protocols.refusal import Refusal
from protocols.vocabulary import Command

_Entering = wire.SignUp | wire.JoinEntry | wire.TakePlace | wire.CheckIn | wire.Withdraw
_Directing = (
    wire.DirectTournament
    | wire.DirectTeams
    | wire.RemoveMember
    | wire.SeedTeams
    | wire.EnterBots
    | wire.Reschedule
    | wire.DirectPairing
)


class TournamentHandlers:
    """No handler waits for storage, which would hold up that player's moves. Its answer does."""

    def __init__(
        self,
        services: Services,
        registry: Registry,
        creation: Creation,
        check_words: Callable[[str], None],
        random: Random,
    ) -> None:
        self.handlers: Handlers = {
            wire.CreateTournament: self._create,
            **dict.fromkeys(_Entering.__args__, self._enter),
            **dict.fromkeys(_Directing.__args__, self._direct),
        }
        self._admission = services.admission
        self._registry = registry
        self._creation = creation
        self._check_words = check_words
        self._random = random
        self._changes = Quota(services.clock, lambda: services.limits.entry_changes_per_minute)

    async def _create(self, player: Player, command: wire.CreateTournament) -> None:
        values = vars(command) | {"options": {one.name: one.value for one in command.options}}
        starts_at, bots = values.pop("starts_at"), values.pop("bots")
        _answer(await self._creation.by_player(player, values, starts_at, bots), player, command)

    async def _enter(self, player: Player, command: _Entering) -> None:
        if not self._changes.take(player.id):
            raise Refusal(
                "entry_changes_per_minute", "You are changing your entries too fast. Wait a minute."
            )
        self._admission.storage.check_write()
        held = (conductor := _current(self._registry, command.tournament)).held
        if not isinstance(command, wire.Withdraw):
            check_devices(held.now.plan.game, [player], player)
        person = entering.Person(player.id, player.name, player.points(held.now.plan.game))
        known = player.id in held.names
        held.names[player.id] = player.name
        try:
            match command:
                case wire.SignUp(_, key, name):
                    name = self._team_name(player, name)
                    held.change(entering.sign_up, person, key, name, held.names)
                case wire.JoinEntry(_, team_key):
                    held.change(entering.join, person, team_key)
                case wire.TakePlace(_, key, place):
                    held.change(entering.take_place, person, key, place)
                case wire.CheckIn():
                    held.change(entering.check_in, player.id)
                case wire.Withdraw(_, whole_team):
                    held.change(leaving.withdraw, player.id, whole_team)
        except Refusal:
            if not known:
                del held.names[player.id]
            raise
        _answer(conductor, player, command)

    async def _direct(self, player: Player, command: _Directing) -> None:
        self._admission.storage.check_write()
        held = (conductor := directed_by(self._registry, player, command.tournament)).held
        match command:
            case wire.DirectTournament(_, act):
                held.change(directing.directed, "director", act, self._random)
            case wire.DirectTeams(_, team_act, teams):
                held.change(directing.directed_teams, "director", team_act, teams)
            case wire.RemoveMember(_, place):
                held.change(directing.without_member, "director", place)
            case wire.SeedTeams(_, teams):
                held.change(directing.seeded, "director", teams)
            case wire.EnterBots(_, number):
                self._creation.check_bots(held.now, number)
                held.change(directing.with_bots, "director", number)
            case wire.Reschedule(_, starts_at):
                held.change(directing.rescheduled, "director", starts_at)
            case wire.DirectPairing(_, round_, teams, ruling, team):
                playing = conductor.matches.playing
                held.change(directing.ruled, "director", round_ - 1, teams, ruling, team, playing)
        _answer(conductor, player, command)

    def _team_name(self, player: Player, typed: str) -> str:
        if not typed.strip():
            return ""
        self._admission.check_voice(player.id)
        self._check_words(name := checked_name(typed, NAME_CHARACTERS))
        return name


def directed_by(registry: Registry, player: Player, number: int) -> Conductor:
    event = (conductor := _current(registry, number)).held.now
    if event.director != player.id:
        if not (event.plan.listed or player.id in conductor.held.names):
            raise _not_current()
        raise Refusal("no_rights", "Only the tournament's director can do that.")
    return conductor


def _current(registry: Registry, number: int) -> Conductor:
    if conductor := registry.get(number):
        return conductor
    raise _not_current()


def _not_current() -> Refusal:
    return Refusal(no_tournament().reason, "There is no such tournament, or it is long over.")


def _answer(conductor: Conductor, player: Player, command: Command) -> None:
    def stored(_: None) -> None:
        conductor.herald.tell(player)
        player.send(wire.TournamentSaved(conductor.held.now.id, command.type))

    conductor.held.when_stored().addCallback(stored)
