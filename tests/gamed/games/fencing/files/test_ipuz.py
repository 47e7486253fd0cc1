import re

import pytest

from tests.gamed.games.fencing.files.samples import (
    ACROSS,
    CLUES,
    DOWN,
    FARM,
    answers,
    clues,
    having,
    ipuz,
    read,
    refusal,
    styled,
)


def with_clue(text, **fields):
    return read("a.ipuz", ipuz([{"number": 1, "clue": text, **fields}, [3, "Tiny"]]))


def with_cells(origin):
    def clue(text, *cells):
        return {"clue": text, "cells": [[x + origin, y + origin] for x, y in cells]}

    across = [clue("Pet", (0, 0), (1, 0), (2, 0)), clue("Tiny", (0, 2), (1, 2), (2, 2))]
    down = [clue("Milker", (0, 0), (0, 1), (0, 2)), clue("Digit", (2, 0), (2, 1), (2, 2))]
    return ipuz(across, down)


@pytest.mark.parametrize(
    "text",
    [
        f"ipuz({ipuz()});\n",
        ipuz() + "\n<!-- served in 0.02 s -->",
        re.sub(r"\n *([]}])", r",\g<0>", ipuz()).replace("  ", "\xa0\u2003"),
        with_cells(0),
        with_cells(1),
        ipuz(kind=["http://ipuz.org/crossword/crypticcrossword#1"]),
        ipuz([{"number": "1", "clue": "Pet"}, ["3", "Tiny"]]),
        ipuz(clues={"Down:Vertical": DOWN, "Across:Horizontal": ACROSS}),
        ipuz(clues={"Across": ACROSS, "Down": DOWN, "Diagonal": [[1, "Extra"]]}),
        ipuz(puzzle=[[0, 0, 0]] * 3),
        ipuz(solution=[[{"value": "C"}, ["A", "a"], {"Across": "T"}], ["O", None, "O"], [*"WEE"]]),
        ipuz(
            block="*",
            empty=":",
            puzzle=[[1, ":", 2], [":", "*", ":"], [{"cell": 3}, ":", ":"]],
            solution=[[*"CAT"], [*"O*O"], [*"WEE"]],
        ),
    ],
)
def test_other_forms_read_the_same(text):
    assert read("a.ipuz", text) == FARM


def test_rebus_squares_digits_circles_shading_and_voids_are_read():
    ring, shade = {"cell": 1, "style": "ring"}, {"style": {"highlight": True}}
    text = ipuz(
        styles={"ring": {"shapebg": "circle"}},
        puzzle=[[ring, shade, 2], [0, None, 0], [3, 0, 0]],
        solution=[["C", "oa", "T"], ["0", None, "O"], [*"WEE"]],
    )
    puzzle = read("a.ipuz", text)
    assert answers(puzzle) == ["COAT", "WEE", "C0W", "TOE"]
    assert (having(puzzle, "circled"), having(puzzle, "void")) == ([0, 1], [4])


def test_a_bar_ends_an_entry_from_either_side():
    grid = [
        [{"style": {"barred": "TL"}}, {"style": {"barred": "R"}}, 0],
        [0, "#", 0],
        [{"style": {"barred": "T"}}, 0, 0],
    ]
    puzzle = read("a.ipuz", ipuz(puzzle=grid))
    assert answers(puzzle) == ["CA", "WEE", "CO", "TOE"]
    assert (having(puzzle, "bar_right"), having(puzzle, "bar_below")) == ([1], [3])


def test_the_files_own_numbers_are_kept():
    text = ipuz([[1, "Pet"], [9, "Tiny"]], puzzle=[[1, 0, 2], [0, "#", 0], [9, 0, 0]])
    assert [*clues(read("a.ipuz", text))] == ["1A", "9A", "1D", "2D"]


@pytest.mark.parametrize(
    ("html", "spans"),
    [
        ("A <I>big <b>fat</b></I>", [("A ",), ("big ", "italic"), ("fat", "bold", "italic")]),
        ("H<sub>2</sub>O<br/>ice", [("H",), ("2", "subscript"), ("O ice",)]),
        ("</i>Left <em>open", [("Left ",), ("open", "italic")]),
        ("&lt;i&gt; &amp;amp; 1 < 2 > 0", [("<i> &amp; 1 < 2 > 0",)]),
        ('<a href="x">Go</a><img src=x onerror=y>', [("Go",)]),
        ("<heavy sigh>", [("<heavy sigh>",)]),
    ],
)
def test_html_becomes_styles_and_text_and_nothing_else(html, spans):
    assert styled(with_clue(html)) == spans


