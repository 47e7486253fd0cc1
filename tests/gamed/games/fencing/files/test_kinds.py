"""Unusual puzzles, each kind in every format that can hold it. `kinds/` is model-written."""

import json
from pathlib import Path

import pytest

from tests.gamed.games.fencing.files.samples import (
    ACROSS,
    CLUES,
    DOWN,
    FARM,
    JPZ,
    TXT,
    XD,
    answers,
    claiming,
    clues,
    edited,
    having,
    ipuz,
    puz,
    read,
    refusal,
)

KINDS = Path(__file__).parent / "kinds"
CELLS = {
    "1A": [[1, 1], [2, 1], [3, 1]],
    "3A": [[1, 3], [2, 3], [3, 3]],
    "1D": [[1, 1], [1, 2], [1, 3]],
    "2D": [[3, 1], [3, 2], [3, 3]],
}


def kind(name):
    return read(name, (KINDS / name).read_bytes())


def each(*files):
    """Runs a test on each (extension, content)."""
    named = [pytest.param(f"a.{extension}", content, id=extension) for extension, content in files]
    return pytest.mark.parametrize(("name", "content"), named)


def solved(*rows, **fields):
    return ipuz(solution=[[*row] for row in rows], **fields)


def placed(*names):
    return [{"clue": CLUES[name], "cells": CELLS[name]} for name in names]


def rebus_puz(answer):
    return puz(extensions={b"GRBS": b"\0\1" + bytes(7), b"RTBL": b" 0:%s;" % answer})


@pytest.mark.parametrize(
    ("name", "title", "white", "words", "first_clue"),
    [
        ("accent-dotted-i.ipuz", "Dotted", 8, "BİR ŞEF BEŞ RAF", "One, in Ankara"),
        ("accent-tilde.puz", "Tilde", 12, "NIÑO AÑOS NADA OSOS", "Boy, in Madrid"),
        ("across-lite-v2.txt", "All for One", 8, "GAP STONE GAS PHONE", "Opening"),
        ("across-lite.txt", "Plain Text", 8, "CUP WAG COW PEG", "Saucer's partner"),
        ("blank-clue.puz", "Mind It", 8, "SUN GAP SAG NAP", "Daytime star"),
        ("colon-voids.puz", "Diamond", 13, "BAD WATER TEN HATES BAT DEN", "Not good"),
        ("compiler.xml", "Exported", 8, "HUT YEN HAY TEN", "Simple cabin"),
        ("given-letter.jpz", "Head Start", 8, "PIG ELM PIE GEM", "Sty dweller"),
        ("instructions.jpz", "About Turn", 8, "PAT NAP PEN TOP", "Kitchen water outlet"),
        ("ipuz.json", "Renamed", 8, "RIB TON RAT BUN", "Chest bone"),
        ("no-break-spaces.ipuz", "Pasted", 8, "DOG YAM DAY GUM", "Kennel dweller"),
        ("square-block.xd", "Solid", 8, "BUS DRY BED SKY", "Ride with many stops"),
        ("stale-checksum.puz", "Second Thoughts", 8, "JAR BIG JOB RUG", "Honey holder"),
        ("trailing-comma.ipuz", "One Too Many", 8, "VAN TOW VET NEW", "Mover's vehicle"),
        ("trailing-text.puz", "Night Shift", 8, "OWL KEG OAK LOG", "Bird that hoots"),
        ("two-answers.ipuz", "Either Way", 8, "CAT RAP CAR TOP", "Furry hunter of the night"),
        ("unused-squares.ipuz", "Courtyard", 12, "GOLD EAST GATE DUST", "First-place metal"),
    ],
)
def test_each_kind_of_file_is_read(name, title, white, words, first_clue):
    puzzle = kind(name)
    assert (puzzle.title, len(puzzle.through), answers(puzzle)) == (title, white, words.split())
    assert next(iter(clues(puzzle).values())) == first_clue


@pytest.mark.parametrize(
    ("name", "square", "right", "wrong"),
    [
        ("accent-tilde.puz", 2, "Ñ N", "M"),
        ("accent-tilde.puz", 13, "n", "O"),
        ("accent-dotted-i.ipuz", 1, "İ i I", "J"),
        ("accent-dotted-i.ipuz", 6, "s", "Z"),
        ("two-answers.ipuz", 0, "C B", "R CB"),
    ],
)
def test_the_right_letters_claim_a_square_of_those_files(name, square, right, wrong):
    assert claiming(kind(name), square, f"{right} {wrong}") == right


