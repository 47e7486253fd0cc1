"""The lobby's parts, put together: where each command goes, and what each change undoes."""

from collections.abc import Callable, Sequence
from contextlib import suppress

from twisted.internet.interfaces import IDelayedCall, IReactorTime

from gamed.accounts.devices import unplayable
from gamed.accounts.players import Player, Players
from gamed.limits import Limits
from gamed.lobby.aborts import Aborts
from gamed.lobby.blocking import hears
from gamed.lobby.listings import Listings
from gamed.lobby.matchmaker import Matchmaker
from gamed.lobby.paging import Follower
from gamed.lobby.presence import Presence, Visitor
from gamed.lobby.queue_store import QueueStore
from gamed.lobby.queues import Queues
from gamed.lobby.request_rules import RequestRules
from gamed.lobby.requests import Party, Request, Requests
from gamed.lobby.room_access import RoomAccess
from gamed.lobby.room_list import RoomList
from gamed.lobby.teams import Team, Teams
from gamed.rooms.index import release
from protocols import lobby, matches
from protocols.messages import BrowseRooms, Capacity
from protocols.refusal import Refusal
from protocols.vocabulary import Command, Packet
from storage import teams as stored_teams
from storage.database import Database
from storage.write_queue import WriteQueue


class Lobby:
    """The lobby, as sessions and moderation use it."""

    def __init__(
        self,
        clock: IReactorTime,
        wall: Callable[[], float],
        limits: Limits,
        database: Database,
        writes: WriteQueue,
        access: RoomAccess,
        players: Players,
    ) -> None:
        self.presence = presence = Presence(clock, limits, self._situation)
        self.teams = teams = Teams(writes, presence, self._team_changed, self._regrouped)
        self._requests = requests = Requests(clock, limits, presence)
        self.aborts = aborts = Aborts(clock, limits)
        matchmaker = Matchmaker(access, players, presence, teams, aborts, self.engaged)
        self._matchmaker = matchmaker
        store = QueueStore(wall, database, writes, players)
        self.queues = Queues(clock, limits, presence, teams, matchmaker, aborts, store)
        self.request_rules = RequestRules(clock, limits, presence, teams, requests, matchmaker)
        self._listings = Listings(clock, presence, teams)
        self._rooms = RoomList(clock, access.index)
        self._clock = clock
        self._limits = limits
        self._players = players
        self._database = database
        self._access = access
        self._holds: dict[Player, IDelayedCall] = {}
        access.admission.load.changed.append(self._load_changed)

    async def restore_teams(self) -> None:
        games = self._access.games
        for key, name, stored in await self._database.run(stored_teams.load):
            if name in games and games[name].teams:
                members = [self._players.expect(member) for member in stored]
                self.teams.add(Team(games[name], members, key))
                for member in members:
                    self._hold(member)
                for member in list(members):  # An earlier release let such teams be.
                    for other in member.blocked:
                        self.teams.part(member, other)

    def arrive(self, player: Player, visitor: Visitor) -> None:
        if hold := self._holds.pop(player, None):
            hold.cancel()
        self.presence.arrive(player, visitor)
        self.queues.take_up(player)
        self._listings.people_changed()
        self.player_changed(player)
        player.send(self._situation(player))
        if self._access.admission.load.full:
            player.send(Capacity(full=True))

    def depart(self, player: Player) -> None:
        """Their places in a team and a queue are held. Nothing that needs them to be here is."""
        why = f"{player.name} has gone"
        self.leave_hall(self.presence.present[player])
        self.presence.depart(player)
        self._listings.people_changed()
        self.queues.hold(player)
        self._requests.withdraw(player, why)
        if team := self.teams.of.get(player):
            self._requests.withdraw(team, why, _is_challenge)
            self._hold(player)
            self._team_changed(team)

    def forget(self, player: Player) -> None:
        if (hold := self._holds.pop(player, None)) and hold.active():
            hold.cancel()
        self.teams.remove(player)

    def remove(self, player: int) -> bool:
        """Takes someone who has gone out of their team and seat. Says whether they had a seat."""
        if online := self._players.online.get(player):
            self.queues.remove([online], "a team-mate has gone")
            self.forget(online)
        if room := self._access.index.seating(player):
            release(self._access.rooms.handle, room.id, player)
        return room is not None

    def enter_hall(self, visitor: Visitor) -> None:
        """They are in no room."""
        self._rooms.enter(visitor)

    def leave_hall(self, visitor: Visitor) -> None:
        self._rooms.leave(visitor)
        self._listings.unfollow(visitor)

    def player_changed(self, player: Player) -> None:
        if team := self.teams.of.get(player):
            self._team_changed(team)

    def hear(self, visitor: Visitor, visit: Follower, speaker: int, line: Packet) -> None:
        """Passes on a line of a room's chat, unless a block stands in its way."""
        player, online = visitor.player, self._players.online.get(speaker)
        if hears(player, online) if online else speaker not in player.blocked:
            visit.send(line)

    def player_renamed(self, number: int, old: str, new: str) -> None:
        if room := self._access.index.seating(number):
            with suppress(Refusal):  # It has just closed.
                self._access.rooms.handle(room.id).rename(number, new)
        if (player := self._players.online.get(number)) is None:
            return
        if visitor := self.presence.present.get(player):
            self.presence.rename(player, old)
            self._listings.people_changed()
            visitor.renamed()
        self.player_changed(player)
        for request in self._requests.of(player):
            self.presence.touch(request.players)

    def player_blocked(self, player: Player, other: int) -> None:
        self.teams.part(player, other)
        parties: list[Party] = [player, self.teams.of.get(player) or player]
        for party in parties:
            self._requests.withdraw(party, "it was declined", lambda request: request.unwelcome)

    def engaged(self, players: Sequence[Player]) -> None:
        """They have a match now, and so need nothing else that leads to one."""
        self.queues.remove(players, "a team-mate has begun a match")
        teams = dict.fromkeys(filter(None, map(self.teams.of.get, players)))
        parties: list[Party] = [*players, *teams]
        for party in parties:
            for request in filter(_is_challenge, self._requests.of(party)):
                if set(request.players) <= set(players):  # This is that match.
                    self._requests.remove(request)
            self._requests.withdraw(party, "they have begun another match", _is_challenge)

    def stop(self) -> None:
        """For when everyone has departed. The teams and the queues stay stored."""
        while self._holds:
            self._holds.popitem()[1].cancel()
        self.queues.stop()
        self.presence.stop()

    async def handle(self, player: Player, command: Command) -> None:
        visitor, games = self.presence.present[player], self._access.games
        match command:
            case BrowseRooms():
                player.send(self._rooms.page())
            case lobby.BrowsePeople(page):
                self._listings.browse_people(visitor, page)
            case lobby.BrowseTeams(formed, game, page):
                game = game and games[game].name
                self._listings.browse_teams(visitor, formed, game, page)
            case lobby.Seek(game):
                self.teams.seek(player, games[game])
            case lobby.Enlist(key):
                self.request_rules.enlist(player, key)
            case lobby.Quit():
                self.teams.remove(player)
            case lobby.Dismiss(name):
                self.teams.dismiss(player, name)
            case lobby.Promote(name):
                self.teams.promote(player, name)
            case lobby.Ask(kind, name, options):
                self.request_rules.ask(player, kind, name, {o.name: o.value for o in options})
            case lobby.Duel(name, game, options):
                values = {option.name: option.value for option in options}
                self.request_rules.duel(player, name, games[game], values)
            case lobby.Answer(request, accept):
                self.request_rules.answer(player, request, accept)
            case lobby.Queue(game):
                self._access.admission.check_match()
                self.queues.add(player, games[game])
            case lobby.QueueFor(game, mode):
                self._access.admission.check_match()
                self.queues.add(player, games[game], mode)
            case lobby.Unqueue():
                self.queues.remove([player], f"{player.name} has stopped waiting")
            case matches.WantReadyChecks():
                self.queues.checks.willing.add(player)
            case matches.Lack(needs):
                player.unplayable = unplayable(games.values(), needs)
                self._withdraw_from_unplayable(player)
            case matches.AnswerReadyCheck(ready):
                self.queues.checks.answer(player, ready)
            case lobby.TakeBots():
                self.queues.take_bots(player)
            case lobby.Rematch():
                await self._matchmaker.rematch(player)

    def _withdraw_from_unplayable(self, player: Player) -> None:
        """A wait, or a seat between matches, may have been held for them from another device."""
        entry, room = self.queues.of.get(player), self._access.index.seating(player.id)
        if entry and (want := player.unplayable.get(entry.game.name)):
            self.queues.remove([player], f"{want}, which {player.name}'s device lacks")
            detail = f"You are out of the queue: {want}, which your device lacks."
            self.presence.notify([player], "unqueued", detail)
        idle = room and not (room.match or room.sides)
        if room and idle and (want := player.unplayable.get(room.listing.game)):
            self.presence.present[player].leave()
            self.presence.notify([player], "device", f"{want}, which your device lacks.")

    def _load_changed(self, full: bool) -> None:
        news = Packet(Capacity(full))
        for visitor in list(self.presence.present.values()):
            visitor.send(news)

    def _hold(self, player: Player) -> None:
        seconds = self._limits.team_hold_seconds
        self._holds[player] = self._clock.callLater(seconds, self.forget, player)

    def _situation(self, player: Player) -> lobby.Situation:
        team = self.teams.of.get(player)
        return lobby.Situation(
            team.view() if team else None,
            team.key if team and team.captain is player else "",
            self.queues.view(player),
            [self._requests.view(request, player) for request in self._requests.of(player, team)],
            self.queues.of[player].line.mode if player in self.queues.of else "",
        )

    def _team_changed(self, team: Team) -> None:
        self._listings.team_changed(team)
        self.presence.touch(team.members)
        for request in self._requests.of(team):
            self.presence.touch(request.players)

    def _regrouped(self, team: Team, players: Sequence[Player]) -> None:
        def outdated(request: Request) -> bool:
            unfit = not team.has_room or request.game is not team.game
            return _is_challenge(request) or unfit or request.unwelcome

        self._requests.withdraw(team, "the team has changed", outdated)
        waiting = [player for player in players if player in self.queues.of]
        self.queues.remove(waiting)
        self.presence.notify(
            waiting, "unqueued", "You are out of the queue: your team has changed."
        )


def _is_challenge(request: Request) -> bool:
    return request.kind is lobby.Kind.CHALLENGE
