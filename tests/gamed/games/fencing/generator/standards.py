"""What is asked of every pattern."""

from gamed.games.fencing.generator.terms import LENGTHS
from gamed.games.fencing.rules.bases import Survey, overlap


def faults(pattern):
    """The first standard that it fails, if any."""
    size, squares, slots = pattern.size, pattern.squares, pattern.slots
    if squares != squares[::-1]:
        return "no half-turn symmetry"
    if any(len(slot) not in LENGTHS for slot in slots):
        return "an unchecked square, or an entry too short or long"
    if squares.count("#") > size * size * (0.29 if size < 9 else 0.23):
        return "too many blocks"
    if sum(len(slot) == 3 for slot in slots) > len(slots) * (0.5 if size < 11 else 0.36):
        return "too many entries of three letters"
    for teams in (2, 3, 4) if size >= 11 else (2,):
        bases = Survey().bases(pattern.unclued, teams)
        if overlap(bases):
            return "bases overlap"
        entries = [len(base) for base in bases]
        areas = [len({at for entry in base for at in slots[entry]}) for base in bases]
        if max(entries) - min(entries) > 1 or min(areas) < 0.85 * max(areas):
            return "unequal bases"
    if not all(_connected(slots, without) for without in (None, *slots)):
        return "not connected, or only through one entry"
    return None


def _connected(slots, without):
    left = [set(slot) for slot in slots if slot != without]
    reached = left.pop()
    while joined := [slot for slot in left if slot & reached]:
        left = [slot for slot in left if not slot & reached]
        reached = reached.union(*joined)
    return not left
