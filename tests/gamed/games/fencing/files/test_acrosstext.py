import pytest

from tests.gamed.games.fencing.files.samples import (
    FARM,
    TXT,
    XD,
    answers,
    claiming,
    edited,
    having,
    read,
    refusal,
)


def changed(*changes):
    return read("a.txt", edited(TXT, *changes))


@pytest.mark.parametrize(
    "changes",
    [
        ("PUZZLE>", "PUZZLE V2>"),
        ("PUZZLE>", "puzzle v2>", "<GRID>", " <Grid> "),
        ("<ACROSS PUZZLE>", "Here is my puzzle!\n<ACROSS PUZZLE>"),
        ("\t", ""),
        ("3x3", "3 X 3"),
        ("<SIZE>\n\t3x3\n", ""),
        ("O.O", "O:O"),
        ("O.O", "O■O"),
        ("CAT", "cAT"),
        ("Pet\n", "Pet\n\n"),
    ],
)
def test_other_forms_read_the_same(changes):
    assert changed(*changes) == FARM


def test_rebus_squares_symbols_circles_and_voids_are_read():
    rebus = "<REBUS>\nMARK;\n1:OA:Q\nz:[89]:E\n<ACROSS>"
    puzzle = changed("CAT", "c1T", "WEE", "Wz:", "<ACROSS>", rebus)
    assert answers(puzzle)[:2] == ["COAT", "WE"]
    assert claiming(puzzle, 1, "OA O Q A 1") == "OA O Q"
    assert (having(puzzle, "circled"), having(puzzle, "void")) == ([0, 7], [8])


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (XD, "it lacks the <ACROSS PUZZLE> line"),
        (edited(TXT, "O.O", "O."), "row 2 of its grid has 2 squares, and another has 3"),
        (edited(TXT, "\tWEE\n", ""), "not the 3 x 3 that it declares"),
        (edited(TXT, "Tiny", "Very\nsmall"), "the file has 3 clues for 2 entries"),
        (TXT.partition("<DOWN>")[0], "no clue for 1 Down, 2 Down"),
        (TXT.partition("<GRID>")[0], "it has no grid"),
        (TXT + "x\n" * 10_000, "too large"),
    ],
    ids=lambda value: value[-20:],
)
def test_the_true_cause_is_named(text, cause):
    assert cause in refusal("a.txt", text)
