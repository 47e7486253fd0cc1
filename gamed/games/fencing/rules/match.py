"""A match is its setup and its events. Folding one more costs the same on a grid of any size."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from math import ceil

from gamed.games.fencing.rules.events import (
    Began,
    Claimed,
    Ended,
    Event,
    Granted,
    Missed,
    Move,
    Noted,
)
from gamed.games.fencing.rules.setup import Setup
from gamed.games.fencing.rules.terms import NO_TEAM


@dataclass(frozen=True)
class Mark:
    text: str
    wrong: bool = False
    cools_at: int = 0


@dataclass
class Side:
    """One team's part of the state."""

    unlocked: dict[int, Event] = field(default_factory=dict)  # Each entry, and what unlocked it.
    reach: set[int] = field(default_factory=set)  # The squares of those entries.
    open: set[int] = field(default_factory=set)  # Those of them that are unclaimed.
    earned: set[int] = field(default_factory=set)  # See `Match._earn`.
    marks: dict[int, Mark] = field(default_factory=dict)
    missed: dict[int, str] = field(default_factory=dict)  # The latest in each square, in play.
    fenced_at: int = 0  # When `open` last became empty.
    tokens_full_at: int = 0
    entries: int = 0
    squares: int = 0


@dataclass
class Match:
    setup: Setup
    sides: list[Side]
    hindsight: Side = field(default_factory=Side)  # It has reached everything from the start.
    events: list[Event] = field(default_factory=list)
    began: Began | None = None
    ended: Ended | None = None
    owners: dict[int, int] = field(default_factory=dict)
    claimers: defaultdict[int, list[int]] = field(default_factory=lambda: defaultdict(list))
    squares_of: Counter[int] = field(default_factory=Counter)
    misses_of: Counter[int] = field(default_factory=Counter)
    moves_of: Counter[int] = field(default_factory=Counter)
    moves_of_team: Counter[int] = field(default_factory=Counter)

    def apply(self, event: Event) -> None:
        self.events.append(event)
        if isinstance(event, Claimed | Missed | Noted):
            self.moves_of[event.move.member] += 1
            self.moves_of_team[event.move.team] += 1
        match event:
            case Began():
                self._begin(event)
            case Claimed(move) if self.ended:
                self._fill(move, NO_TEAM)
            case Claimed():
                self._claim(event)
            case Missed(move, text) if self.ended:
                self.sides[move.team].marks[move.square] = Mark(text, wrong=True)
            case Missed(move, text):
                cools_at = move.at + self.setup.cooldown_ms
                self.sides[move.team].marks[move.square] = Mark(text, True, cools_at)
                self.sides[move.team].missed[move.square] = text
                self.misses_of[move.member] += 1
            case Noted(move, ""):
                self.sides[move.team].marks.pop(move.square, None)
            case Noted(move, text):
                self.sides[move.team].marks[move.square] = Mark(text)
            case Granted(_, team, entry):
                self._unlock(self.sides[team], [entry], event)
            case Ended():
                self._end(event)

    def tokens(self, team: int, now: int) -> tuple[int, int]:
        """How many a team holds, and the wait for the next, or 0."""
        if self.began is None:
            return min(self.setup.first_tokens, self.setup.tokens), 0
        refill = max(0, self.sides[team].tokens_full_at - (self.ended.at if self.ended else now))
        missing = ceil(refill / self.setup.token_ms)
        wait = refill - (missing - 1) * self.setup.token_ms if missing and not self.ended else 0
        return self.setup.tokens - missing, wait

    def time_left(self, now: int) -> int:
        assert self.began
        return max(0, self.began.at + self.setup.match_ms - (self.ended.at if self.ended else now))

    def solved(self, entry: int) -> bool:
        return len(self.claimers.get(entry, ())) == len(self.setup.puzzle.entries[entry].squares)

    def _begin(self, event: Began) -> None:
        self.began, setup = event, self.setup
        self._unlock(self.hindsight, range(len(setup.puzzle.entries)), event)
        for side, base in zip(self.sides, setup.bases, strict=True):
            self._unlock(side, base, event)
            side.tokens_full_at = event.at + (setup.tokens - setup.first_tokens) * setup.token_ms

    def _claim(self, event: Claimed) -> None:
        move, side = event.move, self.sides[event.move.team]
        self._fill(move, move.team)
        side.squares += 1
        self.squares_of[move.member] += 1
        if event.revealed:
            side.tokens_full_at = max(side.tokens_full_at, move.at) + self.setup.token_ms
        through = self.setup.puzzle.through[move.square]
        self._unlock(side, through, event)
        if self.setup.veiled and not move.bot:
            self._earn(side, event)
        for entry in through:
            self.claimers[entry].append(move.team)
            if self.solved(entry):
                # Latest first, since `most_common` gives a tie to the first that it met.
                ((holder, _),) = Counter(reversed(self.claimers[entry])).most_common(1)
                self.sides[holder].entries += 1

    def _earn(self, side: Side, event: Claimed) -> None:
        """A person who solves a square earns the entries through it, and by a token only itself."""
        puzzle, square = self.setup.puzzle, event.move.square
        side.earned.add(square)
        if not event.revealed:
            side.earned.update(s for e in puzzle.through[square] for s in puzzle.entries[e].squares)

    def _fill(self, move: Move, owner: int) -> None:
        self.owners[move.square] = owner
        for side in self.sides:
            side.marks.pop(move.square, None)
            if side.open == {move.square}:
                side.fenced_at = move.at
            side.open.discard(move.square)

    def _unlock(self, side: Side, entries: Iterable[int], cause: Event) -> None:
        for entry in entries:
            if entry not in side.unlocked:
                side.unlocked[entry] = cause
                squares = self.setup.puzzle.entries[entry].squares
                side.reach.update(squares)
                side.open.update(square for square in squares if square not in self.owners)

    def _end(self, event: Ended) -> None:
        self.ended = event
        for side in self.sides:
            if not self.setup.sealed:
                self._unlock(side, range(len(self.setup.puzzle.entries)), event)
            side.marks = {square: Mark(m.text, m.wrong) for square, m in side.marks.items()}


def fold(setup: Setup, events: Iterable[Event] = ()) -> Match:
    match = Match(setup, [Side() for _ in setup.bases])
    for event in events:
        match.apply(event)
    return match