@pytest.mark.parametrize(
    ("answer", "right", "wrong"),
    [
        ("É", "É e è e\u0301", "F"),
        ("E", "é", "F \u0301"),
        ("Ø", "o", "0"),
        ("Ł", "l", "T"),
        ("Œ", "œ oe o", "E"),
        ("ÉTÉ", "ete e", "ET T"),
        ("ά", "Ά \N{GREEK SMALL LETTER ALPHA}", "A"),
        ("Ё", "ё \N{CYRILLIC SMALL LETTER IE}", "Э"),
        ("Й", "й", "И"),
        ("が", "が", "か"),
        ("한", "한", "하 ᄒ"),
        ("UP/DOWN", "up/down up down updown u d", "/ P"),
        ("1/2", "1/2 1", "2 12"),
    ],
)
def test_accents_make_no_difference_but_other_letters_do(answer, right, wrong):
    puzzle = read("a.ipuz", solved(["C", answer, "T"], "O#O", "WEE"))
    assert claiming(puzzle, 1, f"{right} {wrong}") == right


@each(
    ("ipuz", (KINDS / "fake-down-clues.ipuz").read_bytes()),
    ("ipuz", ipuz(fakeclues=True)),
    ("ipuz", ipuz(placed("1A", "3A"), placed("1D", "2D"), fakeclues="true", realwords="true")),
    ("ipuz", ipuz(clues={"Across": ACROSS, "Down:Jumbled": DOWN}, fakecluegroups=["jumbled"])),
    (
        "ipuz",
        ipuz(
            clues={"Across": ACROSS, "Down": [[1, ""], [2, ""]], "Loose": ["Digit", "Milker"]},
            fakecluegroups=["Loose"],
        ),
    ),
    ("jpz", edited(JPZ, "<clues><title>Down", '<clues fake="true"><title>Down')),
    ("jpz", edited(JPZ, "</metadata>", "<fakeclues/></metadata>")),
)
def test_shuffled_clues_are_refused(name, content):
    said = refusal(name, content)
    assert "marks some clues as shuffled or fake, and has no real clue for" in said
    assert "1 Down, 2 Down" in said


DECOYS = [[1, "Digit"], [2, "Milker"]]
ANSWERED = [
    {"number": 1, "clue": "Digit", "answer": "toe"},
    {"number": 2, "clue": "Milker", "answer": "COW"},
]


@each(
    ("ipuz", ipuz(fakeclues=False, fakecluegroups=[])),
    ("ipuz", ipuz(down=ANSWERED, fakecluegroups=["Down"])),
    (
        "ipuz",
        ipuz(clues={"Across": ACROSS, "Down": DECOYS, "Down:Real": DOWN}, fakecluegroups=["Down"]),
    ),
    ("ipuz", ipuz(clues={"Clues": placed(*CLUES), "Down": DECOYS}, fakeclues=True)),
    (
        "jpz",
        edited(
            JPZ,
            "</crossword>",
            '<clues fake="true"><title>Down</title><clue word="3">Digit</clue></clues></crossword>',
        ),
    ),
)
def test_the_real_clues_are_used_where_a_file_has_them(name, content):
    assert read(name, content) == FARM


@each(
    ("jpz", edited(JPZ, "</metadata>", "<instructions>Go back.</instructions></metadata>")),
    ("jpz", edited(JPZ, "</metadata>", "</metadata><instructions>Go back.</instructions>")),
    ("ipuz", ipuz(intro="Go", notes="back.", explanation="A spoiler")),
    ("xd", f"Instructions: Go back.\n{XD}"),
    ("xd", f"{XD}## Instructions\nGo\nback.\n"),
    ("txt", f"{TXT}<NOTEPAD>\nGo\nback.\n"),
    ("puz", puz(notes="Go back.")),
)
def test_instructions_are_in_the_notes(name, content):
    assert read(name, content).notes == "Go back."


@each(
    ("ipuz", solved(["C", ["A", "U"], "T"], "O#O", "WEE")),
    ("ipuz", solved(["C", {"value": ["A", "U"]}, "T"], "O#O", "WEE")),
    ("ipuz", solved(["C", {"Across": "A", "Down": "U"}, "T"], "O#O", "WEE")),
    ("xd", "Rebus: 1=A 1=U\n" + edited(XD, "\nCAT", "\nC1T", "~ CAT", "~ CUT")),
    ("xd", "Rebus: 1=A|U\n" + edited(XD, "\nCAT", "\nC1T")),
    ("xd", "Rebus: 1=A/U\n" + edited(XD, "\nCAT", "\nC1T")),
    ("xd", edited(XD, "\nCAT", "\nC*T", "~ CAT", "~ CAT ~ CUT (3)")),
    ("xd", edited(XD, "\nCAT", "\nC*T", "~ CAT", "~ CAT\nA1 ^Alt2: CUT")),
    ("jpz", edited(JPZ, '"A"', '"A/U"')),
    ("puz", rebus_puz(b"A/U")),
    ("txt", edited(TXT, "CAT", "C1T", "<ACROSS>", "<REBUS>\n1:A/U:A\n<ACROSS>")),
)
def test_either_answer_claims_a_square_that_has_two(name, content):
    assert claiming(read(name, content), 1, "A U O C /") == "A U"


