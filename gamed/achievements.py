"""An achievement, as a game declares it."""

from bisect import bisect_right
from dataclasses import dataclass


@dataclass(frozen=True)
class Achievement:
    """A stored counter. `levels` are the counts, rising, at which each level is reached."""

    name: str
    title: str
    description: str
    levels: tuple[int, ...]

    def level(self, progress: int) -> int:
        return bisect_right(self.levels, progress)

    def goal(self, progress: int) -> int:
        """The next level's count, or 0 at the top."""
        return next((count for count in self.levels if count > progress), 0)
