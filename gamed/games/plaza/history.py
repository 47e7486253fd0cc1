"""One builder's changes, to be undone and redone."""

from collections import deque
from typing import NamedTuple

from gamed.games.plaza.rules.editor import Undo
from protocols.refusal import Refusal

DEPTH = 50

_PASSING = ("occupied", "muted")  # Reasons for which it is worth trying again.


class _Entry(NamedTuple):
    undo: Undo
    cost: int


class History:
    def __init__(self) -> None:
        self.done: deque[_Entry] = deque(maxlen=DEPTH)
        self.undone: deque[_Entry] = deque(maxlen=DEPTH)

    def record(self, undo: Undo, cost: int) -> None:
        self.done.append(_Entry(undo, cost))
        self.undone.clear()

    def undo(self) -> None:
        _reverse(self.done, self.undone, "undo")

    def redo(self) -> None:
        _reverse(self.undone, self.done, "redo")


def _reverse(source: deque[_Entry], target: deque[_Entry], verb: str) -> None:
    """One that later changes have made impossible is dropped, or it would bar all the rest."""
    if not source:
        raise Refusal(f"nothing_to_{verb}", f"there is nothing to {verb}")
    entry = source.pop()
    try:
        target.append(_Entry(entry.undo(), entry.cost))
    except Refusal as refusal:
        if refusal.reason in _PASSING:
            source.append(entry)
            raise
        raise Refusal(f"cannot_{verb}", f"that cannot be {verb}ne now: {refusal.detail}") from None
