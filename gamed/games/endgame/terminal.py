"""Endgame in a terminal: a scoreboard for spectators."""

from collections import deque
from collections.abc import Sequence

import urwid

from gamed.games.endgame import messages
from gamed.games.endgame.messages import NOBODY, Arena, Phase
from gamed.games.endgame.rules.terms import DT, Cause, Ending, PickupKind
from gamed.terminal.drawing import ACCENT, BLUE, BOLD, FAINT, RED, centred, fit, ink, lines, minutes
from gamed.terminal.view import GameView, Markup, Stage
from protocols.matches import InFixture
from protocols.vocabulary import Event

MOST_HEARTS = 12
STORIES_KEPT = 50

_COLOURS = RED, BLUE
_ENDINGS = {
    Ending.LIVES: "with no lives left on the other side",
    Ending.TIME: "on time",
    Ending.OVERTIME: "in overtime",
    Ending.FORFEIT: "by forfeit",
}


class EndgameView(GameView):
    playable = False

    def __init__(self, stage: Stage) -> None:
        super().__init__(stage)
        self._arena: Arena | None = None
        self._titles = ["Red", "Blu"]
        self._stories: deque[Markup] = deque(maxlen=STORIES_KEPT)

    def event_received(self, event: Event) -> None:
        match event:
            case Arena():
                if self._arena and self._arena.result and not event.result:
                    self._stories.clear()
                self._arena, self._crew, self._frame = event, event.crew, event.frame
            case messages.Crew() if not (self._arena and self._arena.result):
                self._crew = event  # After a match it is the next one's.
            case InFixture(sides):
                self._titles = sides
            case messages.Frame():
                self._frame = event
            case messages.LifeLost():
                self._stories.appendleft([self._name(event.pilot), *self._fate(event)])
            case messages.Collected(pilot, PickupKind.LIFE):
                self._stories.appendleft([self._name(pilot), " took the extra life"])

    def draw(self, columns: int, rows: int) -> urwid.Widget:
        if not (arena := self._arena):
            return centred("Entering…")
        names = max(12, min(30, columns - 40))
        board: list[Markup] = [
            self._status(arena),
            (FAINT, f"{' ' * (names + 2)} Hits Deaths Booleits"),
        ]
        for team, lives in enumerate((self._frame.red_lives, self._frame.blu_lives)):
            title, colours = self._titles[team], _COLOURS[team]
            hearts = (ink(colours.bright), "♥" * min(lives, MOST_HEARTS))
            board.append([colours.label(title), f"  Lives: {lives} ", hearts])
            board += [self._pilot(arena, 2 * team + place, names) for place in (0, 1)]
            board += [""] * (rows > 12)
        stories = self._stories or [(FAINT, "Nobody has lost a life since you came.")]
        return urwid.Padding(lines([*board, (ACCENT, "Latest"), *stories]), left=1)

    def help(self) -> Sequence[Markup]:
        return [
            "Two against two in zero gravity. A team shares its lives, and loses when they run "
            "out. Flying needs a browser: a terminal shows the score."
        ]

    def _status(self, arena: Arena) -> Markup:
        tick, laws = self._frame.tick, arena.laws
        if result := arena.result:
            if result.winner == NOBODY:
                return BOLD, "A draw."
            title, colours = self._titles[result.winner], _COLOURS[result.winner]
            return [colours.label(f"{title} wins"), f" {_ENDINGS[result.ending]}."]
        if arena.phase is Phase.GATHERING:
            return BOLD, "Waiting for the host to start."
        if tick < laws.start_tick:
            return BOLD, f"Starting in {minutes((laws.start_tick - tick) * DT)}"
        left = (laws.end_tick - tick) * DT
        return BOLD, f"{minutes(left)} left" if left > 0 else "Overtime"

    def _pilot(self, arena: Arena, number: int, names: int) -> Markup:
        member, pilot = self._crew.members[number], self._frame.pilots[number]
        if not member.name:
            return FAINT, "  Nobody"
        doing = "flying" if pilot.ground == NOBODY else "on a rock"
        doing = "down" if pilot.life_wait else "shielded" if pilot.shield_ticks else doing
        return [
            f"  {fit(member.name + ' (bot)' * member.bot, names)}",
            f"{member.hits:5}{member.deaths:7}{pilot.booleits:9}  ",
            (FAINT, doing * (arena.phase is Phase.PLAYING)),
        ]

    def _name(self, pilot: int) -> Markup:
        return _COLOURS[pilot // 2].label(self._crew.members[pilot].name or "Nobody")

    def _fate(self, loss: messages.LifeLost) -> list[Markup]:
        if loss.cause is not Cause.BOOLEIT:
            return [f" touched {'the fire' if loss.cause is Cause.FIRE else 'a burning asteroid'}"]
        if loss.shooter in (loss.pilot, NOBODY):
            return [f" met {'a' if loss.shooter == NOBODY else 'their own'} booleit"]
        return [" was hit by ", self._name(loss.shooter)]
