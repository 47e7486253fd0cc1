"""Who may ask what of whom, and what follows from a yes."""

from collections.abc import Callable

from twisted.internet.interfaces import IReactorTime

from gamed.accounts.devices import check_devices
from gamed.accounts.players import Player
from gamed.game import IGame
from gamed.limits import Limits
from gamed.lobby.blocking import check_welcome
from gamed.lobby.matchmaker import Matchmaker
from gamed.lobby.presence import Presence
from gamed.lobby.requests import Request, Requests, members
from gamed.lobby.teams import Team, Teams, sizes_of
from gamed.rooms.games import options_of
from protocols.limits.rates import Quota
from protocols.lobby import Kind
from protocols.refusal import Refusal


class RequestRules:
    """
    Asking, answering and granting requests. A request is withdrawn as soon as it cannot be granted,
    so one that is there still can. An option of free text is shown to the rivals, so it must pass
    each of `text_checks`, which raise `Refusal`.
    """

    def __init__(
        self,
        clock: IReactorTime,
        limits: Limits,
        presence: Presence,
        teams: Teams,
        requests: Requests,
        matchmaker: Matchmaker,
    ) -> None:
        self.text_checks: list[Callable[[Player, str], object]] = []
        self._quota = Quota(clock, lambda: limits.requests_per_minute)
        self._presence = presence
        self._teams = teams
        self._requests = requests
        self._matchmaker = matchmaker

    def ask(self, player: Player, kind: Kind, name: str, options: dict[str, str]) -> None:
        self._put(player, self._draft(player, kind, self._presence.find(name), options))

    def duel(self, player: Player, name: str, game: IGame, options: dict[str, str]) -> None:
        if (other := self._presence.find(name)) is player:
            raise Refusal("out_of_turn", "You cannot challenge yourself.")
        check_welcome([player], [other])  # Before any refusal that says what they are doing.
        sizes_of(game)
        options_of(game, options)
        self._matchmaker.check_challenge([player, other], game.name)
        self._put(player, Request(Kind.CHALLENGE, game, player, other, options))

    def answer(self, player: Player, number: int, accept: bool) -> None:
        request = next((r for r in self._requests_of(player) if r.id == number), None)
        if request is None:
            raise Refusal("no_request", "That request has ended.")
        outgoing = player in members(request.asker)
        own, other = (request.asker, request.asked) if outgoing else (request.asked, request.asker)
        if isinstance(own, Team):
            self._teams.led_by(player)
        if accept and outgoing:
            raise Refusal("out_of_turn", "You cannot accept your own request.")
        if accept:
            check_devices(request.game.name, request.players, player)
            self._grant(request)
            return
        self._requests.remove(request)
        reason, verb = ("withdrawn", "taken back the") if outgoing else ("declined", "declined the")
        told = (one for one in members(other) + members(own) if one is not player)
        self._presence.notify(told, reason, f"{player.name} has {verb} {request.noun}.")

    def enlist(self, player: Player, key: str) -> None:
        if (team := self._teams.linked(key)) is None:
            raise Refusal("no_team", "That team has split up, or the link is not whole.")
        if player not in team.members:
            team.check_room()
            check_welcome([player], team.members)
            check_devices(team.game.name, [player], player)
            self._count(player)
            self._join(team, player)

    def _put(self, player: Player, request: Request) -> None:
        check_welcome(members(request.asker), members(request.asked))
        check_devices(request.game.name, request.players, player)
        for earlier in self._requests_of(player):
            crossed = earlier.runs(request.asked, request.asker)
            repeated = earlier.runs(request.asker, request.asked)
            if earlier.is_like(request) and (crossed or repeated):
                if earlier.options != request.options:
                    raise Refusal("out_of_turn", "There is a challenge between you already.")
                if crossed:
                    self._grant(earlier)
                return
        self._check_texts(player, request)
        self._count(player)
        self._requests.add(request)

    def _check_texts(self, player: Player, request: Request) -> None:
        for name, field in request.game.options.model_fields.items():
            if field.annotation is str and (text := request.options.get(name)):
                for check in self.text_checks:
                    check(player, text)

    def _requests_of(self, player: Player) -> list[Request]:
        return self._requests.of(player, self._teams.of.get(player))

    def _count(self, player: Player) -> None:
        if not self._quota.take(player.id):
            raise Refusal("requests_per_minute", "You are asking too fast. Wait a minute.")

    def _draft(self, player: Player, kind: Kind, other: Player, options: dict[str, str]) -> Request:
        theirs = self._teams.of.get(other)
        if other is player or (theirs and player in theirs.members):
            raise Refusal("out_of_turn", "You are on the same side already.")
        if kind is Kind.INVITE:
            own = self._teams.led_by(player)
            own.check_room()
            return Request(kind, own.game, own, other, {})
        if theirs is None:
            raise Refusal("no_team", f"{other.name} has no team.")
        if kind is Kind.JOIN:
            theirs.check_room()
            return Request(kind, theirs.game, player, theirs, {})
        own = self._teams.led_by(player)
        if not (own.formed and theirs.formed and own.game is theirs.game):
            raise Refusal("no_team", "A challenge is between two formed teams of one game.")
        options_of(own.game, options)
        self._matchmaker.check_challenge(own.members + theirs.members, own.game.name)
        return Request(kind, own.game, own, theirs, options)

    def _grant(self, request: Request) -> None:
        match request.asker, request.asked:
            case Team(), Team():
                self._begin(request)
            case Player(), Player():
                self._begin(request)
                for player in request.players:
                    doing = f"is playing a match of {request.game.title}"
                    self._teams.leave_behind(player, doing, but=request.players)
            case (Team() as team, Player() as player) | (Player() as player, Team() as team):
                self._requests.remove(request)
                self._join(team, player)

    def _begin(self, challenge: Request) -> None:
        game, sides = challenge.game, [members(challenge.asker), members(challenge.asked)]
        self._matchmaker.check_challenge(challenge.players, game.name)
        self._matchmaker.arrange(game, sides, challenge.options)

    def _join(self, team: Team, player: Player) -> None:
        for request in self._requests.of(player):
            if team in (request.asker, request.asked):
                self._requests.remove(request)
        why = f"{player.name} has joined another team"
        self._requests.withdraw(player, why, lambda request: request.kind is not Kind.CHALLENGE)
        self._teams.admit(team, player)
        self._presence.notify([player], "joined", f"You have joined {team.captain.name}'s team.")
