"""`gamedctl new-game`, the tutorial that starts from it, and the reference beside that."""

import inspect
import os
import re
import shlex
import shutil
import subprocess
import sys
from dataclasses import replace
from importlib import import_module
from pathlib import Path

import pytest
from click.testing import CliRunner

from gamed.ctl import new_game as command
from gamed.ctl.main import main
from gamed.game import Bot, Game, Host, Logic
from gamed.table import Charter, Seat, Table
from gamed.testing import open_table
from tests.tutorial import finished_snake, new_game

ROOT = Path(__file__).parents[3]


def run(*arguments):
    return CliRunner().invoke(main, ["new-game", *map(str, arguments)])


def files_of(folder):
    paths = (path for path in folder.rglob("*") if path.is_file())
    return {str(path.relative_to(folder)): path.read_text() for path in paths}


def passed_tests(*arguments):
    """How many passed, in a pytest of their own. All must."""
    plain = os.environ | {"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}
    result = subprocess.run(arguments, env=plain, capture_output=True, text=True, timeout=300)
    assert result.returncode == 0, result.stdout + result.stderr
    return int(re.search(r"(\d+) passed", result.stdout)[1])


def test_a_new_game_passes_its_tests_by_the_command_that_is_printed(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    lines = run("three_up", "my game").output.splitlines()
    dev, test, install = (shlex.split(line) for line in lines if re.match(r"  [^#]", line))
    assert dev[1:] == ["dev", "./my game"]
    assert install[1:] == ["-m", "pip", "install", "./my game"]  # Never a name in a registry.
    assert passed_tests(*test) == 4


def test_a_game_with_turns_sends_each_their_own_view_to_the_end(tmp_path, monkeypatch):
    """So a card game needs to change nothing but `view`."""
    monkeypatch.syspath_prepend(new_game("own_views", tmp_path))
    game, logic = import_module("own_views.game"), import_module("own_views.logic")
    shared = logic.OwnViewsLogic.view

    def view(self, seat):
        return replace(shared(self, seat), line=[seat.id] if seat else [])

    monkeypatch.setattr(logic.OwnViewsLogic, "view", view)
    table = open_table(game.OwnViewsGame())
    ann, _ = table.sit("Ann"), table.sit("Bob")
    table.tick()
    ann.send(logic.Mark(4))
    table.play_out()
    assert {tuple(event.line) for event in ann.events} == {(ann.seat.id,)}


def test_the_tutorial_ends_in_a_game_that_passes_its_tests(tmp_path):
    assert passed_tests(sys.executable, "-m", "pytest", finished_snake(tmp_path)) == 5


@pytest.mark.parametrize("flags", [[], ["--real-time"]])
def test_the_name_takes_the_placeholders_place_everywhere(tmp_path, flags):
    files = files_of(new_game("space_race", tmp_path / "new/folder", *flags))
    assert not re.search("turngame|livegame", str(files), re.IGNORECASE)
    assert "game = SpaceRaceGame()" in files["twisted/plugins/gamed_space_race.py"]
    assert 'title = "Space Race"' in files["space_race/game.py"]
    assert "interface Host" in files["space_race/client/host.d.ts"]
    assert {".gitignore", "pyproject.toml", "space_race/client/cover.svg"} < files.keys()


def test_what_running_a_skeleton_left_in_it_is_not_copied(tmp_path, monkeypatch):
    expected = files_of(new_game("noughts", tmp_path / "first"))
    used = shutil.copytree(command.TURN_BASED.parent, tmp_path / "used")
    for leftover in ("turngame/__pycache__/bot.pyc", "twisted/plugins/dropin.cache", "build/x"):
        (used / leftover).parent.mkdir(exist_ok=True)
        (used / leftover).write_bytes(b"\xff")
    monkeypatch.setattr(command, "TURN_BASED", used / "turngame")
    assert files_of(new_game("noughts", tmp_path / "second")) == expected


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        *(
            (name, "cannot be a game's name")
            for name in ("", "Snake", "my-game", "2048", "_x", "x_", "né", "../x", "x\n", "x" * 33)
        ),
        ("class", "a keyword"),
        ("random", "a module of Python"),
        ("tests", "a folder of every project"),
        ("plaza", "an installed game"),
        ("daemon", "twisted/plugins/gamed_daemon.py"),
        ("protocols", "an installed module"),
        ("zope", "an installed module"),
    ],
)
def test_a_name_that_could_not_work_is_refused_and_nothing_is_written(tmp_path, name, cause):
    result = run(name, tmp_path / "game")
    assert result.exit_code == 1
    assert cause in result.stderr
    assert not (tmp_path / "game").exists()


def test_the_empty_folder_that_is_to_be_filled_is_not_taken_for_a_module(tmp_path, monkeypatch):
    (tmp_path / "noughts").mkdir()
    monkeypatch.syspath_prepend(tmp_path)
    assert run("noughts", tmp_path / "noughts").exit_code == 0


def test_a_folder_that_is_in_use_is_left_alone(tmp_path):
    (tmp_path / "README.md").write_text("Mine")
    assert "is not empty" in run("noughts", tmp_path).stderr
    assert "Not a directory" in run("noughts", tmp_path / "README.md").stderr
    assert files_of(tmp_path) == {"README.md": "Mine"}


def test_the_reference_names_every_part():
    def members(cls):
        names = {*vars(cls), *inspect.get_annotations(cls)}
        return {name for name in names if not name.startswith("_")}

    contract = (ROOT / "web/client/game.ts").read_text()
    browser_host = re.search(r"interface Host \{.*?\n\}", contract, re.DOTALL)[0]
    parts = {
        *(name for cls in (Game, Logic, Bot, Table, Seat, Charter, Host) for name in members(cls)),
        *re.findall(r"^  (?:readonly )?(\w+)[(:]", browser_host, re.MULTILINE),
        *re.findall(r"(--[\w-]+):", (ROOT / "web/client/styles/theme.css").read_text()),
    }
    reference = (ROOT / "docs/game-reference.md").read_text()
    assert {"tick_seconds", "send_frames", "onCore", "--accent"} < parts
    assert parts - {*re.findall(r"`(?:async )?([\w-]+)[`(]", reference)} == set()
