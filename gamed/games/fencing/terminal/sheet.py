"""A match as this player knows it: a `Board`, and the updates since."""

from dataclasses import dataclass

from gamed.games.fencing.messages import Board, Mark, Member, Update


@dataclass(frozen=True, order=True)
class Entry:
    down: bool
    number: int
    squares: tuple[int, ...]
    clue: str

    @property
    def name(self) -> str:
        return f"{self.number} {'Down' if self.down else 'Across'}"


class Sheet:
    def __init__(self, board: Board, seat: int, now: float, sides: list[str]) -> None:
        self.board = board
        self.sides = sides  # The teams' names, in a tournament.
        self.width = board.grid.width if board.grid else 0
        self.height = board.grid.height if board.grid else 0
        self._voids = set(board.grid.voids if board.grid else ())
        self.entries: list[Entry] = []
        self.members: dict[int, Member] = {}
        self.owners: dict[int, int] = {}
        self.letters: dict[int, str] = {}
        self.marks: dict[int, Mark] = {}
        self.cools_at: dict[int, float] = {}
        self.pointers: dict[int, int] = {}  # Team-mates' cursors, by seat.
        self.seat = seat
        self.learn(board, now)

    def learn(self, news: Board | Update, now: float) -> None:
        self.host, self.teams, self.ends_at = news.host, news.teams, now + news.clock_ms / 1000
        self.learnt_at = now
        self.members |= {member.id: member for member in news.members}
        self.letters |= {letter.square: letter.text for letter in news.letters}
        for clue in news.clues:
            step = self.width if clue.down else 1
            passed = range(clue.start, clue.start + clue.length * step, step)
            squares = tuple(square for square in passed if square not in self._voids)
            text = "".join(span.text for span in clue.text)
            self.entries = sorted({*self.entries, Entry(clue.down, clue.number, squares, text)})
        for mark in news.marks:
            self.marks[mark.square] = mark
            self.cools_at[mark.square] = now + mark.cooling_ms / 1000
        self.owners |= {claim.square: claim.team for claim in news.claims}

    @property
    def team(self) -> int | None:
        return next((m.team for m in self.members.values() if m.seat == self.seat != 0), None)

    @property
    def unopposed(self) -> bool:
        return len(self.teams) == 1

    @property
    def white(self) -> int:
        grid = self.board.grid
        return self.width * self.height - len(grid.blocks) - len(grid.voids) if grid else 0

    def seconds_taken(self, now: float) -> int:
        left = self.board.clock_ms / 1000 if self.board.result else self.ends_at - now
        return int(self.board.rules.seconds - left)

    def members_of(self, team: int) -> list[Member]:
        """Someone who has left is listed only for the squares that they won."""
        return [m for m in self.members.values() if m.team == team and (m.seat or m.squares)]

    def tokens(self, team: int, now: float) -> int:
        """Regaining one is no event."""
        held, rules = self.teams[team], self.board.rules
        since_next = now - self.learnt_at - held.token_ms / 1000
        if not held.token_ms or since_next < 0:
            return held.tokens
        return min(rules.tokens, held.tokens + 1 + int(since_next // max(1, rules.token_seconds)))

    def through(self, square: int) -> list[Entry]:
        return [entry for entry in self.entries if square in entry.squares]

    def is_open(self, entry: Entry) -> bool:
        return any(square not in self.owners for square in entry.squares)
