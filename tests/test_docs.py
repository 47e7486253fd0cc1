"""The manual's tables and examples are true."""

import re
import subprocess
import sys
from pathlib import Path

from gamed.game import installed_games
from gamed.games.plaza.roomfile import read_room
from gamed.games.plaza.settings import PlazaSettings
from gamed.reference import refreshed
from gamed.settings import Limits, load_settings

DOCS = Path(__file__).parents[1] / "docs"


def page(name):
    return (DOCS / name).read_text(encoding="utf-8")


def example(name, language):
    return re.search(f"```{language}\n(.*?)```", page(name), re.DOTALL)[1]


def test_the_message_tables_are_up_to_date():
    assert refreshed(page("protocol.md")) == page("protocol.md"), "run `make docs`"
    for name in ("core", *installed_games()):
        assert f"<!-- messages of {name} -->" in page("protocol.md")


def test_every_limit_is_given_with_its_default():
    for model in (Limits, *(game.settings for game in installed_games().values())):
        for name, default in model():
            shown = "[]" if default == () else str(default).lower()
            assert f"| `{name}` | {shown} |" in page("operations.md")


def test_the_example_settings_load(tmp_path):
    (path := tmp_path / "gamed.toml").write_text(example("operations.md", "toml"))
    assert load_settings(path, {}, installed_games()).limits.exempts("10.1.2.3")


def test_the_example_room_loads(tmp_path):
    (path := tmp_path / "yard.toml").write_text(example("plaza.md", "toml"))
    assert read_room(path, PlazaSettings())[1].name == "Back Yard"


def test_the_example_client_plays(daemon):
    program = example("protocol.md", "python").replace("tcp://127.0.0.1:7777", daemon.tcp)
    assert subprocess.check_output([sys.executable, "-c", program], timeout=60) == b"Arrived\n"