@pytest.mark.parametrize(
    ("text", "lengths", "shown"),
    [("Pet", 3, "Pet (3)"), ("Pet", "1 1-1", "Pet (1,1-1)"), ("Pet (3)", "3", "Pet (3)")],
)
def test_an_enumeration_is_shown_once(text, lengths, shown):
    assert clues(with_clue(text, enumeration=lengths))["1A"] == shown


def test_mending_the_json_leaves_its_strings_alone():
    assert clues(with_clue('Say "a,]" or ,} \\'))["1A"] == 'Say "a,]" or ,} \\'


def test_enumerations_can_be_withheld():
    across = [{"number": 1, "clue": "Pet", "enumeration": "3"}, [3, "Tiny"]]
    assert clues(read("a.ipuz", ipuz(across, showenumerations=False))) == CLUES


@pytest.mark.parametrize(
    "link",
    [
        {"number": 1, "continued": [{"direction": "Down", "number": "2"}]},
        {"numbers": [1, 2]},
        {"number": "1/2dn"},
        {"cells": [[1, 1], [2, 1], [3, 1], [3, 1], [3, 2], [3, 3]]},
    ],
)
@pytest.mark.parametrize("pointer", [[], [[2, "See 1"]]])
def test_each_part_of_a_linked_clue_carries_all_of_it(link, pointer):
    text = ipuz([{"clue": "Paw part", **link}, [3, "Tiny"]], [[1, "Milker"], *pointer])
    whole = "Paw part [1 Across + 2 Down]"
    assert clues(read("a.ipuz", text)) == CLUES | {"1A": whole, "2D": whole}


def test_a_link_that_gives_no_direction_goes_to_the_entry_that_needs_a_clue():
    text = ipuz([[1, "Pet"], ["3,1", "Calf"]], [[1, "See 3"], [2, "Digit"]])
    whole = "Calf [3 Across + 1 Down]"
    assert clues(read("a.ipuz", text)) == CLUES | {"3A": whole, "1D": whole}


def test_a_clue_that_only_points_at_another_quotes_it():
    assert clues(with_clue("See 2-Down"))["1A"] == "See 2-Down: Digit"


@pytest.mark.parametrize("cells", [[[1, 1], [2, 1], [9, 1]], [[-1, 1]], [[1, 1], [3, 3]], ["x"]])
def test_a_cell_list_must_follow_the_grid(cells):
    text = ipuz([{"number": 1, "clue": "Pet", "cells": cells}, [3, "Tiny"]])
    assert "no entry in the grid for 1 Across" in refusal("a.ipuz", text)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (ipuz(solution=None), "no solution"),
        (ipuz(solution=[[0, 0, 0], [0, "#", 0], [0, 0, 0]]), "no solution"),
        (ipuz(solution=[[*"CAT"], [*"O#O"], [*"WE"]]), "no solution: row 3, column 3"),
        (ipuz(solution=[["C" * 33, *"AT"], [*"O#O"], [*"WEE"]]), "too large: row 1, column 1"),
        (ipuz(kind=["http://ipuz.org/sudoku#1"]), "not a crossword"),
        (ipuz(kind=["http://ipuz.org/crossword#1", "http://ipuz.org/acrostic"]), "not a crossword"),
        (ipuz(clues={}), "no clues"),
        (ipuz([*ACROSS, [7, "Stray"]]), "mismatched clues: no entry in the grid for 7 Across"),
        (ipuz([*ACROSS, [1, "Again"]]), "mismatched clues: more than one clue for 1 Across"),
        (ipuz(["Pet", "Tiny"]), "no entry in the grid for unnumbered Across (2 times)"),
        (ipuz(dimensions={"width": 2, "height": 3}), "not the 2 x 3 that it declares"),
        (ipuz(dimensions={"width": 10**9, "height": 10**9}), "too large"),
        (ipuz(["x"] * 6000), "too large"),
        (ipuz([["1/" * 100 + "3", "Pet"]]), "too large"),
        (ipuz([["1/3", "Pet"]] * 2001), "too large"),
        ("[" + "{}," * 100_000, "too large"),
        ("[" * 50_000, "too large: it is nested too deeply"),
        ("1" * 100_000, "too large"),
        (ipuz().replace('"Farm"', "“Farm”"), "not JSON (line 6 has '“': expecting value)"),
        (ipuz().replace('"Farm",', '"Farm"},'), "not JSON (line 6 has ',': expecting the end)"),
        (ipuz().partition("arm")[0], "not JSON (it is cut short at line 6)"),
        (ipuz(solution=[[[*"C" * 1002], *"AT"], [*"O#O"], [*"WEE"]]), "1000 further answers"),
        ('{"name": "package"}', "not a puzzle file"),
    ],
    ids=lambda value: value[:30],
)
def test_the_true_cause_is_named(text, cause):
    assert cause in refusal("a.ipuz", text)
