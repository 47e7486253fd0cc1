"""What a match's events show to have been taken back, or passed over."""

from gamed.games.endgame import messages as endgame
from gamed.games.fencing import messages as fencing
from gamed.games.fencing.rules.terms import TEAMS
from gamed.games.plaza import messages as plaza


class Witness:
    """
    It follows ticks and claims. `lost` has the time at which it first saw each that was later
    undone, and `skipped` counts those that it never saw happen.
    """

    def __init__(self):
        self.lost, self.skipped = [], 0
        self.tick = None
        self.seen = {}
        self._may_replay = False

    def hear(self, event, now):
        match event:
            case fencing.Board(claims=claims):
                shown = _won(claims)
                self.skipped += len(shown - self.seen.keys())
                self._lose(self.seen.keys() - shown)
                self.seen = dict.fromkeys(shown, now) | self.seen
            case fencing.Update(claims=claims):
                self.seen |= dict.fromkeys(_won(claims), now)
            case endgame.Frame(tick=tick) | endgame.Arena(frame=endgame.Frame(tick=tick)):
                self._reach(tick, tick + 1, now)
            case plaza.Scene():  # It has no tick, so only the next frame shows where the room is.
                self._may_replay = True
            case plaza.Frame(tick=tick):  # One tick may have several.
                self._reach(tick, tick, now)
                if self._may_replay:  # Or a later crash would be charged with this one's pause.
                    self.seen[tick], self._may_replay = now, False

    def _reach(self, tick, first_undone, now):
        if self.tick is not None:
            self.skipped += max(0, tick - self.tick - 1)
            if tick < self.tick:
                self._lose([each for each in self.seen if each >= first_undone])
        self.tick = tick
        self.seen.setdefault(tick, now)

    def _lose(self, things):
        self.lost += [self.seen.pop(thing) for thing in things]


def _won(claims):
    """Squares that are filled after the match are no part of it."""
    return {claim.square for claim in claims if claim.team < len(TEAMS)}