@each(
    ("xd", edited(XD, "Tiny", "")),
    ("ipuz", ipuz([[1, "Pet"], [3, " <i></i> "]])),
    ("ipuz", ipuz([[1, "Pet"], {"number": 3}, [9, ""]])),
    ("jpz", edited(JPZ, "Tiny", "")),
    ("puz", puz(clues=["Pet", "Milker", "Digit", ""])),
    ("txt", edited(TXT, "Tiny", "")),
)
def test_a_clue_that_is_listed_but_blank_is_played(name, content):
    assert clues(read(name, content)) == CLUES | {"3A": ""}


def test_a_blank_clue_gives_way_to_a_link_and_makes_no_entry_of_one_square():
    text = ipuz([["1,2dn", "Paw"], [3, "Tiny"]], [[1, "Milker"], [2, ""], {"cells": [[2, 1]]}])
    whole = "Paw [1 Across + 2 Down]"
    assert clues(read("a.ipuz", text)) == CLUES | {"1A": whole, "2D": whole}


def test_a_puzzle_whose_clues_are_mostly_blank_is_unfinished():
    said = refusal("a.puz", puz(clues=["Pet", "", "", ""]))
    assert "missing clues: no clue for 3 Across, 1 Down, 2 Down" in said
    assert "no clues" in refusal("a.puz", puz(clues=[""] * 4))


@each(
    *(
        ("ipuz", solved("CAT", ["O", nothing, "O"], "WEE", puzzle=[[0] * 3] * 3))
        for nothing in (" ", "", 0, None)
    ),
    ("jpz", edited(JPZ, 'type="block"', "")),
    ("jpz", edited(JPZ, 'type="block"', 'solution=" "')),
    ("xd", edited(XD, "O#O", "O?O")),
)
def test_a_square_with_no_answer_in_no_clued_entry_is_left_out(name, content):
    assert read(name, content) == FARM


@each(
    ("ipuz", solved("C T", "O#O", "WEE")),
    ("ipuz", solved(["C", "", "T"], "O#O", "WEE")),
    ("jpz", edited(JPZ, '"A"', '" "')),
    ("jpz", edited(JPZ, '"A"', '""')),
    ("puz", puz(solution="C TO.OWEE")),
    ("puz", rebus_puz(b" ")),
    ("txt", edited(TXT, "CAT", "C T")),
    ("xd", edited(XD, "\nCAT", "\nC.T", "~ CAT", "~ C T")),
    ("xd", "Rebus: 1=\n" + edited(XD, "\nCAT", "\nC1T", "~ CAT", "~ CT")),
)
def test_a_blank_is_left_out_of_play_and_its_entry_is_played(name, content):
    puzzle = read(name, content)
    assert (clues(puzzle), having(puzzle, "void")) == (CLUES, [1])
    assert (puzzle.entries[0].squares, puzzle.length(puzzle.entries[0])) == ((0, 2), 3)


def test_a_blank_may_begin_an_entry():
    puzzle = read("a.ipuz", solved(" AT", "O#O", "WEE"))
    assert (clues(puzzle), answers(puzzle)) == (CLUES, ["AT", "WEE", "TOE", "OW"])


@pytest.mark.parametrize("origin", [0, 1])
def test_cell_lists_tell_blanks_from_unused_squares(origin):
    text = ipuz(
        placed("1A", "3A"),
        placed("1D", "2D"),
        dimensions={"width": 4, "height": 3},
        puzzle=[[0] * 4] * 3,
        solution=[[*"C T "], [*"O O "], [*"WEE "]],
    )
    file = json.loads(text)
    for clue in (*file["clues"]["Across"], *file["clues"]["Down"]):
        clue["cells"] = [[x - 1 + origin, y - 1 + origin] for x, y in clue["cells"]]
    puzzle = read("a.ipuz", json.dumps(file))
    assert (answers(puzzle), having(puzzle, "void")) == (["CT", "WEE", "COW", "TOE"], [1])


@each(
    ("ipuz", solved("CAT", "O#O", "   ")),
    ("ipuz", solved("C  ", " # ", " EE")),
    ("ipuz", solved(["C", 0, "T"], "O#O", "WEE")),
    ("jpz", edited(JPZ, 'solution="A"', "")),
    ("xd", edited(XD, "\nCAT", "\nC.T", "~ CAT", "~ C.T")),
)
def test_answers_that_are_withheld_are_not_taken_for_blanks(name, content):
    assert "no solution: row" in refusal(name, content)


@each(
    ("ipuz", (KINDS / "right-to-left.ipuz").read_bytes()),
    ("jpz", edited(JPZ, 'x="1-3"', 'x="3-1"')),
    ("xd", edited(XD, "\nCAT", "\nTAC", "\nWEE", "\nEEW")),
)
def test_a_right_to_left_grid_is_refused_as_that(name, content):
    assert "right-to-left" in refusal(name, content)
