"""Takes the sides of a match from wherever they are to a room of their own."""

from collections.abc import Callable, Mapping, Sequence
from itertools import chain

from twisted.internet.defer import Deferred
from twisted.logger import Logger

from gamed.accounts.devices import check_devices
from gamed.accounts.players import Player, Players
from gamed.game import IGame
from gamed.lobby.aborts import Aborts
from gamed.lobby.blocking import check_welcome
from gamed.lobby.presence import Presence
from gamed.lobby.room_access import RoomAccess
from gamed.lobby.teams import Teams, sizes_of
from gamed.rooms.games import made_up
from protocols.refusal import Refusal
from storage.database import Unavailable

_Sides = list[list[Player]]

_log = Logger()


class Matchmaker:
    """
    Arranges matches and rematches. `engaged` hears of those who now have a match, and so need
    nothing else that leads to one.
    """

    def __init__(
        self,
        access: RoomAccess,
        players: Players,
        presence: Presence,
        teams: Teams,
        aborts: Aborts,
        engaged: Callable[[Sequence[Player]], None],
    ) -> None:
        self._access = access
        self._online = players.online
        self._presence = presence
        self._teams = teams
        self._aborts = aborts
        self._engaged = engaged
        self._awaiting_room: set[Player] = set()  # Until the index shows their seats.

    @property
    def can_arrange(self) -> bool:
        return self._access.admission.takes_rooms

    def are_free(self, players: Sequence[Player]) -> bool:
        return not self.hindered(players)

    def hindered(self, players: Sequence[Player]) -> list[Player]:
        """Those of them who could not be taken to a match now."""
        return [player for player in players if self._hindrance(player, players)]

    def check_free(self, players: Sequence[Player]) -> None:
        _check_all(players, self._hindrance)

    def check_challenge(self, players: Sequence[Player], game: str) -> None:
        """For those who have chosen each other."""
        self.check_free(players)
        self._aborts.check_match(players, game)

    def arrange(self, game: IGame, sides: _Sides, options: Mapping[str, str]) -> None:
        """Bots make up any sides that the game still needs. A later failure is sent as a notice."""
        sides = [list(side) for side in sides]
        players = [*chain(*sides)]
        self.check_free(players)
        self._access.admission.check_room()
        self._awaiting_room.update(players)
        self._engaged(players)
        convening = self._convene(game, sides, options)
        Deferred.fromCoroutine(self._access.budget.follow(players[0].payer, convening))

    async def rematch(self, player: Player) -> None:
        room = self._access.index.seating(player.id)
        if not (room and room.sides and room.has_result) or room.fixture:
            raise Refusal("out_of_turn", "A rematch follows a match that the lobby arranged.")
        if player in self._awaiting_room:
            return
        if not all(one in self._online for side in room.sides for one in side):
            raise Refusal("not_free", "Somebody has left, so there can be no rematch.")
        sides = [[self._online[one] for one in side] for side in room.sides if side]
        players = [*chain(*sides)]
        check_devices(room.listing.game, players, player)
        if len(sides) > 1:
            self.check_challenge(players, room.listing.game)
        else:
            self.check_free(players)
        self._access.admission.check_room()
        own = _side_of(player, sides)
        for rivals in (side for side in sides if side is not own):
            check_welcome(own, rivals)
        here = {one.id: self._spoken_for(one, sides) for one in players if one.id in room.people}
        if gone := [p.name for p in players if not any(p.name in names for names in here.values())]:
            raise Refusal("not_free", f"{gone[0]} has left, so there can be no rematch.")
        willing = await self._access.rooms.handle(room.id).wish_rematch(player.id, here)
        if len(willing) == len(players) and player not in self._awaiting_room:
            self.arrange(self._access.games[room.listing.game], sides, room.options)

    def _spoken_for(self, player: Player, sides: _Sides) -> list[str]:
        team, side = self._teams.of.get(player), _side_of(player, sides)
        led = team.members if team and team.captain is player else [player]
        return [one.name for one in side if one in led]

    def _hindrance(self, player: Player, together: Sequence[Player]) -> str:
        awaited = "is in a match" if player in self._awaiting_room else ""
        return self._whereabouts(player, together) or awaited

    def _whereabouts(self, player: Player, together: Sequence[Player]) -> str:
        """Those who go together may be fetched out of an unrated match that is theirs alone."""
        if player not in self._presence.present:
            return "is away"
        room = self._access.index.seating(player.id)
        if room and room.fixture and not room.decided:
            return "is in a tournament match"
        if room and room.match:
            others = room.people.keys() - {one.id for one in together}
            if room.rated or others:
                return "is in a match"
        elif room and room.counts and all(room.people.keys() >= {*side} for side in room.sides):
            return "is in a match"  # It is about to begin.
        return ""

    async def _convene(self, game: IGame, sides: _Sides, options: Mapping[str, str]) -> None:
        players, rooms = [*chain(*sides)], self._access.rooms
        numbers, bots = made_up(sizes_of(game), [[one.id for one in side] for side in sides])
        try:
            room = await rooms.arrange(game.name, options, numbers, bots, players[0].payer)
            await self._seat(room, players, against_bots=len(sides) == 1)
        except Refusal as refusal:
            self._presence.notify(players, refusal.reason, f"The match is off. {refusal.detail}")
        except Unavailable:
            self._presence.notify(
                players, "storage", "The match is off: the server cannot save it."
            )
        except Exception:
            _log.failure("A match of {game} could not be arranged", game=game.name)
            self._presence.notify(
                players, "room_failed", "The match is off: its room did not open."
            )
        finally:
            self._awaiting_room.difference_update(players)

    async def _seat(self, room: int, players: list[Player], against_bots: bool) -> None:
        handle = self._access.rooms.handle(room)
        try:
            _check_all(players, self._whereabouts)  # Again, for they have not stood still.
        except Refusal:
            handle.close("empty", "Nobody was there.").addErrback(lambda why: why.trap(Refusal))
            raise
        visitors = [self._presence.present[player] for player in players]
        for visitor in visitors:
            visitor.step_out()
        seating = handle.seat([player.entrant for player in players])
        for visitor in visitors:
            visitor.summon(room, against_bots)
        await seating


def _side_of(player: Player, sides: _Sides) -> list[Player]:
    return next(side for side in sides if player in side)


def _check_all(
    players: Sequence[Player], hindrance_of: Callable[[Player, Sequence[Player]], str]
) -> None:
    for player in players:
        if hindrance := hindrance_of(player, players):
            raise Refusal("not_free", f"{player.name} {hindrance}.")
