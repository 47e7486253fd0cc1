"""Takes two sides from wherever they are to a room of their own."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from weakref import WeakKeyDictionary

from twisted.internet.defer import Deferred
from twisted.logger import Logger

from gamed.directory import Directory
from gamed.game import IGame
from gamed.lobby.desk import Desk
from gamed.lobby.teams import Teams, sizes_of
from gamed.players import Player
from gamed.room import Room
from protocols.refusal import Refusal

_Sides = tuple[list[Player], list[Player]]

_log = Logger()


class Matchmaker:
    """`engaged` hears of those who now have a match, and so need nothing else that leads to one."""

    def __init__(
        self,
        directory: Directory,
        desk: Desk,
        teams: Teams,
        engaged: Callable[[Sequence[Player]], None],
    ) -> None:
        self._directory = directory
        self._desk = desk
        self._teams = teams
        self._engaged = engaged
        self._awaiting_room: set[Player] = set()
        self._arranged: WeakKeyDictionary[Room, tuple[_Sides, Mapping[str, str]]]
        self._arranged = WeakKeyDictionary()

    def are_free(self, players: Iterable[Player]) -> bool:
        return not any(map(self._hindrance, players))

    def check_free(self, players: Iterable[Player]) -> None:
        for player in players:
            if hindrance := self._hindrance(player):
                raise Refusal("not_free", f"{player.name} {hindrance}.")

    def arrange(
        self, game: IGame, ours: list[Player], theirs: list[Player], options: Mapping[str, str]
    ) -> None:
        """Bots are the rivals if `theirs` is empty. A later failure is sent as a notice."""
        sides, players = (list(ours), list(theirs)), ours + theirs
        self.check_free(players)
        self._awaiting_room.update(players)
        self._engaged(players)
        Deferred.fromCoroutine(self._convene(game, sides, options))

    def rematch(self, player: Player) -> None:
        room = self._directory.seating(player.id)
        if not (room and room in self._arranged and room.contest.result):
            raise Refusal("out_of_turn", "A rematch follows a match that the lobby arranged.")
        if player in self._awaiting_room:
            return
        sides, options = self._arranged[room]
        players = sides[0] + sides[1]
        self.check_free(players)
        here = {one.id: self._spoken_for(one, sides) for one in players if room.seat_of(one.id)}
        if gone := [p.name for p in players if not any(p.name in names for names in here.values())]:
            raise Refusal("not_free", f"{gone[0]} has left, so there can be no rematch.")
        willing = {one: here[one] for one in [*room.contest.rematch, player.id]}
        room.contest.rematch = willing
        room.contest.announce()
        if len({name for names in willing.values() for name in names}) == len(players):
            self.arrange(room.game, *sides, options)

    def _spoken_for(self, player: Player, sides: _Sides) -> list[str]:
        team, side = self._teams.of.get(player), sides[player in sides[1]]
        led = team.members if team and team.captain is player else [player]
        return [one.name for one in side if one in led]

    def _hindrance(self, player: Player) -> str:
        if player not in self._desk.present:
            return "is away"
        room = self._directory.seating(player.id)
        if player in self._awaiting_room or (room and room.contest.rated):
            return "is in a match"
        return ""

    async def _convene(self, game: IGame, sides: _Sides, options: Mapping[str, str]) -> None:
        players, venue = sides[0] + sides[1], self._directory.venue(game.name)
        bots = 0 if sides[1] else 2 * max(len(players), sizes_of(game).least)
        numbers = [[player.id for player in side] for side in sides]
        try:
            try:
                room = await self._directory.arrange(venue, venue.options(options), numbers, bots)
            finally:
                self._awaiting_room.difference_update(players)
            self.check_free(players)  # Again, for they have not stood still. An empty room closes.
        except Refusal as refusal:
            self._desk.notify(players, refusal.reason, f"The match is off. {refusal.detail}")
        except Exception:
            _log.failure("A match of {game} could not be arranged", game=game.name)
            self._desk.notify(players, "room_failed", "The match is off: its room did not open.")
        else:
            self._arranged[room] = sides, options
            self._seat(room, players)

    def _seat(self, room: Room, players: list[Player]) -> None:
        visitors = [self._desk.present[player] for player in players]
        for visitor in visitors:
            visitor.step_out()
        room.seat_together(players)
        for visitor in visitors:
            visitor.summon(room)
