import pytest

from tests.gamed.games.fencing.files.samples import (
    CLUES,
    FARM,
    XD,
    answers,
    clues,
    edited,
    having,
    read,
    refusal,
    styled,
)

HEADED = edited(XD, "Title", "## Metadata\ntitle", "\nCAT", "## Grid\nCAT", "A1.", "## CLUES\nA1.")


def changed(*changes):
    return read("a.xd", edited(XD, *changes))


def with_rebus(field, *changes):
    return changed("Title", f"Rebus: {field}\nTitle", *changes)


@pytest.mark.parametrize(
    "text",
    [
        HEADED,
        HEADED + "## Notes\nA1. Not a clue ~ NO\n",
        XD + "\n\nThe notes.\n1. A point.\nA2. Not a clue\n",
        XD + "\n1. A point.\n",
        XD + "\nThe notes.\n4. A point.\n",
        edited(XD, "Author", "EDITOR:You\nSOURCE:Here\nAuthor"),
        edited(XD, "Zoë", "Zoë\nSOURCE:Here"),
        edited(HEADED, "O#O", "O.O"),
        edited(XD, "#", "■"),
        edited(HEADED, "O#O", "<!-- a\ncomment -->\nO#O"),
        edited(XD, "\n\n\n", "\n"),
        edited(XD, "\n", "\n   "),
        edited(XD, "Author", "Number:7\nEditor:\nDescription: N/A\nAuthor"),
        edited(XD, "A3.", "A1 ^Refs: D2\nA1. A hint ~ CAT\nA3."),
        edited(XD, " ~ CAT", ""),
        edited(XD, "~ CAT", "~ C|AT (3 letters)"),
        edited(XD, "~ CAT", "~ TOMCAT"),
    ],
)
def test_other_forms_read_the_same(text):
    assert read("a.xd", text) == FARM


@pytest.mark.parametrize(
    ("field", "answer"),
    [
        ("1=oa 2=B", "COAT"),
        ("2=B,1=OA", "COAT"),
        ("1=U|A", "CUT"),
        ("1=|U", "CUT"),
        ("1=A 1=U", "CAT"),
        ("1=A/U", "CA/UT"),
        (r"1=\,\|", "C,|T"),
    ],
)
def test_a_rebus_key_stands_for_its_first_option(field, answer):
    assert answers(with_rebus(field, "\nCAT", "\nC1T"))[0] == answer


def test_a_first_row_with_a_colon_is_no_header():
    text = "Title: Time\n\n\nTEN:O\nO####\n\n\nA1. Hour\nD1. Until\n"
    assert answers(read("a.xd", text)) == ["TEN:O", "TO"]


def test_a_star_takes_its_letter_from_the_clues():
    assert changed("\nCAT", "\nC*T") == FARM


def test_lower_case_among_upper_case_is_circled_and_an_underscore_is_a_void():
    assert having(changed("#", "\N{FULLWIDTH LOW LINE}"), "void") == [4]
    puzzle = with_rebus("a=OA\nSpecial: circle", "\nCAT", "\ncaT", "#", "_")
    assert answers(puzzle)[0] == "COAT"
    assert (having(puzzle, "circled"), having(puzzle, "void")) == ([0, 1], [4])


@pytest.mark.parametrize("wrapper", ["<style>%s</style>", "%s"])
def test_a_design_gives_circles_shading_and_bars(wrapper):
    sheet = """
        O, L { background: circle }
        L { background-image: url('data:;}'); bar-left: true; }
        S { background: shaded }"""
    puzzle = read("a.xd", f"{HEADED}## Design\n{wrapper % sheet}\n\nO.L\n.#.\n..S\n")
    assert answers(puzzle)[0] == "CA"
    assert (having(puzzle, "circled"), having(puzzle, "bar_right")) == ([0, 2, 8], [1])


def test_a_clue_with_no_direction_is_for_both_entries_at_its_number():
    puzzle = changed("A1. Pet ~ CAT", "1. Yoga pose ~ CATCOW", "D1. Milker ~ COW", "", "D2", "2")
    whole = "Yoga pose [1 Across + 1 Down]"
    assert clues(puzzle) == CLUES | {"1A": whole, "1D": whole}


@pytest.mark.parametrize(
    ("text", "spans"),
    [
        ("{/a {*b*}/} {-c-}", [("a ", "italic"), ("b", "bold", "italic"), (" ",), ("c", "strike")]),
        ("{/open, {x} <i>", [("{/open, {x} <i>",)]),
        (r"One\two{\\}three", [("One two three",)]),
        (r"{\{/as is/}\} {\~\}", [("{/as is/} ~",)]),
        ("{@Go|a.html@} {@on | href: b.html@} {#red|#f00|#c00#}", [("Go on red",)]),
        ("{![a.png|Old]!} {!new | src: b.png!}", [("Old new",)]),
        ("Isn&#039;t", [("Isn't",)]),
    ],
)
def test_markup_becomes_styles_and_text_and_nothing_else(text, spans):
    assert styled(changed("Pet", text)) == spans


@pytest.mark.parametrize(
    ("line", "clue"),
    [
        ("Pet ~ CAT ~ RAT", "Pet"),
        ("Pet ~ cat ~ rat", "Pet"),
        ("Pet ~ CAT (3) ~ RAT (3)", "Pet"),
        ("Pet\t~\tCAT", "Pet"),
        ("Pet ~", "Pet"),
        ("It has ~ 9 ~ CAT", "It has ~ 9"),
        ("A ~ shaped tail ~ CAT", "A ~ shaped tail"),
    ],
)
def test_no_answer_is_left_in_a_clue(line, clue):
    assert clues(changed("Pet ~ CAT", line))["1A"] == clue


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        (("O#O", "O#"), "row 2 of its grid has 2 squares, and row 1 has 3"),
        (("O#O", "O#."), "no solution: row 2, column 3"),
        (("O#O", "?#O"), "no solution: row 2, column 1"),
        (("~ TOE", "~ TEN"), "mismatched clues: the grid has another answer for 2 Down"),
        (("D2", "D4"), "mismatched clues: no clue for 2 Down; no entry in the grid for 4 Down"),
        ((XD[XD.index("A1") :], ""), "no clues"),
        (("\n", "\n" * 5000), "too large"),
        (("Pet", "{//}" * 60_000), "too large"),
    ],
)
def test_the_true_cause_is_named(changes, cause):
    assert cause in refusal("a.xd", edited(XD, *changes))
