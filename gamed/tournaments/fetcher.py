"""Takes a pairing's players from wherever they are to its room."""

from collections.abc import Callable, Sequence
from contextlib import suppress

from gamed.accounts.players import Player, Players
from gamed.host import Json
from gamed.lobby.presence import Presence
from gamed.rooms.index import RoomIndex
from gamed.rooms.seams import Rooms
from gamed.table import Fixture, Side
from gamed.tournaments.held import Held
from gamed.tournaments.rules.state import Call, Team, Tournament
from protocols.refusal import Refusal


class Fetcher:
    """All tournaments share it. `engaged` hears of those who now have a match."""

    def __init__(
        self,
        players: Players,
        presence: Presence,
        rooms: Rooms,
        index: RoomIndex,
        engaged: Callable[[Sequence[Player]], None],
    ) -> None:
        self._online = players.online
        self._present = presence.present
        self._rooms = rooms
        self._index = index
        self._engaged = engaged
        self._on_their_way: set[Player] = set()

    def has_come(self, team: Team) -> bool:
        return team.bots or bool(self._free(team))

    async def open(self, held: Held, call: Call, deal: Json) -> int:
        """Gives the room. Substitutes sit for members who are not free."""
        event, names = held.now, held.names
        plan, teams = event.plan, [event.teams[team] for team in call.teams]
        sides = [Side(team.title(names), team.players, plan.team_size) for team in teams]
        fixture = Fixture(event.fixture_id(call), sides, plan.screen_delay_seconds)
        going = [player for team in teams for player in self._free(team)[: plan.team_size]]
        self._on_their_way.update(going)
        self._engaged(going)
        try:
            present = [player.entrant for player in going]
            room = await self._rooms.open_fixture(
                plan.game, plan.options, fixture, deal, present, held.payer, event.watch_key
            )
        finally:
            self._on_their_way.difference_update(going)
        for visitor in filter(None, map(self._present.get, going)):
            visitor.step_out()
            visitor.summon(room, against_bots=False)
        return room

    def add_latecomers(self, event: Tournament, call: Call, number: int) -> None:
        """Tells that room of those who have joined its teams since it opened."""
        room = self._index.rooms.get(number)
        for side, known in enumerate(room.sides if room else ()):
            for player in event.teams[call.teams[side]].players:
                if player not in known:
                    with suppress(Refusal):  # It has just closed.
                        self._rooms.handle(number).add_to_side(side, player)

    def _free(self, team: Team) -> list[Player]:
        online = filter(None, map(self._online.get, team.players))
        return [player for player in online if self._is_free(player)]

    def _is_free(self, player: Player) -> bool:
        """Nobody is taken out of a match that counts."""
        if player not in self._present or player in self._on_their_way:
            return False
        room = self._index.seating(player.id)
        return not (room and room.counts)
