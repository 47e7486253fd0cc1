"""What a team, or a spectator, may see. Every answer and clue that is sent is chosen here."""

from collections.abc import Iterable, Sequence

from gamed.audience import REPLAY
from gamed.games.fencing import messages
from gamed.games.fencing.rules import events
from gamed.games.fencing.rules.bases import overlap
from gamed.games.fencing.rules.lineup import Entrant
from gamed.games.fencing.rules.match import Mark, Match, Side
from gamed.games.fencing.rules.puzzle import Puzzle
from gamed.games.fencing.rules.terms import NO_TEAM, VEIL, Phase
from gamed.games.fencing.state import FencingState

OVERLAP = "The teams' bases overlap on this grid, so they start with some of the same clues."

_NOTHING_REACHED = Side()
_News = tuple[list[messages.Clue], list[messages.Claim], list[messages.Letter], list[messages.Mark]]


class Projection:
    """The room at one moment. A `team` of None is the spectators, and `REPLAY` the recording."""

    def __init__(
        self,
        state: FencingState,
        match: Match | None,
        grid: messages.Grid | None,
        host: int,
        now: int,
    ) -> None:
        self.state = state
        self.match = match
        self.grid = grid
        self.host = host
        self.now = now

    @property
    def phase(self) -> Phase:
        if self.match is None:
            return Phase.GATHERING
        if self.match.ended:
            return Phase.OVER
        return Phase.PLAYING if self.match.began else Phase.COUNTDOWN

    @property
    def scorers(self) -> list[Entrant]:
        """Those who are here, and those who left squares behind."""
        lineup, match = self.state.lineup, self.match
        gone = [e for e in lineup.absent if match and match.squares_of[e.id]]
        return sorted([*lineup.seated.values(), *gone], key=lambda entrant: entrant.id)

    def board(self, team: int | None) -> messages.Board:
        match, chosen, side = self.match, self.state.chosen, self._side(team)
        bases = chosen.bases if chosen else match.setup.bases if match else []
        owners = match.owners if match else {}
        return messages.Board(
            self.phase,
            self.host,
            self._rules(),
            chosen=(chosen.puzzle.title or "Untitled") if chosen else "",
            warning=OVERLAP if overlap(bases) else "",
            clock_ms=self._clock(),
            teams=self._teams(),
            members=[self._member(entrant) for entrant in self.scorers],
            grid=self.grid,
            notes=self._puzzle.notes if side.unlocked else "",
            clues=self._clues(sorted(side.unlocked)),
            claims=[messages.Claim(*claim) for claim in owners.items()],
            letters=self._letters(side, owners),
            marks=self._marks(side, side.marks),
            result=self._result(),
        )

    def updates(
        self,
        teams: Iterable[int | None],
        happened: Sequence[events.Event],
        entrants: Sequence[Entrant],
        mover: int,
    ) -> list[messages.Update]:
        """One for each of the teams."""
        members = [self._member(entrant) for entrant in entrants]
        shared = mover, self.host, self._clock(), self._teams(), members
        owners = self.match.owners if self.match else {}
        squares = [event.move.square for event in happened if isinstance(event, events.Claimed)]
        claims = [messages.Claim(square, owners[square]) for square in squares]
        return [messages.Update(*shared, *self._news(team, happened, claims)) for team in teams]

    def _news(
        self, team: int | None, happened: Sequence[events.Event], claims: list[messages.Claim]
    ) -> _News:
        if (side := self._side(team)) is _NOTHING_REACHED:
            return [], claims, [], []
        marked: list[int] = []
        entries: list[int] = []
        earned: list[int] = []
        for event in happened:
            match event:
                case events.Claimed(move):
                    assert self.match
                    through = self._puzzle.through[move.square]
                    entries += [entry for entry in through if side.unlocked.get(entry) is event]
                    earned += through if self.match.setup.veiled and move.team == team else ()
                case events.Granted(_, granted, entry) if granted == team:
                    entries.append(entry)
                case events.Missed(move) | events.Noted(move) if move.team == team:
                    marked.append(move.square)
        squares = {claim.square for claim in claims}
        for entry in entries + earned:
            squares.update(self._puzzle.entries[entry].squares)
        clues = self._clues(entries) if entries else []
        letters = self._letters(side, sorted(squares))
        return clues, claims, letters, self._marks(side, marked) if marked else []

    @property
    def _puzzle(self) -> Puzzle:
        assert self.match
        return self.match.setup.puzzle

    def _side(self, team: int | None) -> Side:
        """Spectators have reached nothing until the end, and then, unless it is sealed, all."""
        if self.match is None or (
            team is None and (self.match.setup.sealed or not self.match.ended)
        ):
            return _NOTHING_REACHED
        return self.match.hindsight if team is None or team == REPLAY else self.match.sides[team]

    def _clues(self, entries: Iterable[int]) -> list[messages.Clue]:
        return [
            messages.Clue(e.number, e.down, e.squares[0], self._puzzle.length(e), e.clue)
            for e in [self._puzzle.entries[entry] for entry in entries]
        ]

    def _letters(self, side: Side, squares: Iterable[int]) -> list[messages.Letter]:
        if (match := self.match) is None:
            return []
        legible = side.earned if match.setup.veiled and side is not match.hindsight else side.reach
        return [
            messages.Letter(s, self._puzzle.squares[s].answer if s in legible else VEIL)
            for s in squares
            if s in side.reach and s in match.owners
        ]

    def _marks(self, side: Side, squares: Iterable[int]) -> list[messages.Mark]:
        marks = [(square, side.marks.get(square) or Mark("")) for square in squares]
        return [messages.Mark(s, m.text, m.wrong, max(0, m.cools_at - self.now)) for s, m in marks]

    def _clock(self) -> int:
        if self.match and self.match.began:
            return self.match.time_left(self.now)
        return max(0, self.state.bout.starts_at - self.now) if self.state.bout else 0

    def _teams(self) -> list[messages.Team]:
        if (match := self.match) is None:
            options = self.state.options
            tokens = min(options.first_tokens, options.tokens)
            return [messages.Team(0, 0, tokens, 0)] * options.team_count
        return [
            messages.Team(side.entries, side.squares, *match.tokens(team, self.now))
            for team, side in enumerate(match.sides)
        ]

    def _member(self, entrant: Entrant) -> messages.Member:
        match = self.match
        return messages.Member(
            entrant.id,
            entrant.seat,
            entrant.team,
            entrant.name,
            bot=entrant.player is None,
            squares=match.squares_of[entrant.id] if match else 0,
            misses=match.misses_of[entrant.id] if match else 0,
        )

    def _rules(self) -> messages.Rules:
        options = self.state.options
        return messages.Rules(
            options.win,
            self.match.setup.goal if self.match else 0,
            options.autocheck,
            options.seconds,
            options.cooldown_seconds,
            options.tokens,
            options.token_seconds,
            options.stuck_seconds,
            options.team_players,
            options.level,
        )

    def _result(self) -> messages.Result | None:
        if not (ended := self.match and self.match.ended):
            return None
        return messages.Result(NO_TEAM if ended.winner is None else ended.winner, ended.ending)


def grid_of(puzzle: Puzzle) -> messages.Grid:
    squares = list(enumerate(puzzle.squares))
    # An entry that begins with a blank may start on a later number's square, which keeps its own.
    numbers = dict(sorted((entry.squares[0], entry.number) for entry in puzzle.entries))
    return messages.Grid(
        puzzle.title,
        puzzle.author,
        puzzle.copyright,
        puzzle.width,
        puzzle.height,
        len(puzzle.entries),
        blocks=[place for place, square in squares if not (square.answer or square.void)],
        voids=[place for place, square in squares if square.void],
        circles=[place for place, square in squares if square.circled],
        right_bars=[place for place, square in squares if square.bar_right],
        bottom_bars=[place for place, square in squares if square.bar_below],
        labels=[messages.Label(*label) for label in sorted(numbers.items())],
    )
