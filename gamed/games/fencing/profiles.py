"""What Fencing remembers of each player: the puzzles and clues met, and the last daily tried."""

from gamed.game import Json
from gamed.games.fencing.generator.seen import remember
from gamed.games.fencing.state import Bout, FencingState
from gamed.table import Seat, Table


class Profiles:
    """The profiles of those who are seated. Each change is saved."""

    def __init__(self, table: Table, state: FencingState) -> None:
        self._table = table
        self._state = state
        self._parts: Json = {"met": state.met, "seen": state.seen, "tried": state.tried}

    def load(self, seat: Seat, profile: Json) -> None:
        for name in self._parts.keys() & profile.keys():
            self._parts[name][seat.id] = profile[name]

    def forget(self, seat: Seat) -> None:
        for part in self._parts.values():
            part.pop(seat.id, None)

    def meet(self, seat: Seat, bout: Bout) -> None:
        """A profile can be downloaded, and its marks would tell a tournament's clues."""
        if seat.bot or bout.setup.veiled:
            return
        met, seen, settings = self._state.met, self._state.seen, self._table.host.settings
        if bout.fresh:
            before = seen.get(seat.id, "")
            seen[seat.id] = remember(before, bout.setup.puzzle, settings.remembered_clues)
        else:
            earlier = (other for other in met.get(seat.id, []) if other != bout.puzzle_id)
            met[seat.id] = [*earlier, bout.puzzle_id][-settings.remembered_puzzles :]
        self._save(seat)

    def use_try(self, seat: Seat, day: str) -> None:
        self._state.tried[seat.id] = day
        self._save(seat)

    def _save(self, seat: Seat) -> None:
        profile = {name: part[seat.id] for name, part in self._parts.items() if seat.id in part}
        self._table.save_profile(seat, profile)
