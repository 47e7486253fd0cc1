import pytest

from tests.gamed.games.fencing.files.samples import (
    FARM,
    answers,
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


def test_a_changed_or_shortened_file_is_refused_rather_than_misread():
    assert "damaged" in refusal("a.puz", puz().replace(b"CAT", b"CUT"))
    for size in range(20, len(puz()) - 2):
        assert "damaged" in refusal("a.puz", puz()[:size])
