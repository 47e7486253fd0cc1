"""Scripted play that shows a lost move, and times each pause."""

import time
from typing import NamedTuple

from twisted.internet import reactor

from bench.cluster.witness import Witness
from bench.crowd import GAMES
from gamed.games.endgame import messages as endgame
from gamed.games.endgame.rules.terms import Key
from gamed.games.fencing import messages as fencing
from gamed.games.fencing.rules.terms import Phase
from gamed.games.plaza import messages as plaza
from gamed.games.plaza.rules.floor import NO_TILE
from protocols.messages import Entered, Paused, Refused, Resumed
from protocols.vocabulary import FIRST_GAME_TYPE

THINK_SECONDS = 0.1  # At most, between an answer and the next move.


class Pause(NamedTuple):
    seconds: float = 0
    ended_at: float = 0


class Hands:
    """
    One person's, in one room. They make a move only when the last has been answered, and never
    repeat one unless they are told to start afresh, so a move that is lost stops them for good.

    `played_at` is when they made the latest move that was taken. `longest` is the longest that a
    move has waited to be taken, or that a tick has been late.
    """

    game = ""

    def __init__(self, send, random):
        self.witness = Witness()
        self.moves = self.entries = 0
        self.played_at, self.longest = 0, Pause()
        self.seat, self.random = 0, random
        self._send = send
        self._asked_at = self._waiting_since = self._ticked_at = self._timer = None
        self._paused = False

    def __str__(self):
        return f"paused={self._paused}, unanswered={bool(self._asked_at)}, moves={self.moves}"

    def hear(self, event):
        now, tick = time.monotonic(), self.witness.tick
        self.witness.hear(event, now)
        if self.witness.tick != tick:
            if self._ticked_at:
                self._note_pause(self._ticked_at + GAMES[self.game].tick_seconds)
            self._ticked_at = now
        match event:
            case Entered(seat=seat):
                self.seat, self.entries = seat, self.entries + 1
                self._paused = False
                self._think()
            case Paused():
                self._paused = True
            case Resumed():
                self._paused = False
                self._think()
            case Refused(command=command) if command >= FIRST_GAME_TYPE:
                if not self._paused:
                    self._waiting_since = None
                self._think()
            case _ if self.follow(event) and self._asked_at and self._waiting_since:
                self._note_pause(self._waiting_since)
                self.moves, self.played_at = self.moves + 1, self._asked_at
                self._waiting_since = None
                self._think()

    def stop(self):
        if self._timer and self._timer.active():
            self._timer.cancel()
        self._asked_at = None

    def follow(self, event):
        """Says whether it shows that the last move was taken."""
        raise NotImplementedError

    def choose(self):
        """The next move, if there is one."""
        raise NotImplementedError

    def _note_pause(self, since):
        now = time.monotonic()
        self.longest = max(self.longest, Pause(now - since, now))

    def _think(self):
        self.stop()
        self._timer = reactor.callLater(self.random.uniform(0, THINK_SECONDS), self._move)

    def _move(self):
        if not (move := self.choose()):
            self._think()
            return
        self._asked_at = time.monotonic()
        self._waiting_since = self._waiting_since or self._asked_at
        self._send(move)


class Pilot(Hands):
    game = "endgame"
    options = {"booleits": 9999, "lives": 99, "countdown_seconds": 0, "closing_speed": 20}  # noqa: RUF012

    _playing, _stamp = False, 0

    def follow(self, event):
        match event:
            case endgame.Arena(phase=phase, crew=crew):
                self._playing = phase is endgame.Phase.PLAYING
                self._pilot = [member.seat for member in crew.members].index(self.seat)
            case endgame.Frame(tick=tick, pilots=pilots):
                return tick + pilots[self._pilot].ack >= self._stamp
        return False

    def choose(self):
        if not self._playing:
            return None
        self._stamp, random = self.witness.tick + 2, self.random
        keys = Key.SHOOT | random.choice([Key.FORWARD, Key.LEFT, Key.RIGHT])
        aim = (random.randint(-999, 999) for _ in range(3))
        return endgame.Steer(self._stamp, keys.value, *aim, 40)


class Solver(Hands):
    """A rated puzzle is unknown, so it claims squares with tokens, and misses in between."""

    game = "fencing"
    size = 11
    options = {  # noqa: RUF012
        "size": size,
        "countdown_seconds": 0,
        "cooldown_seconds": 0,
        "token_seconds": 1,
        "stuck_seconds": 1,
        "goal_percent": 100,
    }
    most_claims = 60  # Or a full grid would end a match that is meant to last.

    _board = None

    def follow(self, event):
        if isinstance(event, fencing.Board):
            self._board, self._reach = event, set()
        if isinstance(event, fencing.Board | fencing.Update):
            for clue in event.clues:
                step = self._board.grid.width if clue.down else 1
                self._reach.update(range(clue.start, clue.start + clue.length * step, step))
        return isinstance(event, fencing.Update) and event.mover == self.seat

    def choose(self):
        claimed = self.witness.seen.keys()
        if not (self._board and self._board.phase is Phase.PLAYING and self._reach - claimed):
            return None
        square = self.random.choice(sorted(self._reach - claimed))
        if len(claimed) < self.most_claims and self.random.random() < 0.1:
            return fencing.Reveal(square)
        return fencing.Write(square, self.random.choice("?!"))


class Walker(Hands):
    game = "plaza"
    options = {"contest": "banzai"}  # noqa: RUF012

    _tiles = ()

    def follow(self, event):
        if isinstance(event, plaza.Scene):
            rows = enumerate(event.layout.plan)
            self._tiles = [(x, y) for y, row in rows for x, c in enumerate(row) if c != NO_TILE]
        return isinstance(event, plaza.Heading)

    def choose(self):
        return plaza.Walk(*self.random.choice(self._tiles)) if self._tiles else None


HANDS = {kind.game: kind for kind in (Pilot, Solver, Walker)}
