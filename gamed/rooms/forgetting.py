"""Takes a deleted player's name out of the open rooms."""

from collections.abc import Awaitable, Callable
from dataclasses import replace
from functools import partial

from gamed.rooms.directory import Directory
from gamed.rooms.name_change import rename
from gamed.rooms.room import Room
from protocols.recording import Writer
from storage.matches import ScoreRow
from storage.players import DELETED

# Given a game, some names and a recording so far, it gives that recording without them.
Scrub = Callable[[str, set[str], bytes], Awaitable[Writer]]


class Forgetting:
    """It works on the rooms' side of the seam. All but a room's recording changes at once."""

    def __init__(self, directory: Directory) -> None:
        self._directory = directory
        self._stale: dict[Room, None] = {}

    async def has_caught_up(self) -> bool:
        return not self._stale

    def forget(self, player: int) -> None:
        for room in list(self._directory.rooms.values()):
            with room.wall():
                if _forget(room, player):
                    self._stale[room] = None
                    room.store.keep()

    async def scrub_next(self, scrub: Scrub) -> bool:
        """Does the recording of one room that has forgotten someone. False if there is none."""
        if (room := next(iter(self._stale), None)) is None:
            return False
        del self._stale[room]
        cast, recorder = room.cast, room.audience.recorder
        players = set(cast.stale)
        names = {name for player, name in cast.people if player in players}
        if recorder and names and not room.closed:
            await recorder.rewrite(partial(scrub, room.game.name, names))
        cast.stale -= players
        cast.erased |= players
        room.store.keep()
        return True


def _forget(room: Room, player: int) -> bool:
    """Says whether the room had the name."""
    match, seat = room.match, room.seat_of(player)
    seated = seat is not None and seat.name != DELETED
    if seated:
        rename(room, player, DELETED)
    in_game, cast = room.logic.forget(player), room.cast
    if in_cast := player not in cast.erased and any(one == player for one, _ in cast.people):
        cast.stale.add(player)
    if match.terms:
        match.terms.entrants = _without(match.terms.entrants, player)
    if (result := match.result) and (scores := _without(result.scores, player)) != result.scores:
        match.result = replace(result, scores=scores)
        match.forget_rematch()  # Team-mates may have wished for one in that name.
    return _forget_side(room, player) or seated or in_game or in_cast


def _forget_side(room: Room, player: int) -> bool:
    """A fixture's side of one may be named after its player."""
    if (fixture := room.charter.fixture) is None or [player] not in room.charter.sides:
        return False
    sides = [replace(s, name=DELETED) if s.players == [player] else s for s in fixture.sides]
    room.charter = replace(room.charter, fixture=replace(fixture, sides=sides))
    room.renamed()
    return True


def _without(rows: list[ScoreRow], player: int) -> list[ScoreRow]:
    return [replace(row, name=DELETED) if row.player == player else row for row in rows]
