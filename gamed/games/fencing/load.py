"""Fencing under `gamedctl bench`: two against two on a 15 x 15, each typing a letter a second."""

from functools import cache
from pathlib import Path

from gamed.games.fencing.library import Library
from gamed.games.fencing.messages import Board, Point, Start, Update, Write
from gamed.games.fencing.rules.puzzle import Puzzle
from gamed.games.fencing.rules.terms import Phase
from gamed.load import LoadPlayer
from protocols.messages import Refused
from protocols.vocabulary import Event

LETTER_SECONDS = (0.5, 1.5)
SLIP_CHANCE = 0.1


@cache
def _built_in(title: str) -> Puzzle:
    library = Library(Path())
    return next(library.load(c.id) for c in library.cards() if c.built_in and c.title == title)


class Typist(LoadPlayer):
    """It moves its cursor before each letter. The host starts one match after another."""

    room_players = 4
    room_options = {"countdown_seconds": "1", "puzzle": "The Long Bout"}  # noqa: RUF012

    _board: Board | None = None
    _reach: set[int]
    _claimed: set[int]

    def event_received(self, event: Event) -> None:
        match event:
            case Board():
                if self._board is None:
                    self._act_later()
                self._board, self._reach, self._claimed = event, set(), set()
                self._learn(event)
            case Update(mover=mover):
                self.count_update()
                self._learn(event)
                if mover == self.seat:
                    self._count_answer(accepted=True)
            case Refused(command=Write.type):
                self._count_answer(accepted=False)

    def _count_answer(self, accepted: bool) -> None:
        self.count_reply()
        self.meter.tally("accepted_share", accepted)

    def _learn(self, news: Board | Update) -> None:
        self._claimed.update(claim.square for claim in news.claims)
        for clue in news.clues:
            assert self._board
            assert self._board.grid
            step = self._board.grid.width if clue.down else 1
            self._reach.update(range(clue.start, clue.start + clue.length * step, step))

    def _act_later(self) -> None:
        self.meter.clock.callLater(self.random.uniform(*LETTER_SECONDS), self._act)

    def _act(self) -> None:
        board = self._board
        assert board
        self._act_later()
        if board.phase in (Phase.GATHERING, Phase.OVER) and board.host == self.seat:
            self.send(Start())
        elif board.phase is Phase.PLAYING and (blanks := sorted(self._reach - self._claimed)):
            assert board.grid
            square = self.random.choice(blanks)
            answer = _built_in(board.grid.title).squares[square].answer
            self.send(Point(square, down=False))
            self.request(Write(square, "?" if self.random.random() < SLIP_CHANCE else answer))
