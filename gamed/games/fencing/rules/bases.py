"""Where each team starts."""

from dataclasses import dataclass
from enum import StrEnum
from heapq import nsmallest
from itertools import combinations

from gamed.games.fencing.rules.puzzle import Puzzle
from protocols.refusal import Refusal

CORNERS = ("bottom left", "top right", "top left", "bottom right")


class BaseRule(StrEnum):
    AUTO = "auto"
    CORNER = "corner"
    NEAREST = "nearest"


@dataclass(frozen=True)
class Corner:
    """The grid as one team sees it, from its own corner."""

    puzzle: Puzzle
    team: int

    def distance(self, square: int) -> tuple[int, int]:
        """Ties go to the nearer row, which is the same choice after a half turn."""
        y, x = divmod(square, self.puzzle.width)
        across = self.puzzle.width - 1 - x if self._right else x
        down = self.puzzle.height - 1 - y if self._bottom else y
        return across * across + down * down, down

    def nearest(self, count: int) -> list[int]:
        return nsmallest(count, self.puzzle.through, key=self.distance)

    def entries(self) -> list[int]:
        """All of them, nearest first."""
        outwards = sorted(self.puzzle.through, key=self.distance)
        return list(dict.fromkeys(e for square in outwards for e in self.puzzle.through[square]))

    def arms(self) -> tuple[list[int], list[int]]:
        """The white squares from the corner along its row, and along its column."""
        width, height = self.puzzle.width, self.puzzle.height
        start = (height - 1) * width * self._bottom + (width - 1) * self._right
        return (
            self._arm(start, -1 if self._right else 1, width, down=False),
            self._arm(start, -width if self._bottom else width, height, down=True),
        )

    @property
    def _right(self) -> bool:
        return CORNERS[self.team].endswith("right")

    @property
    def _bottom(self) -> bool:
        return CORNERS[self.team].startswith("bottom")

    def _arm(self, start: int, step: int, most: int, down: bool) -> list[int]:
        arm: list[int] = []
        for square in range(start, start + step * most, step):
            if square not in self.puzzle.through:
                break
            if arm:
                before = self.puzzle.squares[min(square, arm[-1])]
                if before.bar_below if down else before.bar_right:
                    break
            arm.append(square)
        return arm


@dataclass(frozen=True)
class Survey:
    """How the bases are worked out."""

    rule: BaseRule = BaseRule.AUTO
    corner_least: int = 10
    corner_most: int = 30
    nearest_squares: int = 9

    def bases(self, puzzle: Puzzle, teams: int) -> list[list[int]]:
        """The entries that are unlocked for each team at the start."""
        corners = [Corner(puzzle, team) for team in range(teams)]
        fault = next(filter(None, map(self._corner_fault, corners)), None)
        if fault and self.rule is BaseRule.CORNER:
            raise Refusal("corner_rule", f"The corner rule cannot be used: {fault}.")
        if fault or self.rule is BaseRule.NEAREST:
            homes = [corner.nearest(self.nearest_squares) for corner in corners]
        else:
            homes = [[square for arm in corner.arms() for square in arm] for corner in corners]
        return [sorted({e for square in home for e in puzzle.through[square]}) for home in homes]

    def _corner_fault(self, corner: Corner) -> str | None:
        name, (row, column) = CORNERS[corner.team], corner.arms()
        if not row:
            return f"the {name} corner is not white"
        if not self.corner_least <= len(row) * len(column) <= self.corner_most:
            return (
                f"the {name} corner is {len(row)} x {len(column)},"
                f" and the product must be {self.corner_least}-{self.corner_most}"
            )
        return None


def overlap(bases: list[list[int]]) -> bool:
    """Whether two teams start with the same entry."""
    return any(set(one) & set(other) for one, other in combinations(bases, 2))
