"""What holds for every format."""

import codecs
import csv
import re
import time
import tracemalloc
from contextlib import suppress
from pathlib import Path

import pytest

from protocols.refusal import Refusal
from tests.gamed.games.fencing.files.samples import (
    CLUES,
    FARM,
    FILES,
    JPZ,
    TEXTS,
    TXT,
    XD,
    answers,
    clues,
    edited,
    ipuz,
    puz,
    read,
    refusal,
)

SHARED = Path(__file__).parents[6] / "shared" / "puzzles"
CAUSES = {
    "not-a-puzzle": "not a puzzle",
    "not-a-crossword": "not a crossword",
    "locked": "locked",
    "no-solution": "no solution",
    "no-clues": "no clues",
    "clues-mismatch": "mismatched clues",
}
# Normalising this has to move every mark of one half past all those of the other.
PILE = "A" + "\u0301" * 40_000 + "\u0316" * 40_000


def with_answer(answer):
    return ipuz(solution=[["C", answer, "T"], [*"O#O"], [*"WEE"]])


def test_the_sample_is_read_as_it_is_drawn():
    assert (FARM.title, FARM.author, FARM.width, FARM.height) == ("Farm", "Zoë", 3, 3)
    assert answers(FARM) == ["CAT", "WEE", "COW", "TOE"]
    assert clues(FARM) == CLUES
    assert [entry.squares for entry in FARM.entries] == [(0, 1, 2), (6, 7, 8), (0, 3, 6), (2, 5, 8)]


@pytest.mark.parametrize("name", FILES)
def test_every_format_gives_the_same_puzzle_whatever_the_case_of_its_extension(name):
    assert read(name, FILES[name]) == read(name.upper(), FILES[name]) == FARM


@pytest.mark.parametrize("name", FILES)
def test_a_byte_order_mark_and_blank_lines_at_the_end_change_nothing(name):
    assert read(name, codecs.BOM_UTF8 + FILES[name] + b"\r\n" * 5) == FARM


@pytest.mark.parametrize("name", TEXTS)
@pytest.mark.parametrize("ending", ["\r\n", "\r", "\n\n", " \t\n"])
def test_line_endings_and_blank_lines_change_nothing(name, ending):
    assert read(name, "\ufeff" + ending + TEXTS[name].replace("\n", ending)) == FARM


@pytest.mark.parametrize("name", TEXTS)
@pytest.mark.parametrize("encoding", ["utf-16", "windows-1252"])
def test_text_saved_by_windows_reads_the_same(name, encoding):
    assert read(name, TEXTS[name].replace("UTF-8", encoding).encode(encoding)) == FARM


@pytest.mark.parametrize("name", TEXTS)
def test_lower_case_answers_read_the_same(name):
    lowered = re.sub(r'"[A-Z]"|\b[A-Z#.]{3}$', lambda m: m[0].lower(), TEXTS[name], flags=re.M)
    assert lowered != TEXTS[name]
    assert read(name, lowered) == FARM


@pytest.mark.parametrize("name", TEXTS)
def test_letters_need_not_be_latin(name):
    russian = re.sub(r"\bC(?=\b|AT|OW)", "Ж", TEXTS[name])
    assert answers(read(name, russian)) == ["ЖAT", "WEE", "ЖOW", "TOE"]


@pytest.mark.parametrize("name", FILES)
@pytest.mark.parametrize("content", [b"", b"Dear diary", b"\xff\xfe\x00", b"\x89PNG\r\n\x1a\n\0"])
def test_other_things_are_not_puzzles(name, content):
    assert "not a puzzle file" in refusal(name, content)


def test_an_unknown_extension_is_refused_with_the_known_ones():
    assert ".puz, .ipuz, .jpz, .xd, .txt, .json, .xml" in refusal("farm.doc", XD)


@pytest.mark.parametrize("name", FILES)
@pytest.mark.parametrize("limit", ["puzzle_bytes", "grid_side_squares", "clue_characters"])
def test_a_limit_is_named(name, limit):
    assert f"too large: {limit} is 2," in refusal(name, FILES[name], **{limit: 2})


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.xd", edited(XD, "A3. Tiny ~ WEE\n", "")),
        ("a.ipuz", ipuz(across=[[1, "Pet"]])),
        ("a.txt", edited(TXT, "\tTiny", "")),
        ("a.jpz", edited(JPZ, '<clue word="2" number="3">Tiny</clue>', "")),
        ("a.puz", puz(clues=["Pet", "Milker", "Digit"])),
    ],
)
def test_an_entry_without_a_clue_is_named(name, content):
    assert refusal(name, content) == "The puzzle has missing clues: no clue for 3 Across."


def test_a_puzzle_without_a_title_takes_the_name_of_its_file():
    assert read("puzzles/May Day.ipuz", ipuz(title="")).title == "May Day"


