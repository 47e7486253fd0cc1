"""Makes a puzzle of a draft, within the limits."""

import re
from dataclasses import replace

from gamed.games.fencing.files import refusals
from gamed.games.fencing.files.draft import Clue, Draft
from gamed.games.fencing.files.grid import Start, layouts
from gamed.games.fencing.files.leftwards import runs_leftwards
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
    grids = layouts(draft.rows, (place for clue in draft.clues for place in clue.places))
    clues = _clean_clues(draft.clues, limits)
    if not any(clue.text for clue in clues):
        raise refusals.no_clues()
    if runs_leftwards(grids[0], clues):
        raise refusals.right_to_left()
    matching = match(grids, clues)
    grid, played, allowance = matching.grid, _played(matching), _Allowance(limits)
    entries = [
        Entry(
            matching.numbers[start.square],
            start.down,
            tuple(at for at in grid.runs[start] if grid.squares[at].answer),
            allowance.spend(_wording(start, matching), matching.name(start)),
        )
        for start in played
    ]
    # Nobody could claim a square that is in no entry, or a blank. The blank becomes a void.
    reached = {at for start in played for at in grid.runs[start]}
    squares = [
        square if square.answer and at in reached else Square(void=square.void or at in reached)
        for at, square in enumerate(grid.squares)
    ]
    return Puzzle(
        title=line(draft.title, HEADING_CHARACTERS) or line(untitled, HEADING_CHARACTERS),
        author=line(draft.author, HEADING_CHARACTERS),
        copyright=line(draft.copyright, HEADING_CHARACTERS),
        notes=line(draft.notes, NOTES_CHARACTERS),
        width=grid.width,
        height=grid.height,
        squares=tuple(squares),
        entries=tuple(sorted(entries, key=lambda entry: (entry.down, entry.squares))),
    )


def _played(matching: Matching) -> list[Start]:
    """The entries, but for those that have neither a clue's words nor an answer."""
    blank = {start for start, held in matching.clues.items() if not held[0][0].text}
    played = [s for s in sorted(matching.clues) if s not in blank or matching.grid.spelling(s)]
    matching.grid.check_answers(played)
    # A few blank clues are a theme. A puzzle that has more than half is unfinished.
    if len(unclued := [matching.name(s) for s in played if s in blank]) * 2 > len(played):
        raise refusals.missing_clues(unclued)
    return played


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
    """The limits apply before the repair too, because that is slow."""
    allowance, kept = _Allowance(limits), []
    for clue in clues:
        clean = replace(clue, text=repaired(allowance.spend(merged(clue.text), clue.entry)))
        kept.append(replace(clean, pointer=clue.pointer or cited(clean) is not None))
    return kept


def _wording(start: Start, matching: Matching) -> list[Span]:
    """A team may hold one part of a linked clue and not the rest, so each part says it all."""
    spans = _own_wording(start, matching)
    if reference := cited(matching.clues[start][0][0]):
        head = matching.find(reference, start.down)
        quoted = matching.clues[head][0][0] if head in matching.clues else None
        if head and quoted and quoted.text and not quoted.pointer:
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
