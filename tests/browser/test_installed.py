"""A wheel and the example game, installed with pip and run away from the checkout and from Node."""

import json
import os
import shutil
import sqlite3
import subprocess
import sys
import venv
from contextlib import closing
from pathlib import Path
from urllib.request import urlopen
from zipfile import ZipFile

import pytest
from playwright.sync_api import expect

from gamed import compiled
from gamed.ctl import spawn
from tests.browser.test_match import quick_match, strip, watch_replay
from tests.browser.test_new_game import play_three_in_a_row
from tests.browser.test_shell import button
from tests.rig import EVERY_MATCH_COUNTS
from tests.service.outside import eventually

pytestmark = pytest.mark.cold_start

ROOT = Path(__file__).parents[2]
PIP = [sys.executable, "-m", "pip", "--quiet"]
HIDDEN = ".git", ".venv", ".hypothesis", ".*_cache"


@pytest.fixture(scope="module")
def wheels(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheels")
    built = shutil.ignore_patterns(
        "static", "node_modules", "build", "gamed-data", "*-info", *HIDDEN
    )
    shutil.copytree(ROOT, tree := folder / "tree", ignore=built)
    for library in tree.rglob("*.so"):
        library.unlink()
    (tree / "node_modules").symlink_to(ROOT / "node_modules")
    flags = ["--no-deps", "--no-build-isolation", "--wheel-dir", folder]
    quickly = os.environ | {"MYPYC_OPT_LEVEL": "0"}
    subprocess.check_call([*PIP, "wheel", *flags, tree, tree / "examples/fourfall"], env=quickly)
    shutil.rmtree(tree)
    return sorted(folder.glob("*.whl"))


@pytest.fixture(scope="module")
def python(wheels, tmp_path_factory):
    """It borrows the libraries that are here already, but not the link to the checkout."""
    venv.create(folder := tmp_path_factory.mktemp("venv"))
    python = folder / "bin/python"
    subprocess.check_call(
        [*PIP, "--python", python, "install", "--no-deps", "--no-compile", *wheels]
    )
    (packages,) = folder.glob("lib/*/site-packages")
    (packages / "borrowed.pth").write_text(str(Path(pytest.__file__).parents[1]))
    return python


def run(folder, *command):
    done = subprocess.run(["env", "-i", *command], cwd=folder, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def new_game(python, tmp_path_factory):
    """Written by the wheel's gamedctl, and installed beside it to be edited."""
    folder = tmp_path_factory.mktemp("game")
    run(folder.parent, python.with_name("gamedctl"), "new-game", "three_up", folder)
    flags = ["--no-deps", "--no-build-isolation", "--editable", folder]
    subprocess.check_call([*PIP, "--python", python, "install", *flags])
    return folder


@pytest.fixture
def daemon(browser, python, new_game, start_daemon, tmp_path, monkeypatch):
    monkeypatch.setattr(spawn, "TWISTD", ("env", "-i", "-C", tmp_path, python, *spawn.TWISTD[1:]))
    return start_daemon(EVERY_MATCH_COUNTS)


def get(daemon, path):
    with urlopen(daemon.http + path) as response:
        return response.read()


def test_the_wheel_holds_no_sources_of_the_client_and_leaves_twisted_alone(wheels):
    names = ZipFile(wheels[0]).namelist()
    assert "twisted/plugins/gamed_daemon.py" in names
    assert len([name for name in names if name.endswith(".so")]) == len(compiled.SOURCES) + 1
    assert "gamed/deploy/nginx-cluster.conf" in names
    names = [name for name in names if not name.startswith("gamed/ctl/skeletons/")]
    assert not [name for name in names if "/client/" in name or name == "twisted/__init__.py"]


def test_the_wheel_sets_up_a_site_with_its_own_paths(python, tmp_path):
    run(tmp_path, python.with_name("gamedctl"), "setup", "site", "--host", "games.example.org")
    assert str(python.parent) in (tmp_path / "site/gamed.service").read_text()


def test_a_new_game_passes_its_tests_and_is_played_to_a_result(python, new_game, daemon, visit):
    assert " passed" in run(new_game, python, "-m", "pytest")
    assert (new_game / ".gitignore").exists()
    play_three_in_a_row(visit(), "Three Up")


def drop(page, column):
    expect(page.get_by_role("heading", name="Your turn")).to_be_visible()
    page.get_by_role("button", name=f"Column {column}").click()


def test_a_strangers_game_gets_all_that_the_built_in_ones_have(daemon, visit):
    games = [game["name"] for game in json.loads(get(daemon, "/api/games"))]
    assert games == ["endgame", "fencing", "fourfall", "plaza", "three_up"]
    assert all(get(daemon, f"/games/{name}/index.js") for name in games)
    assert daemon.remote.ask("open", game="fencing", options={}, bots=2)
    bots = daemon.remote.ask("open", game="fourfall", options={"seconds": "6"}, bots=2)

    pages = dict(zip(["Ada", "Bea"], quick_match(visit, "fourfall"), strict=True))
    red, blue = sorted(pages, key=lambda name: not pages[name].get_by_text("Red (you)").count())
    for name, column in [(red, 1), (blue, 2), (red, 1), (blue, 2)]:
        drop(pages[name], column)
    with closing(sqlite3.connect(daemon.remote.data / "gamed.db")) as db:
        query = "SELECT 1 FROM checkpoints WHERE instr(snapshot, '[[0,0],[1,1],[]')"
        eventually(lambda: db.execute(query).fetchall())
    daemon.process.kill()
    daemon.process.wait()
    daemon.start()
    paused = pages[red].get_by_role("heading", name="Your match is back")
    expect(paused).to_be_visible()
    watcher = visit(pages[red].url.removeprefix(daemon.http))
    watcher.get_by_label("Your name").fill("Cy")
    button(watcher, "Watch").click()
    expect(paused).to_be_hidden()
    for name, column in [(red, 1), (blue, 2), (red, 1)]:
        drop(pages[name], column)

    expect(watcher.get_by_role("heading", name="Red wins")).to_be_visible()
    expect(strip(pages[red]).get_by_role("listitem")).to_contain_text(["+"])
    assert json.loads(get(daemon, "/api/leaderboard/fourfall"))[0]["name"] == red
    replay = watch_replay(pages[red])
    expect(replay.get_by_role("button", name="Column 1: Red")).to_be_visible()
    replay.get_by_role("slider").press("End")
    expect(replay.get_by_role("heading", name="Red wins")).to_be_visible()
    expect(replay.get_by_text("1 watching")).to_have_count(0)
    (match,) = eventually(lambda: json.loads(get(daemon, f"/api/matches?room={bots}")))
    assert [player["bot"] for player in match["players"]] == [True, True]
