"""Makes a puzzle of a draft, within the limits."""

import re
from dataclasses import replace

from gamed.games.fencing.files import refusals
from gamed.games.fencing.files.draft import Clue, Draft
from gamed.games.fencing.files.grid import Grid, Start
from gamed.games.fencing.files.matching import Matching, cited, match
from gamed.games.fencing.files.text import cut, line, merged, plain, repaired
from gamed.games.fencing.rules.puzzle import Entry, Puzzle, Span, Square
from gamed.games.fencing.settings import FencingSettings

HEADING_CHARACTERS = 200
NOTES_CHARACTERS = 4000
ENUMERATION_CHARACTERS = 60
# All the clues go to a client in one message. A 50 x 50 grid has under 2,000 as a rule.
CLUE_BYTES = 256 * 1024
CLUE_SPANS = 4000
# For each square of the largest grid allowed. An ordinary file has 3 to 13 for each of its own.
PARTS_A_SQUARE = 40

_ENUMERATED = re.compile(r"\(\d[^()]*\)$")


def build(draft: Draft, untitled: str, limits: FencingSettings) -> Puzzle:
    grid = Grid(draft.rows)
    if not (clues := _clean_clues(draft.clues, limits)):
        raise refusals.no_clues()
    matching = match(grid, clues)
    allowance = _Allowance(limits)
    entries = [
        Entry(
            matching.numbers[start.square],
            start.down,
            grid.runs[start],
            allowance.spend(_wording(start, matching), matching.name(start)),
        )
        for start in sorted(matching.clues)
    ]
    # No clue leads to a square that is in no entry, so nobody could claim it.
    reached = {at for entry in entries for at in entry.squares}
    squares = [s if at in reached else Square(void=s.void) for at, s in enumerate(grid.squares)]
    return Puzzle(
        title=line(draft.title, HEADING_CHARACTERS) or line(untitled, HEADING_CHARACTERS),
        author=line(draft.author, HEADING_CHARACTERS),
        copyright=line(draft.copyright, HEADING_CHARACTERS),
        notes=line(draft.notes, NOTES_CHARACTERS),
        width=grid.width,
        height=grid.height,
        squares=tuple(squares),
        entries=tuple(entries),
    )


def check_clue_count(count: int, limits: FencingSettings) -> None:
    """Readers call this before they read the clues."""
    if count > min(2 * limits.grid_side_squares**2, CLUE_SPANS):
        raise refusals.too_large(f"it lists {count} clues")


def most_parts(limits: FencingSettings) -> int:
    """Of a file's elements, values and tags. Each costs far more to read than its few bytes."""
    return PARTS_A_SQUARE * limits.grid_side_squares**2


def check_parts(text: str, marks: str, limits: FencingSettings) -> None:
    """Readers call this before they parse. Each of `marks` begins a part."""
    if sum(map(text.count, marks)) > (most := most_parts(limits)):
        raise refusals.too_large(f"it has over {most} values and tags")


class _Allowance:
    def __init__(self, limits: FencingSettings) -> None:
        self._characters = limits.clue_characters
        self._bytes = self._spans = 0

    def spend(self, clue: list[Span], name: object) -> list[Span]:
        if len(text := plain(clue)) > self._characters:
            why = f"clue_characters is {self._characters}, and the clue for {name} has {len(text)}"
            raise refusals.too_large(why, "clue_characters")
        self._bytes += len(text.encode(errors="replace"))
        self._spans += len(clue)
        if self._bytes > CLUE_BYTES:
            raise refusals.too_large(f"its clues come to over {CLUE_BYTES} bytes")
        if self._spans > CLUE_SPANS:
            raise refusals.too_large(f"its clues change style over {CLUE_SPANS} times")
        return clue


def _clean_clues(clues: list[Clue], limits: FencingSettings) -> list[Clue]:
    """Leaves out the blank ones. The limits apply before the repair too, because that is slow."""
    allowance, kept = _Allowance(limits), []
    for clue in clues:
        if text := repaired(allowance.spend(merged(clue.text), clue.entry)):
            clean = replace(clue, text=text)
            kept.append(replace(clean, pointer=clue.pointer or cited(clean) is not None))
    return kept


def _wording(start: Start, matching: Matching) -> list[Span]:
    """A team may hold one part of a linked clue and not the rest, so each part says it all."""
    spans = _own_wording(start, matching)
    if reference := cited(matching.clues[start][0][0]):
        head = matching.find(reference, start.down)
        if head and head in matching.clues and not matching.clues[head][0][0].pointer:
            spans += [Span(": ", []), *_own_wording(head, matching)]
    return merged(spans)


def _own_wording(start: Start, matching: Matching) -> list[Span]:
    spans: list[Span] = []
    # Some files repeat a linked clue under each of its parts.
    for clue, parts in {plain(c.text): (c, parts) for c, parts in matching.clues[start]}.values():
        after = _enumeration(clue)
        if len(parts) > 1:
            after += f" [{' + '.join(map(matching.name, parts))}]"
        spans += [Span(" / " if spans else "", []), *clue.text, Span(after, [])]
    return [span for span in spans if span.text]


def _enumeration(clue: Clue) -> str:
    lengths = cut(clue.enumeration, ENUMERATION_CHARACTERS).strip("()")
    if not lengths or _ENUMERATED.search(plain(clue.text)):
        return ""
    return f" ({re.sub(r'(?<=[0-9]) (?=[0-9]+(?![0-9]* words))', ',', lengths)})"
