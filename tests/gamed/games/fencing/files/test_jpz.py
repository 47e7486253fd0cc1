import struct
import tracemalloc
import zipfile

import pytest

from tests.gamed.games.fencing.files.samples import (
    CLUES,
    FARM,
    JPZ,
    answers,
    clues,
    edited,
    having,
    read,
    refusal,
    styled,
    zipped,
)

ROOT = "<crossword-compiler "
LAUGHS = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(9))


def changed(*changes):
    return read("a.jpz", edited(JPZ, *changes))


@pytest.mark.parametrize(
    "changes",
    [
        ("crossword-compiler", "crossword-compiler-applet"),
        ("<grid ", '<p:grid xmlns:p="x" ', "</grid>", "</p:grid>"),
        (ROOT, f'<!DOCTYPE crossword-compiler SYSTEM "puzzle.dtd">{ROOT}'),
        ("Zoë", "Zo&euml;"),
        (" ", "\xa0"),
        ("Pet", "\n <span><![CDATA[Pet]]></span>\n"),
        ("Zoë", "<![CDATA[Zo&euml;]]>", "Pet", "<![CDATA[P&#101;t]]>"),
        ("Across", "Horizontal", "Down", "Vertical"),
        ("<word ", "<unused ", "</word>", "</unused>"),
        ('type="block"', 'type="clue"'),
        ('type="block"', 'type="clue" solution="Z" solve-state="Z"'),
        ('solution="A"', 'type="clue" solve-state="A"'),
        ('"A"', '"A" type="clue"', "<word ", "<unused ", "</word>", "</unused>"),
        ("</crossword-compiler>", "</crossword-compiler>\nServed in 0.02 s"),
        (
            *("<title>Farm</title>", "<title/>"),
            *("<rect", "<applet-settings><title>Farm</title></applet-settings><rect"),
        ),
    ],
)
def test_other_forms_read_the_same(changes):
    assert changed(*changes) == FARM


def test_the_puzzle_is_found_among_other_zipped_files():
    members = {"__MACOSX/._farm.xml": "x", "readme.txt": "x", "in/": "", "in/farm.xml": JPZ}
    assert read("a.jpz", zipped(members)) == FARM


def test_rebus_squares_circles_and_voids_are_read():
    puzzle = changed('solution="A"', 'solution="oa" background-shape="circle"', "block", "void")
    assert answers(puzzle)[0] == "COAT"
    assert (having(puzzle, "circled"), having(puzzle, "void")) == ([1], [4])


def test_a_bar_ends_an_entry():
    puzzle = changed('"T"', '"T" left-bar="true"', 'x="1-3" y="1"', 'x="1-2" y="1"')
    assert (answers(puzzle)[0], having(puzzle, "bar_right")) == ("CA", [1])


def test_elements_become_styles_and_escaped_tags_stay_text():
    puzzle = changed('number="1">Pet', 'number="1" format="3"><i>Pet</i> &lt;b&gt;')
    assert styled(puzzle) == [("Pet", "italic"), (" <b> (3)",)]


def test_a_word_may_run_through_several_entries():
    puzzle = changed(
        *('x="1-3" y="1"/>', 'x="1-3" y="1"><cells x="3" y="1-3"/></word>'),
        *('word="4" number="2">Digit', 'word="1" number="2" is-link="1">Voir 1'),
    )
    whole = "Pet [1 Across + 2 Down]"
    assert clues(puzzle) == CLUES | {"1A": whole, "2D": whole}


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        (("solution=", "other="), "no solution"),
        (("crossword>", "sudoku>"), "not a crossword: its kind is sudoku"),
        (("rectangular-puzzle", "html"), "not a puzzle file"),
        (("</grid>", ""), "not XML"),
        (("UTF-8", "klingon"), "not XML"),
        (('x="2" y="2"', 'x="4" y="2"'), "outside its grid"),
        (('x="1-3" y="1"', 'x="1-4" y="1"'), "no entry in the grid for 1 Across"),
    ],
)
def test_the_true_cause_is_named(changes, cause):
    assert cause in refusal("a.jpz", edited(JPZ, *changes))


def in_directory(content, offset, layout, value):
    """Changes a field of a zip file's central directory."""
    changed = bytearray(content)
    struct.pack_into(layout, changed, content.rindex(b"PK\1\2") + offset, value)
    return bytes(changed)


def test_a_zip_file_that_cannot_be_opened_says_why():
    whole = zipped({"a.xml": JPZ})
    assert "locked" in refusal("a.jpz", in_directory(whole, 8, "<H", 1))
    assert "damaged zip" in refusal("a.jpz", whole[:-30])
    assert "empty zip" in refusal("a.jpz", zipped({}))
    assert "other than deflate" in refusal("a.jpz", zipped({"a.xml": JPZ}, zipfile.ZIP_BZIP2))


def zip_bomb():
    return zipped({"a.xml": bytes(30_000_000)})


def with_entities(entities, clue):
    return edited(JPZ, ROOT, f"<!DOCTYPE x [{entities}]>{ROOT}", "Pet", clue)


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (zip_bomb, "too large: puzzle_bytes"),
        (lambda: in_directory(zip_bomb(), 24, "<I", 100), "damaged zip"),
        (lambda: with_entities(f'<!ENTITY e0 "ha">{LAUGHS}', "&e9;"), "too large"),
        (lambda: with_entities('<!ENTITY e SYSTEM "absent.txt">', "&e;"), "DTD"),
        (lambda: "<a>" * 100_000, "nested too deeply"),
        (lambda: "<a>" + "<b/>" * 100_000, "too large"),
        (lambda: edited(JPZ, 'x="1-3" y="1"', 'x="1-999999999" y="1-999999999"'), "too large"),
        (lambda: edited(JPZ, 'width="3"', 'width="999999999"'), "too large"),
    ],
)
def test_a_bomb_is_refused_in_little_memory(make, cause):
    bomb = make()
    tracemalloc.start()
    try:
        assert cause in refusal("a.jpz", bomb)
        assert tracemalloc.get_traced_memory()[1] < 20_000_000
    finally:
        tracemalloc.stop()
