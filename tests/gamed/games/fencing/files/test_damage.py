"""However a file is damaged, it is refused or it gives a puzzle that can be played."""

import json
import re

from hypothesis import example, given, settings
from hypothesis import strategies as st

from gamed.games.fencing.files.text import plain
from gamed.games.fencing.rules.puzzle import tidy
from protocols.refusal import Refusal
from tests.gamed.games.fencing.files.samples import FILES, TEXTS, ipuz, puz, read

PIECES = [
    *("", "0", "1", "2", "-1", "1-3", "3-1", "1,2", "²", "9" * 30, "#", ".", "*", "?", "ß", "\x1b"),
    *("See 1", "Across", "Down", "<i>", "{/", "/}", " ~ ", "\n", "## Design\n", "Rebus: C="),
    *("cell", "cells", "value", "style", "barred", "R", "number", "clue", "continued", "void"),
    *(" ", "<DOWN>", "<REBUS>\nA::", "fakeclues", "answer", "\nA1 ^alt: C", "\xa0"),
]
UNSAFE = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff\u202a-\u202e\u2066-\u2069]")
pieces = st.sampled_from(PIECES)
places = st.integers(0, 10_000)
cuts = st.sampled_from([0, 1, 2, 4, 10_000])
values = st.recursive(
    st.none() | st.booleans() | st.integers(-1, 4) | st.floats() | pieces | st.just("\ud800"),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(pieces, inner, max_size=3),
    max_leaves=6,
)


def edits(new):
    return st.lists(st.tuples(places, new), min_size=1, max_size=3)


def check(name, content):
    try:
        puzzle = read(name, content)
    except Refusal as refusal:
        said = [refusal.detail]
    else:
        said = [puzzle.title, puzzle.author, puzzle.copyright, puzzle.notes]
        said += [plain(entry.clue) for entry in puzzle.entries]
        check_playable(puzzle)
    assert not UNSAFE.search("".join(said))


def check_playable(puzzle):
    assert len(puzzle.squares) == puzzle.width * puzzle.height
    assert {at for at, square in enumerate(puzzle.squares) if square.answer} == {*puzzle.through}
    assert all(square.answer == tidy(square.answer) for square in puzzle.squares)
    assert all(square.answer.isprintable() for square in puzzle.squares)
    starts = [(entry.down, entry.squares[0]) for entry in puzzle.entries]
    assert starts == sorted(set(starts)) != []
    assert len({(entry.down, entry.number) for entry in puzzle.entries}) == len(starts)
    for entry in puzzle.entries:
        step = puzzle.width if entry.down else 1
        passed = range(entry.squares[0], entry.squares[-1] + 1, step)
        assert entry.squares == tuple(at for at in passed if not puzzle.squares[at].void)
        assert puzzle.length(entry) == len(passed)
    assert sum(not entry.clue for entry in puzzle.entries) * 2 <= len(starts)


@settings(max_examples=400)
@example("farm.puz", [(20, (10_000, b""))])
@given(st.sampled_from([*FILES]), edits(st.tuples(cuts, st.binary(max_size=4))))
def test_changed_bytes(name, changes):
    content = bytearray(FILES[name])
    for place, (cut, new) in changes:
        at = place % (len(content) + 1)
        content[at : at + cut] = new
    check(name, bytes(content))


@settings(max_examples=400)
@given(st.sampled_from([*TEXTS]), edits(pieces))
def test_changed_words(name, changes):
    words = re.findall(r"\w+|\W", TEXTS[name])
    for place, new in changes:
        words[place % len(words)] = new
    check(name, "".join(words))


@settings(max_examples=150)
@given(edits(pieces))
def test_changed_attributes_of_a_jpz(changes):
    parts = TEXTS["farm.jpz"].split('"')
    for place, new in changes:
        parts[place % (len(parts) // 2) * 2 + 1] = new
    check("a.jpz", '"'.join(parts))


def slots(value):
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from slots(value[key])


@settings(max_examples=150)
@given(edits(values))
def test_changed_values_of_an_ipuz(changes):
    linked = {"number": 1, "clue": "Pet", "cells": [[1, 1], [2, 1], [3, 1]], "enumeration": "3 3"}
    file = json.loads(ipuz([linked | {"continued": [{"number": 2}]}, [3, "Tiny"]]))
    for place, new in changes:
        found = [*slots(file)]
        holder, key = found[place % len(found)]
        holder[key] = new
    check("a.ipuz", json.dumps(file))


@given(
    st.text("CAT.:- \0\xdf", min_size=9, max_size=9),
    st.lists(pieces, max_size=6),
    st.dictionaries(st.sampled_from([b"GRBS", b"RTBL", b"GEXT", b"RUSR"]), st.binary(max_size=12)),
)
def test_a_puz_that_is_wrong_under_right_checksums(solution, clues, extensions):
    check("a.puz", puz(solution=solution, clues=clues, extensions=extensions))
