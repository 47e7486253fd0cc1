"""`gamedctl puzzle generate` and `words`."""

import json
from pathlib import Path

import pytest

from gamed.games.fencing.files.reading import read_puzzle
from gamed.games.fencing.generator.terms import Difficulty
from gamed.games.fencing.settings import FencingSettings
from tests.gamed.ctl.test_ctl import gamedctl
from tests.gamed.games.fencing.generator.grids import bank, grid


@pytest.fixture(autouse=True)
def _in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def run(line):
    return gamedctl("--data", "data", "puzzle", *line.split())


def generated(options):
    assert run(f"generate new.ipuz {options}").exit_code == 0
    return read_puzzle("new.ipuz", Path("new.ipuz").read_bytes(), FencingSettings())


def give_list(text):
    Path("data/words").mkdir(parents=True)
    Path("data/words/mine.txt").write_text(text)


@pytest.mark.parametrize("level", ["easy", "hard"])
def test_the_file_reads_back_as_the_seeds_puzzle(level):
    assert generated(f"--size 8 --seed 0 --level {level}") == grid(8).puzzle(Difficulty(level), {})
    assert not Path("data").exists()


def test_without_a_seed_each_is_new():
    assert generated("--size 7") != generated("--size 7")


def test_the_file_has_what_the_ipuz_specification_asks():
    puzzle, file = generated("--size 7 --seed 0"), json.loads(Path("new.ipuz").read_text())
    assert file["version"] == "http://ipuz.org/v2"
    assert file["kind"] == ["http://ipuz.org/crossword#1"]
    assert file["dimensions"] == {"width": 7, "height": 7}
    assert ["".join(row) for row in file["solution"]] == grid(7).fill.rows
    labels = [label for row in file["puzzle"] for label in row if label not in (0, "#")]
    assert labels == [*range(1, len(labels) + 1)]
    numbers = [number for way in ("Across", "Down") for number, _ in file["clues"][way]]
    assert numbers == [entry.number for entry in puzzle.entries]


def test_an_operators_clues_are_used_and_stay_text():
    give_list("".join(f"{a};{word.score};<b>R&amp</b>\n" for a, word in bank().words.items()))
    assert {entry.clue[0].text for entry in generated("--size 7").entries} == {"<b>R&amp</b>"}


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("new.ipuz --size 6", "7<=x<=15"),
        ("new.puz --size 7", "must end in .ipuz"),
        ("no/new.ipuz --size 7", "No such file"),
    ],
)
def test_bad_arguments_are_named(line, cause):
    result = run(f"generate {line}")
    assert result.exit_code != 0
    assert cause in result.stderr


def test_words_counts_what_a_list_does_and_both_commands_name_its_bad_lines():
    give_list("ETUI;45;Needle case\nERA;0\nESNE\n")
    [row] = json.loads(run("words --json").stdout)
    assert (row["file"], row["added"], row["removed"], row["faults"]) == ("mine.txt", 1, 1, 1)
    for line in ("words", "words data/words/mine.txt", "generate new.ipuz --size 7"):
        assert (result := run(line)).exit_code == 1
        assert "mine.txt, line 3" in result.stderr
    assert not Path("new.ipuz").exists()
