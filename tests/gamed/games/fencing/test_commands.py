import json

import pytest
from click.testing import CliRunner

from gamed.ctl.main import main
from gamed.games.fencing.commands import puzzle
from tests.gamed.games.fencing.files.samples import FILES, XD, edited, ipuz, puz


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setitem(main.commands, "puzzle", puzzle)

    def run(*arguments):
        # With colour, click leaves control sequences in, as it does on a terminal.
        command = ["--data", "data", "puzzle", *arguments]
        return CliRunner().invoke(main, command, catch_exceptions=False, color=True)

    return run


def added(run):
    return [card for card in json.loads(run("list", "--json").stdout) if not card["built_in"]]


def test_check_prints_the_reading_and_writes_nothing(run, tmp_path):
    (tmp_path / "FARM.XD").write_bytes(edited(XD, "Pet", "{/Pet/}").encode())
    assert json.loads(run("check", "FARM.XD", "--json").stdout) == {
        "title": "Farm",
        "width": 3,
        "height": 3,
        "white": 8,
        "across": 2,
        "down": 2,
        "first_across": "CAT",
        "first_clue": "Pet",
    }
    assert "CAT" in run("check", "FARM.XD").stdout
    assert not (tmp_path / "data").exists()


@pytest.mark.parametrize(
    ("name", "cause"),
    [("prize.puz", "locked"), ("big.xd", "too large"), ("no.xd", "No such file"), (".", "folder")],
)
def test_check_gives_the_cause_on_standard_error(run, tmp_path, name, cause):
    (tmp_path / "prize.puz").write_bytes(puz(solution_state=4))
    (tmp_path / "big.xd").write_bytes(bytes(3_000_000))
    result = run("check", name, "--json")
    assert (result.exit_code, result.stdout) == (1, "")
    assert cause in result.stderr


def test_add_goes_through_folders_past_bad_files_and_keeps_one_of_each(run, tmp_path):
    (folder := tmp_path / "in" / "deeper").mkdir(parents=True)
    for name, content in (FILES | {"BAD.PUZ": b"?", "._farm.xd": b"?", "a.txt": b"?"}).items():
        (folder / name).write_bytes(content)
    result = run("add", "absent.xd", "in")
    assert result.exit_code == 1
    assert result.stdout.endswith("1 added, 7 already there, 2 refused.\n")
    assert "BAD.PUZ: This is not a puzzle file" in result.stderr
    assert run("add", "in/deeper/farm.puz").exit_code == 0
    assert [card["title"] for card in added(run)] == ["Farm"]


def test_add_passes_over_a_folders_unrelated_files_but_not_damaged_puzzles(run, tmp_path):
    unrelated = {
        "README.txt": b"Each file begins with <ACROSS PUZZLE>, as usual.",
        "package.json": b'{"name": "puzzle", "homepage": "http://ipuz.org/"}',
        "feed.xml": b"<rss><item>A crossword</item></rss>",
    }
    damaged = {name: FILES[name][:70] for name in ("farm.txt", "farm.json", "farm.xml")}
    wide = {"wide.TXT": FILES["farm.txt"].decode().encode("utf-16")}
    for name, content in (unrelated | damaged | wide).items():
        (tmp_path / name).write_bytes(content)
    result = run("add", ".")
    assert result.stdout.endswith("1 added, 0 already there, 3 refused.\n")
    assert all(name in result.stderr for name in damaged)
    assert "not a puzzle file" in run("add", "README.txt").stderr


def test_remove_takes_a_puzzle_out(run, tmp_path):
    (tmp_path / "a.puz").write_bytes(puz())
    id = run("add", "a.puz").stdout.split()[0]
    assert (run("remove", id).exit_code, added(run)) == (0, [])
    assert run("remove", id).exit_code == 1


def test_no_control_sequence_reaches_the_terminal(run, tmp_path):
    nasty = "\x1b]0;x\x07\x1b[2J"
    (tmp_path / "a.ipuz").write_bytes(ipuz([[1, nasty], [3, "x"]], title=nasty).encode())
    (tmp_path / f"{nasty}.ipuz").write_bytes(ipuz(title="").encode())
    (tmp_path / f"{nasty}.xd").touch()
    for command in (["check", "a.ipuz"], ["add", "."], ["list"], ["remove", nasty]):
        output = run(*command).output
        assert output
        assert not any(part in output for part in ("\x1b]", "\x07", "\x1b[2J"))


def test_a_secret_puzzle_is_listed_as_one_until_it_is_released(run, tmp_path):
    (tmp_path / "a.puz").write_bytes(puz())
    id = run("add", "--secret", "a.puz").stdout.split()[0]
    assert [card["secret"] for card in added(run)] == [True]
    assert (run("release", id).exit_code, [card["secret"] for card in added(run)]) == (0, [False])
    assert "all can see" in run("add", "--secret", "a.puz").stderr
