"""Checks a file's cells, and finds the runs of white squares in them."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from gamed.games.fencing.files import refusals
from gamed.games.fencing.files.draft import Cell, Place
from gamed.games.fencing.files.text import SHRINKAGE
from gamed.games.fencing.rules.puzzle import ANSWER_CHARACTERS, Square, tidy
from gamed.games.fencing.settings import FencingSettings

OTHER_ANSWERS = 1000  # In all the squares, beyond the first of each.

# Prize puzzles are published with these in place of their answers.
_PLACEHOLDERS = {"", "X", "-", "?", "0"}


class Start(NamedTuple):
    """Where a run begins, and which way it goes. Starts sort as entries do."""

    down: bool
    square: int


def check_size(width: int, height: int, limits: FencingSettings) -> None:
    """Readers call this before they make any cells."""
    if max(width, height) > (side := limits.grid_side_squares):
        why = f"grid_side_squares is {side}, and its grid is {width!s:.12} x {height!s:.12}"
        raise refusals.too_large(why, "grid_side_squares")
    if min(width, height) < 1:
        raise refusals.not_a_puzzle("it has no grid")


def layouts(rows: list[list[Cell]], listed: Iterable[Place] = ()) -> list["Grid"]:
    """
    The ways to read a grid, for its clues to choose among. A cell that has no answer, or a printed
    one, may be part of an entry or not. So all such cells are white, or those `listed`, or none.
    """
    doubtful = {
        (x, y)
        for y, row in enumerate(rows)
        for x, cell in enumerate(row)
        if cell.printed or (cell.answer is not None and (not cell.answer or cell.answer.isspace()))
    }
    if not doubtful:
        return [Grid(rows)]
    white = sum(cell.answer is not None for row in rows for cell in row)
    choices = dict.fromkeys(map(frozenset, ((), doubtful.difference(listed), doubtful)))
    return [Grid(_blocked(rows, blocks)) for blocks in choices if len(blocks) < white]


def _blocked(rows: list[list[Cell]], blocks: frozenset[Place]) -> list[list[Cell]]:
    return [
        [Cell() if (x, y) in blocks else cell for x, cell in enumerate(row)]
        for y, row in enumerate(rows)
    ]


class Grid:
    """
    `runs` includes those of one square, which are entries only if a file gives them a clue.
    A run goes through white cells that have no answer, too.
    """

    def __init__(self, rows: list[list[Cell]]) -> None:
        self.width, self.height = len(rows[0]), len(rows)
        self._cells = [cell for row in rows for cell in row]
        self.labels = {at: cell.label for at, cell in enumerate(self._cells) if cell.label}
        if sum(len(cell.also) for cell in self._cells) > OTHER_ANSWERS:
            raise refusals.too_large(f"its squares have over {OTHER_ANSWERS} further answers")
        self._answers = self._checked_answers()
        # Shading that covers most of a grid is a picture, and singles nothing out.
        shaded = sum(self._cells[at].shaded for at in self._answers)
        self._shading_counts = shaded * 2 <= len(self._answers)
        self.squares = [self._square(at) for at in range(len(self._cells))]
        self.runs = self._runs(down=False) | self._runs(down=True)
        self.words = [start for start, run in self.runs.items() if len(run) > 1]
        # One question mark may be part of an answer, but a whole entry of them is withheld.
        for start in self.words:
            if all(self._answers[at] == "?" for at in self.runs[start]):
                raise refusals.no_solution(f"{self._where(start.square)} has no answer")

    def trace(self, places: Sequence[Place], down: bool | None) -> list[Start]:
        """The whole runs that `places` go through in turn; none, if they do anything else."""
        if not all(0 <= x < self.width and 0 <= y < self.height for x, y in places):
            return []
        path = tuple(y * self.width + x for x, y in places)
        starts, done = [], 0
        while done < len(path):
            ways = (Start(bool(down), path[done]), Start(not down, path[done]))
            fits = [w for w in ways if (r := self.runs.get(w)) and r == path[done : done + len(r)]]
            if not fits:
                return []
            starts.append(max(fits, key=lambda start: len(self.runs[start])))
            if len(self.runs[starts[-1]]) == 1 and len(path) > 1:
                return []
            done += len(self.runs[starts[-1]])
        return starts

    def spelling(self, start: Start) -> str:
        return "".join(self._answers[at] for at in self.runs[start])

    def check_answers(self, entries: Iterable[Start]) -> None:
        """An entry may have blanks, but not so many that the answers are plainly withheld."""
        squares: set[int] = set()
        for start in entries:
            if not self.spelling(start):
                raise refusals.no_solution(f"{self._where(start.square)} has no answer")
            squares.update(self.runs[start])
        empty = sorted(at for at in squares if not self._answers[at])
        for at in empty:
            if not self._cells[at].answer or len(empty) * 2 > len(squares):
                raise refusals.no_solution(f"{self._where(at)} has no answer")

    def _checked_answers(self) -> dict[int, str]:
        written = {at: c.answer for at, c in enumerate(self._cells) if c.answer is not None}
        answers = {at: self._tidied(at, answer) for at, answer in written.items()}
        if not answers:
            raise refusals.not_a_crossword("its grid has no white squares")
        if (used := set(answers.values())) <= _PLACEHOLDERS and len(used - {""}) < 2:
            raise refusals.no_solution()
        for at, answer in answers.items():
            if not answer.isprintable():
                raise refusals.no_solution(f"{self._where(at)} has no answer")
        return answers

    def _tidied(self, at: int, written: str) -> str:
        """It is measured first: `tidy` is quadratic, and every square may share one rebus."""
        if len(written) <= SHRINKAGE * ANSWER_CHARACTERS:
            answer = " ".join(tidy(written).split())
            if len(answer) <= ANSWER_CHARACTERS:
                return answer
        raise refusals.too_large(f"{self._where(at)} holds over {ANSWER_CHARACTERS} characters")

    def _where(self, at: int) -> str:
        return f"row {at // self.width + 1}, column {at % self.width + 1}"

    def _square(self, at: int) -> Square:
        cell = self._cells[at]
        if at not in self._answers:
            return Square(void=cell.void)
        right, below = self._next(at, down=False), self._next(at, down=True)
        answer = self._answers[at]
        others = dict.fromkeys(self._tidied(at, other) for other in cell.also)
        return Square(
            answer,
            also=tuple(other for other in others if other not in ("", answer, answer[:1])),
            circled=cell.circled or (cell.shaded and self._shading_counts),
            bar_right=right is not None and ("R" in cell.bars or "L" in self._cells[right].bars),
            bar_below=below is not None and ("B" in cell.bars or "T" in self._cells[below].bars),
        )

    def _next(self, at: int, down: bool) -> int | None:
        """The white square to the right or below, if there is one."""
        after = at + (self.width if down else 1)
        return after if after in self._answers and (down or after % self.width) else None

    def _runs(self, down: bool) -> dict[Start, tuple[int, ...]]:
        runs: dict[Start, list[int]] = {}
        reaching: dict[int | None, list[int]] = {}
        for at in self._answers:
            run = reaching.pop(at, None) or runs.setdefault(Start(down, at), [])
            run.append(at)
            if not (self.squares[at].bar_below if down else self.squares[at].bar_right):
                reaching[self._next(at, down)] = run
        return {start: tuple(run) for start, run in runs.items()}
