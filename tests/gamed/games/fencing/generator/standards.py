"""What is asked of every pattern."""

from gamed.games.fencing.generator.terms import LENGTHS
from gamed.games.fencing.rules.bases import Survey, overlap


def most_blocks(size):
    """As a share of the squares. A small grid needs more, to keep its bases apart."""
    return 0.29 if size < 9 else 0.23 if size < 12 else 0.21


def faults(pattern):
    """The first standard that it fails, if any."""
    size, squares, slots = pattern.size, pattern.squares, pattern.slots
    if (blocks := [square == "#" for square in squares]) != blocks[::-1]:
        return "no half-turn symmetry"
    if any(len(slot) not in LENGTHS for slot in slots):
        return "an unchecked square, or an entry too short or long"
    if squares.count("#") > size * size * most_blocks(size):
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
    masks = [sum(1 << at for at in slot) for slot in slots]
    if not all(_connected([mask for mask in masks if mask != cut]) for cut in (0, *masks)):
        return "not connected, or only through one entry"
    return None


def _connected(masks):
    reached, before = masks[0], 0
    while reached != before:
        before = reached
        for mask in masks:
            if mask & reached:
                reached |= mask
    return all(mask & reached for mask in masks)