def test_no_text_holds_a_control_character():
    nasty = "a\x1b[2J\x07\x9b\u202e\nb"
    puzzle = read("a.ipuz", ipuz([[1, nasty], [3, "Tiny"]], title=nasty, author=nasty, notes=nasty))
    said = refusal("a.ipuz", ipuz([[nasty, "Pet"]])) + refusal("a.ipuz", ipuz(kind=[nasty]))
    assert (puzzle.title + puzzle.author + puzzle.notes + clues(puzzle)["1A"] + said).isprintable()


def test_long_headings_are_cut():
    puzzle = read("a.ipuz", ipuz(title="t" * 9000, notes="n" * 9000))
    assert (puzzle.title, puzzle.notes) == ("t" * 199 + "…", "n" * 3999 + "…")


def test_the_clues_together_must_fit_in_a_message():
    def wordy(clue):
        return puz(width=50, height=50, solution="AB" * 1250, clues=[clue] * 100, version="2.0")

    assert len(read("a.puz", wordy("a" * 2000)).entries) == 100
    assert "too large: its clues" in refusal("a.puz", wordy("é" * 2000))


def test_the_clues_together_may_not_change_style_too_often():
    def fussy(changes):
        rows = "\n".join(["A" * 20] * 20)
        names = ["A1", *(f"A{n}" for n in range(21, 40)), *(f"D{n}" for n in range(1, 21))]
        return rows + "".join(f"\n{name}. {'a{/b/}' * (changes // 80)}" for name in names)

    assert len(read("a.xd", fussy(4000)).entries) == 40
    assert "change style over 4000 times" in refusal("a.xd", fussy(4080))


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.ipuz", with_answer(PILE)),
        ("a.ipuz", ipuz([[1, PILE], [3, "Tiny"]])),
        ("a.ipuz", ipuz([[PILE, "Pet"]])),
        ("a.ipuz", ipuz(title=PILE, author=PILE, notes=PILE)),
        ("a.jpz", edited(JPZ, '"A"', f'"{PILE}"')),
        ("a.xd", edited(XD, "~ CAT", f"~ CAT{PILE}")),
        ("a.xd", f"Rebus: A={PILE}\n{XD}"),
    ],
    ids=lambda value: value[:6],
)
def test_a_pile_of_accents_takes_no_time(name, content):
    began = time.process_time()
    with suppress(Refusal):
        read(name, content)
    assert time.process_time() - began < 1


LONG_REBUS = {b"GRBS": b"\1" * 2500, b"RTBL": b" 0:" + b"a" * 20_000 + b";"}


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.xd", f"Rebus: 1={'a' * 20_000}\n" + ("1" * 50 + "\n") * 50),
        ("a.puz", puz(width=50, height=50, solution="A" * 2500, extensions=LONG_REBUS)),
    ],
    ids=["xd", "puz"],
)
def test_a_long_rebus_is_not_copied_for_every_square(name, content):
    tracemalloc.start()
    try:
        assert "too large: row 1, column 1" in refusal(name, content)
        assert tracemalloc.get_traced_memory()[1] < 10_000_000
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize("answer", ["\u200b", "\u200eA", "\xad", "\ue000"])
def test_an_answer_that_cannot_be_typed_is_no_answer(answer):
    assert "no solution: row 1, column 2" in refusal("a.ipuz", with_answer(answer))


def test_a_space_of_any_kind_in_an_answer_is_the_one_that_can_be_typed():
    assert answers(read("a.ipuz", with_answer("A\xa0B")))[0] == "CA BT"


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.ipuz", ipuz(solution=[[*"CAT"], [*"O#O"], [*"???"]])),
        ("a.jpz", edited(JPZ, '"W"', '"?"', '"E"', '"?"')),
        ("a.puz", puz(solution="CATO.O???")),
    ],
    ids=["ipuz", "jpz", "puz"],
)
def test_an_entry_of_question_marks_has_no_solution(name, content):
    assert "no solution: row 3, column 1" in refusal(name, content)


def test_one_question_mark_can_be_an_answer():
    assert answers(read("a.ipuz", with_answer("?")))[0] == "C?T"


@pytest.mark.skipif(not SHARED.exists(), reason="the public files are not beside the project")
def test_public_files_give_their_expected_readings():
    with (SHARED / "expected.tsv").open() as table:
        rows = list(csv.DictReader(table, delimiter="\t"))
    for row in rows:
        name, content = row["file"], (SHARED / row["file"]).read_bytes()
        if cause := row["verdict"].partition("refuse:")[2]:
            assert CAUSES[cause] in refusal(name, content), name
            continue
        puzzle = read(name, content)
        down = sum(entry.down for entry in puzzle.entries)
        counts = puzzle.width, puzzle.height, len(puzzle.through), len(puzzle.entries) - down, down
        keys = "width", "height", "white", "across", "down", "first_across"
        assert [*map(str, counts), answers(puzzle)[0]] == [row[key] for key in keys], name
