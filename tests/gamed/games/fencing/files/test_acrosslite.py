import re

import pytest

from tests.gamed.games.fencing.files.samples import (
    FARM,
    answers,
    claiming,
    clues,
    having,
    puz,
    read,
    refusal,
    styled,
)


def with_clue(text, version="1.3"):
    return read("a.puz", puz(version, clues=[text, "Milker", "Digit", "Tiny"]))


@pytest.mark.parametrize(
    "fields",
    [
        {"solution": "cato.owee"},
        {"preamble": b"<junk>"},
        {"postscript": b"\n<!-- GEXT was here -->\n"},
        {"postscript": b"PAGE 1 of 1" * 3000},
        {"postscript": bytes(50)},
        {"solution": "CATO:OWEE", "puzzletype": 0x0401},
        {"version": "1.2"},
        {"version": "2.0"},
    ],
)
def test_other_forms_read_the_same(fields):
    assert read("a.puz", puz(**fields)) == FARM


def test_rebus_squares_and_circles_are_read():
    extensions = {
        b"GRBS": bytes([0, 13, 0, 0, 0, 0, 0, 0, 0]),
        b"RTBL": b"12:oa;",
        b"GEXT": bytes([0x80, 0x40, 0, 0, 0, 0, 0, 0, 0x90]),
    }
    puzzle = read("a.puz", puz(extensions=extensions))
    assert (answers(puzzle)[0], having(puzzle, "circled")) == ("COAT", [0, 8])


@pytest.mark.parametrize(
    ("stored", "version"),
    [
        ("\x93Café\x94 \x97 voilà", "1.3"),
        ("“Café” — voilà".encode().decode("latin-1"), "1.3"),
        ("&ldquo;Caf&eacute;&rdquo; &#8212; voilà", "1.3"),
        ("“Café” — voilà", "2.0"),
    ],
)
def test_special_characters_read_right_however_they_were_stored(stored, version):
    assert clues(with_clue(stored, version))["1A"] == "“Café” — voilà"


def test_a_clue_is_plain_text():
    assert styled(with_clue("<b>, in HTML {/x/}")) == [("<b>, in HTML {/x/}",)]


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"solution_state": 4}, "is locked"),
        ({"solution_state": 2}, "no solution"),
        ({"solution": "XXXX.XXXX"}, "no solution"),
        ({"solution": "----.----"}, "no solution"),
        ({"solution": "........."}, "not a crossword"),
        ({"clues": []}, "no clues"),
        ({"clues": [*"abcde"]}, "mismatched clues: the file has 5 clues for 4 entries"),
        ({"extensions": {b"GRBS": bytes(9), b"RTBL": b"x:y;"}}, "damaged"),
    ],
)
def test_the_true_cause_is_named(fields, cause):
    assert cause in refusal("a.puz", puz(**fields))


SECTIONS = {b"GRBS": b"\0\1" + bytes(7), b"RTBL": b" 0:OA;", b"GEXT": b"\x80" + bytes(8)}
RICH = puz(notes="Enjoy", extensions=SECTIONS)


def test_a_colon_is_a_void_unless_the_clues_need_it_as_an_answer():
    assert having(read("a.puz", puz(solution="CATO:OWEE")), "void") == [4]
    assert having(read("a.puz", puz(solution=":ATO.OWEE")), "void") == [0]
    assert answers(read("a.puz", puz(solution="C:TO.OWEE")))[0] == "C:T"


def test_spaces_that_no_clue_is_for_are_voids():
    assert having(read("a.puz", puz(solution="CATO OWEE")), "void") == [4]


def test_the_letter_that_stands_for_a_rebus_claims_it_too():
    assert claiming(read("a.puz", RICH), 1, "OA O A T") == "OA O A"


def test_stale_checksums_and_text_after_the_end_lose_no_section():
    stale = RICH[:14] + bytes(10) + RICH[24:].replace(b":OA;", b":HA;") + b"<!-- served -->"
    puzzle = read("a.puz", stale)
    assert (answers(puzzle)[0], having(puzzle, "circled"), puzzle.notes) == ("CHAT", [0], "Enjoy")


def test_an_edited_answer_is_read_but_a_byte_gained_is_damage():
    square = puz(solution="CATOREWEE", clues=[*"abcdef"])
    assert answers(read("a.puz", square.replace(b"CAT", b"CUT")))[0] == "CUT"
    assert "damaged" in refusal("a.puz", square.replace(b"CAT", b"CAAT"))


def test_a_file_that_is_cut_short_is_refused():
    for size in range(20, len(puz()) - 2):
        assert "damaged" in refusal("a.puz", puz()[:size])
    for size in range(RICH.index(b"RTBL") + 4, RICH.index(b"GEXT") - 1):
        assert "cut short in its RTBL section" in refusal("a.puz", RICH[:size])


@pytest.mark.parametrize("whole", [puz(), RICH], ids=["plain", "rich"])
@pytest.mark.parametrize(
    ("old", "new"),
    [
        (b"CAT", b"CT"),
        (b"CAT", b"CAAT"),
        (b"WEE-", b"WEE"),
        (b"CAT", b"C.T"),
        (b"O.O", b"OXO"),
        (b"Milker", b"Mil\0er"),
        (b"Pet\0", b"Pet "),
        (b"Pet\0", b"Pet"),
    ],
)
def test_damage_that_would_put_clues_on_the_wrong_entries_is_refused(whole, old, new):
    assert re.search("damaged|clues", refusal("a.puz", whole.replace(old, new)))
