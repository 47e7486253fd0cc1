"""The daily puzzle: the same for all on one UTC day, with one try each and a board of times."""

import os
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, date, datetime, timedelta
from functools import partial
from pathlib import Path
from tempfile import NamedTemporaryFile

from pydantic import TypeAdapter

from gamed.game import Host, Json
from gamed.games.fencing import messages
from gamed.games.fencing.generator.stock import Stock
from gamed.games.fencing.generator.terms import Difficulty
from gamed.games.fencing.logic import FencingLogic
from gamed.games.fencing.picking import Pick
from gamed.games.fencing.rules.events import Ended
from gamed.games.fencing.rules.match import Match
from gamed.games.fencing.rules.puzzle import Puzzle
from gamed.games.fencing.rules.terms import Ending
from gamed.table import Place, Ranking, Seat
from protocols.refusal import Refusal

SIZE, DIFFICULTY = 11, Difficulty.MEDIUM
SEAL = "daily:"  # Before the day. It names the day's board too.
LAST_TRIES = timedelta(hours=1)  # After midnight, before the day's replays open.

_PUZZLE = TypeAdapter(Puzzle)
_TIMES = "times"


def day_at(wall: float) -> date:
    return datetime.fromtimestamp(wall, UTC).date()


def check_over(seal: str, wall: float) -> None:
    if seal.removeprefix(SEAL) >= day_at(wall - LAST_TRIES.total_seconds()).isoformat():
        raise Refusal("sealed", "Replays of the daily puzzle open an hour after its day ends.")


async def puzzle_of(host: Host, day: date) -> Puzzle:
    """The day's first solver takes a stocked grid, which is kept for the rest, on every node."""
    path = host.data / "daily" / f"{day}.json"
    try:
        await host.offload(_settle, path, Stock(host.data))
        await host.share(path)
        puzzle = await host.offload(lambda: _PUZZLE.validate_json(path.read_bytes()))
    except (OSError, ValueError):
        raise Refusal("no_puzzle", "The server cannot keep today's puzzle.") from None
    return replace(puzzle, title=f"The daily, {day.day} {day:%B %Y}")


def _settle(path: Path, stock: Stock) -> None:
    if path.exists():
        return
    if (puzzle := stock.take(SIZE, DIFFICULTY, [], reserved=True)) is None:
        raise Refusal("no_puzzle", "Today's puzzle is still being made. Try again in a minute.")
    path.parent.mkdir(mode=0o700, exist_ok=True)
    with NamedTemporaryFile(dir=path.parent.parent) as file, suppress(FileExistsError):
        file.write(_PUZZLE.dump_json(replace(puzzle), exclude_defaults=True))
        file.flush()
        os.fsync(file.fileno())
        os.link(file.name, path)  # Of two who come first together, one's grid stands.
    for old in sorted(path.parent.glob("*.json"))[:-2]:
        old.unlink(missing_ok=True)


class DailyLogic(FencingLogic):
    """
    A room in which its owner tries the daily puzzle. The time is by the wall clock, since the
    room's own stops when they step out, and their thinking does not.
    """

    def join(self, seat: Seat, profile: Json) -> None:
        super().join(seat, profile)
        self._table.set_deadline(_TIMES, 0)  # It must follow their view.

    def presence_changed(self, seat: Seat) -> None:
        super().presence_changed(seat)
        self._table.set_deadline(_TIMES, 0)

    def deadline(self, name: str) -> None:
        if name == _TIMES:
            self._show_times()
        else:
            super().deadline(name)

    async def upload(self, seat: Seat, name: str, content: bytes) -> None:
        raise Refusal("no_upload", "This room is for the daily puzzle.")

    @property
    def _today(self) -> str:
        return day_at(self._table.host.wall()).isoformat()

    def _check_may_sit(self, seat: Seat) -> None:
        if seat.bot or seat.player != self._table.charter.owner:
            raise Refusal("reserved", "Everyone solves the daily puzzle alone. You can watch.")

    def _check_may_start(self, seat: Seat) -> None:
        super()._check_may_start(seat)
        self._check_untried(self._today)

    def _check_untried(self, day: str) -> None:
        if any(tried >= day for tried in self._state.tried.values()):
            raise Refusal("tried", "You have had today's try. The next comes at midnight, UTC.")

    async def _pick(self) -> Pick:
        day = self._today
        puzzle = await puzzle_of(self._table.host, date.fromisoformat(day))
        if not self._table.seats:  # Or the try would begin with nobody to count it against.
            raise Refusal("no_puzzle", "Nobody is here to solve the puzzle.")
        self._check_untried(day)  # Again, for they may have been to another room meanwhile.
        return replace(self._picker.pick(puzzle), fresh=True, seal=SEAL + day)

    def _count_down(self, pick: Pick) -> None:
        state = self._state
        state.began_at = self._table.host.wall() + state.options.countdown_seconds
        for seat in self._table.seats.values():
            self._profiles.use_try(seat, pick.seal.removeprefix(SEAL))
        super()._count_down(pick)

    def _record(self, match: Match, ended: Ended) -> None:
        table, bout = self._table, self._state.bout
        assert bout
        assert match.began
        by_wall = round((table.host.wall() - self._state.began_at) * 1000)
        ms = min(max(ended.at - match.began.at, by_wall), 2**32 - 1)
        for seat in table.seats.values():
            if ended.ending is Ending.FULL:
                posting = table.post(bout.seal, seat, ms)
                table.when_done(posting, lambda _: self._show_times(), _no_board)
        super()._record(match, ended)

    def _show_times(self) -> None:
        bout = self._state.bout
        day = bout.seal.removeprefix(SEAL) if bout else self._today
        for seat in self._table.seats.values():
            ranking = self._table.ranking(SEAL + day, seat)
            self._table.when_done(ranking, partial(self._send_times, seat, day), _no_board)

    def _send_times(self, seat: Seat, day: str, ranking: Ranking) -> None:
        tried = self._state.tried.get(seat.id, "") >= day
        own = _time(ranking.own) if ranking.own else None
        times = messages.Times(day, tried, ranking.entries, [*map(_time, ranking.best)], own)
        self._table.send(times, {seat.id})


def _time(place: Place) -> messages.Time:
    return messages.Time(place.rank, place.name, place.value)


def _no_board(refusal: Refusal) -> None:
    """The puzzle can be played without it."""
