"""What the rules' events mean outside the room: messages, deadlines, progress and results."""

from collections.abc import Sequence

from gamed.games.plaza import messages
from gamed.games.plaza.achievements import ACHIEVEMENTS, PRIZES
from gamed.games.plaza.room_messages import NewTagger
from gamed.games.plaza.rules import events
from gamed.games.plaza.rules.football import COUNTER
from gamed.games.plaza.rules.furniture import Item
from gamed.games.plaza.rules.geometry import TICKS_PER_SECOND
from gamed.games.plaza.rules.plaza import PlazaState
from gamed.table import Headline, ScoreRow, Table

CONTESTS = {"freeze_tile": "Freeze", "banzai_tile": "Battle Banzai", "football": "Football"}
WARNING_SECONDS = 30
FULL_MATCH_SECONDS = 60
GIVEN_AWAY_TICKS = 30 * TICKS_PER_SECOND
OVERLOAD = "This room's WIRED rules ask for too much, so some ran late or not at all."


def counter_name(item: Item) -> str:
    """By its place, since an edit to the room's file changes ids."""
    return f"{item.kind}@{item.tile.x},{item.tile.y}"


class News:
    def __init__(self, table: Table, state: PlazaState) -> None:
        self._table = table
        self._state = state
        self._prizes = True  # Whether the match earns any. They follow its end.
        self._warned: dict[int, float] = {}  # When each builder was last told of an overload.

    def spread(self, happened: Sequence[object]) -> None:
        for event in happened:
            self._act_on(event)

    def note_forfeit(self) -> None:
        """An early one earns no prize, or friends could hand each other wins."""
        self._prizes = self._state.countdown.ticks_gone >= GIVEN_AWAY_TICKS

    def _act_on(self, event: object) -> None:
        table, seats = self._table, self._table.seats
        match event:
            case events.ItemChanged(item):
                if item.kind.startswith(COUNTER):
                    table.set_counter(counter_name(item), item.state)
            case events.Moved() | events.WalkedOn() | events.WalkedOff():
                pass  # These are most of them, and are spared the rest of the search.
            case events.Kicked(kicker, ball):
                table.send(messages.Kick(kicker, ball.id))
            case events.GoalScored(kicker, ball, colour):
                table.send(messages.Goal(kicker, ball.id, colour))
            case events.Tagged(arena, tagger, tagged):
                table.send(messages.Tag(arena, tagger, tagged))
            case events.TaggerReplaced(arena, tagger):
                table.send(NewTagger(arena, tagger))
            case events.Captured(avatar, colour, tiles):
                table.send(messages.Capture(avatar, colour, tiles))
            case events.Upgraded(avatar, upgrade):
                table.send(messages.Upgraded(upgrade), {avatar})
            case events.Told(hearer, actor, text):
                name = seats[actor].name if actor and actor in seats else "Someone"
                notice = messages.Notice(text.replace("{name}", name), warning=False)
                table.send(notice, None if hearer is None else {hearer})
            case events.Overloaded():
                self._warn_builders()
            case events.AlarmSet(item, seconds):
                table.set_deadline(str(item.id), seconds)
            case events.Earned(_, achievement) if achievement in PRIZES and not self._prizes:
                pass
            case events.Earned(avatar, achievement) if avatar in seats and self._earns():
                table.advance(seats[avatar], ACHIEVEMENTS[achievement])
            case events.MatchBegan():
                self._prizes = True
                table.begin_match(self._why_unrated())
            case events.MatchFinished():
                self._finish(event)
            case events.TimerReset():
                table.call_off_match()

    def _earns(self) -> bool:
        """Achievements count only where no player has made the room, or cut its match short."""
        charter = self._table.charter
        if charter.sides:
            return self._state.countdown.seconds >= FULL_MATCH_SECONDS
        return charter.owner is None and not charter.built

    def _why_unrated(self) -> str:
        """Anywhere else, people come and go in mid-match, and choose their own sides."""
        if self._table.charter.built:
            return "A player built this room."
        return (
            "" if self._table.charter.sides else "Only matches that the lobby arranges are rated."
        )

    def _finish(self, event: events.MatchFinished) -> None:
        table, results = self._table, event.results.items()
        placings = [messages.Placing(seat, team, points) for seat, (team, points) in results]
        self._prizes &= not table.aborted
        table.send(messages.Result("" if table.aborted else event.winner or "", placings))
        if placings:
            rows = [table.seats[seat].score_row(*result) for seat, result in results]
            table.record_match(rows, event.winner, headline=self._headline(rows))
            self._state.matches += 1
        else:
            table.call_off_match()

    def _headline(self, rows: Sequence[ScoreRow]) -> Headline:
        """A built room's name is a player's words, and may change, so it is no title."""
        state = self._state
        kinds = {item.kind for item in state.world.items.values()}
        fallback = "" if self._table.charter.built else state.name
        title = next((title for kind, title in CONTESTS.items() if kind in kinds), fallback)
        return Headline({row.team: state.teams.scores.get(row.team, 0) for row in rows}, title)

    def _warn_builders(self) -> None:
        table = self._table
        self._warned = {s: at for s, at in self._warned.items() if table.now < at + WARNING_SECONDS}
        due = {s.id for s in table.seats.values() if table.may_build(s)} - self._warned.keys()
        self._warned |= dict.fromkeys(due, table.now)
        table.send(messages.Notice(OVERLOAD, warning=True), due)
