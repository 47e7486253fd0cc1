"""What only a replay shows: each team's reach, and its misses."""

from collections.abc import Iterable, Sequence

from gamed.games.fencing.messages import Hindsight, Miss, Reach
from gamed.games.fencing.rules import events
from gamed.games.fencing.rules.match import Match


def whole(match: Match) -> Hindsight:
    reach, misses = [], []
    for team, side in enumerate(match.sides):
        in_play = [entry for entry, cause in side.unlocked.items() if cause is not match.ended]
        reach += _reach(match, team, in_play)
        misses += [Miss(team, square, text) for square, text in side.missed.items()]
    return Hindsight(True, reach, misses)


def news(match: Match, happened: Sequence[events.Event]) -> Hindsight | None:
    """What those events have added, if anything."""
    reach, misses = [], []
    for event in happened:
        match event:
            case events.Began():
                return whole(match)
            case events.Claimed(move):
                unlocked = match.sides[move.team].unlocked
                through = match.setup.puzzle.through[move.square]
                reach += _reach(match, move.team, [e for e in through if unlocked.get(e) is event])
            case events.Granted(_, team, entry):
                reach += _reach(match, team, [entry])
            case events.Missed(move, text):
                misses.append(Miss(move.team, move.square, text))
    return Hindsight(False, reach, misses) if reach or misses else None


def _reach(match: Match, team: int, places: Iterable[int]) -> list[Reach]:
    entries = [match.setup.puzzle.entries[place] for place in places]
    return [Reach(team, entry.squares[0], entry.down) for entry in entries]
