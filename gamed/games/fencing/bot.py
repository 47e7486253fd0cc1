"""A solver that knows its unlocked answers, and plays them at a human pace with human slips."""

from collections.abc import Iterable
from dataclasses import dataclass
from random import Random

from gamed.game import Bot
from gamed.games.fencing.messages import Check, Point, Reveal, Write
from gamed.games.fencing.rules.match import Match
from gamed.games.fencing.rules.puzzle import Entry
from gamed.games.fencing.rules.terms import Level
from protocols.messages import Roster
from protocols.vocabulary import Command

TICK_SECONDS = 0.25
FIRST_LOOK_MS = (2000, 3500)
KEYSTROKE_MS = (200, 500)
REVEAL_CHANCE = 0.12

# To keep a match close, thinking takes this much longer for each square of lead, within bounds.
EASING_PER_SQUARE = 1.07
EASING = (0.4, 3.0)


@dataclass(frozen=True)
class Skill:
    thought_ms: int  # For each square.
    slip_chance: float


SKILLS = {
    Level.EASY: Skill(7500, 0.10),
    Level.NORMAL: Skill(3500, 0.05),
    Level.HARD: Skill(1400, 0.02),
}


class Crib:
    """What a bot is told: its team's view, and the answers of the entries that are unlocked."""

    def __init__(self, match: Match, team: int, level: Level, now: int) -> None:
        self.now = now
        self.skill = SKILLS[level]
        self.autocheck = match.setup.autocheck
        self._match = match
        self._team = team
        self._side = match.sides[team]

    def entries(self) -> list[Entry]:
        """Those that have a square to try."""
        entries = (self._match.setup.puzzle.entries[entry] for entry in self._side.unlocked)
        return [entry for entry in entries if self.blanks(entry)]

    def blanks(self, entry: Entry) -> list[tuple[int, str]]:
        """The squares of an entry that can be tried now, and their answers."""
        side, squares = self._side, self._match.setup.puzzle.squares
        return [
            (square, squares[square].answer)
            for square in entry.squares
            if square in side.open
            and not (square in side.marks and side.marks[square].cools_at > self.now)
        ]

    def tokens(self) -> int:
        return self._match.tokens(self._team, self.now)[0]

    def lead(self) -> int:
        """In squares, over the best rival."""
        rivals = (side.squares for side in self._match.sides if side is not self._side)
        return self._side.squares - max(rivals)


class FencingBot(Bot):
    """It types an entry in one burst, and then thinks for as long as those squares were worth."""

    def __init__(self, seat: int, random: Random) -> None:
        super().__init__(seat, random)
        self._acts_at: float | None = None
        self._entry: Entry | None = None
        self._typed = 0
        self._warmed_up = False

    def act(self, view: Crib | None, roster: Roster) -> Iterable[Command]:
        if view is None:
            self._acts_at, self._entry, self._typed, self._warmed_up = None, None, 0, False
        elif self._acts_at is None:
            self._acts_at = view.now + self.random.uniform(*FIRST_LOOK_MS)
        elif view.now >= self._acts_at:
            return self._next(view)
        return ()

    def _next(self, crib: Crib) -> list[Command]:
        if not (self._entry and crib.blanks(self._entry)):
            if self._typed:
                self._think(crib)
                return []
            self._entry = self._choose(crib)
        if self._entry is None:
            self._acts_at = crib.now + 1000
            return []
        self._acts_at = crib.now + self.random.uniform(*KEYSTROKE_MS)
        square, answer = crib.blanks(self._entry)[0]
        return [Point(square, self._entry.down), *self._type(crib, square, answer)]

    def _choose(self, crib: Crib) -> Entry | None:
        """As for people, an entry is likelier the more of it is filled in."""
        if not (entries := crib.entries()):
            return None
        weights = [len(entry.squares) / len(crib.blanks(entry)) for entry in entries]
        return self.random.choices(entries, weights)[0]

    def _type(self, crib: Crib, square: int, answer: str) -> list[Command]:
        first_of_entry, warmed_up = not self._typed, self._warmed_up
        self._typed, self._warmed_up = self._typed + 1, True
        if first_of_entry and crib.tokens() and self.random.random() < REVEAL_CHANCE:
            return [Reveal(square)]
        if warmed_up and self.random.random() < crib.skill.slip_chance:
            answer = self.random.choice([c for c in "AEIORST" if c != answer[0]])
            self._think(crib)
        return [Write(square, answer)] + ([] if crib.autocheck else [Check(square)])

    def _think(self, crib: Crib) -> None:
        easing = min(max(EASING_PER_SQUARE ** crib.lead(), EASING[0]), EASING[1])
        thought = self._typed * crib.skill.thought_ms * easing * self.random.uniform(0.6, 1.4)
        self._acts_at, self._entry, self._typed = crib.now + thought, None, 0
