"""What the built-in bank promises, and how an operator's lists are read."""

import codecs
import re
from collections import Counter

import pytest

from gamed.games.fencing.generator import bank as banks
from gamed.games.fencing.generator.bank import BUILT_IN, LEAST_SCORE, Bank, Report, Word
from gamed.games.fencing.generator.roots import Roots
from gamed.games.fencing.generator.terms import LENGTHS
from tests.gamed.games.fencing.generator.grids import bank

WORDS = bank().words
CLUES = [(answer, clue) for answer, word in WORDS.items() for clue in word.clues]
# In ROT13. Frequency lists hold these, and some have a harmless sense too.
BARRED = """
    nany nahf nefr nff ovgpu obbo puvax pbpx pbba penc phag qntb qvpx qvxr qlxr snt shpx tbbx tlc
    tlcfl ubzb wnc xvxr ylapu anmv arteb cnxv cravf cvzc cvff cbea chffl encr ergneq frk fuvg fynir
    fyhg fcnm fcvp fcbbx fdhnj fhvpvqr gvg gheq gjng juber jbc
"""
LIST = 'ETUI;45;Needle case;"Sew" it goes\nERA;0\nCAT;99\nDOG;80;Pound sound source\n'


def test_there_are_enough_answers_and_each_is_listed_once():
    lines = [line for path in BUILT_IN.iterdir() for line in path.read_text().splitlines()]
    assert len(lines) == len(WORDS) >= 8000
    for answer, word in WORDS.items():
        assert re.fullmatch("[A-Z]+", answer)
        assert len(answer) in LENGTHS
        assert LEAST_SCORE <= word.score <= 100
        assert word.clues


def test_no_answer_is_offensive():
    barred = codecs.decode(BARRED, "rot13").upper().split()
    assert [word + end for word in barred for end in ("", "S") if word + end in WORDS] == []


def test_clues_are_short_plain_text_that_stands_alone():
    plain = re.compile(r"(?![a-z ])[ -~]{2,90}(?<! )")
    assert [clue for _, clue in CLUES if not plain.fullmatch(clue)] == []
    assert [clue for _, clue in CLUES if re.search(r"\d-(Across|Down)", clue)] == []
    assert [clue for _, clue in CLUES if set(re.findall("_+", clue)) - {"___"}] == []


def test_no_two_answers_of_one_length_share_a_clue():
    uses = Counter((len(answer), clue.casefold()) for answer, clue in CLUES)
    assert [clue for clue, count in uses.items() if count > 1] == []


def test_no_clue_holds_its_answers_root():
    roots = Roots(WORDS)
    assert [(answer, clue) for answer, clue in CLUES if roots.given_away(answer, clue)] == []


@pytest.fixture
def read(tmp_path):
    def read(content):
        (path := tmp_path / "mine.txt").write_bytes(
            content if isinstance(content, bytes) else content.encode()
        )
        mine = Bank()
        return mine.read(path), mine.words

    return read


@pytest.mark.parametrize(
    "content",
    [
        LIST,
        "\ufeff" + LIST.replace("\n", "\r\n\r\n"),
        LIST.replace("\n", "\r"),
        LIST.encode("utf-16"),
        "# Mine\n"
        + LIST.replace(";", " ; ")
        .replace("ETUI", "\u00e9tui")
        .replace("CAT", "Cat")
        .replace("45", "45.0"),
        LIST.replace('"Sew" it goes', '"""Sew"" it goes"').replace("\n", ";;\n") + ";;;\n",
    ],
)
def test_a_list_adds_removes_rescores_and_reclues(read, content):
    report, words = read(content)
    assert report == Report(added=1, changed=2, removed=1)
    assert words["ETUI"] == Word(45, ("Needle case", '"Sew" it goes'))
    assert "ERA" not in words
    assert words["CAT"] == Word(99, WORDS["CAT"].clues)
    assert words["DOG"] == Word(80, ("Pound sound source",))


def test_a_clue_keeps_its_own_quotes_and_may_hold_a_semicolon_in_others(read):
    _, words = read('EGADS;50;"Yikes!";"Oath; mild one"\n')
    assert words["EGADS"].clues == ('"Yikes!"', "Oath; mild one")


def test_the_rest_of_a_setters_usual_list_is_counted_and_left_out(read):
    report, words = read("ETUI;50\nESNE;10;Serf\nAS;50;Like\nR2D2;50;Droid\nABRACADABRA;60\n")
    assert report == Report(without_clues=1, low_score=1, unsuitable=3)
    assert words == WORDS


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (b"ETUI", "WORD;SCORE"),
        (b"ETUI,50,Case", "WORD;SCORE"),
        (b";50;Case", "WORD;SCORE"),
        (b"ETUI;Case", "'Case' is not a whole number"),
        (b"ETUI;101;Case", "from 0 to 100"),
        (b"ETUI;50;Caf\xe9", "not UTF-8"),
        (b"ETUI;50;\x1b[2J", "control character"),
        (b"ETUI;50;" + b"x" * 201, "at most 200"),
        (b"ETUI;50" + b";Case" * 9, "at most 8"),
        (b"ETUI;50" + b'"' * 5000, "too long"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_line_is_named_and_the_rest_are_read(read, tmp_path, line, cause):
    report, words = read(b"\nERA;0\n" + line + b"\nEGADS;50;Old oath\n")
    [fault] = report.faults
    assert fault.startswith(f"{tmp_path / 'mine.txt'}, line 3: ")
    assert cause in fault
    assert words.keys() ^ WORDS.keys() == {"ERA", "EGADS"}


def test_a_list_that_is_too_large_or_no_file_is_named(read, tmp_path, monkeypatch):
    monkeypatch.setattr(banks, "LIST_BYTES", 10)
    assert "at most 10 bytes" in read(LIST)[0].faults[0]
    assert Bank().read(tmp_path).faults == [f"{tmp_path}: it is not a file."]
