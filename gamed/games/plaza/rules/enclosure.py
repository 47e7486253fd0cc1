"""What a Banzai team has enclosed. As in `paths`, a set of tiles is an integer, a bit for each."""

from collections import defaultdict

from gamed.games.plaza.rules.geometry import Tile


class Board:
    def __init__(self, width: int) -> None:
        self._stride = width + 1  # An unused column keeps a shift from wrapping round a row.
        self._arena = 0
        self._locked: defaultdict[int, int] = defaultdict(int)

    def note(self, tile: Tile, in_arena: bool, locked_by: int = 0) -> None:
        bit = 1 << (tile.y * self._stride + tile.x)
        self._arena = self._arena | bit if in_arena else self._arena & ~bit
        for team in self._locked:
            self._locked[team] &= ~bit
        if locked_by:
            self._locked[locked_by] |= bit

    @property
    def full(self) -> bool:
        return self._arena == sum(self._locked.values())

    def capture(self, team: int) -> list[Tile]:
        """
        The unlocked tiles of the largest region that the team's locked tiles cut off from the
        arena's edge. A region with none does not count.
        """
        arena, stride = self._arena, self._stride
        edge = arena & ~(arena << 1 & arena >> 1 & arena << stride & arena >> stride)
        inside = arena & ~self._locked[team]
        inside ^= self._flood(edge & inside, inside)
        unlocked, largest = inside & ~sum(self._locked.values()), 0
        while seeds := unlocked & inside:
            region = self._flood(seeds & -seeds, inside)
            inside ^= region
            largest = max(largest, region, key=int.bit_count)
        digits = reversed(f"{largest & unlocked:b}")
        return [Tile(n % stride, n // stride) for n, digit in enumerate(digits) if digit == "1"]

    def _flood(self, reached: int, within: int) -> int:
        stride, front = self._stride, reached
        within ^= reached
        while front := (front << 1 | front >> 1 | front << stride | front >> stride) & within:
            within ^= front
            reached |= front
        return reached
