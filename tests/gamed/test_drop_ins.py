"""How games are found, each time in a new interpreter."""

import json
import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[2]
TOY = "from tests.toy import Toy\n"


def found(folder, drop_ins):
    (plugins := folder / "my game/twisted/plugins").mkdir(parents=True)
    for name, text in drop_ins.items():
        (plugins / f"gamed_{name}.py").write_text(text)
    (record := folder / "my_game-1.dist-info").mkdir()  # As `pip install -e` leaves it.
    origin = {"url": (folder / "my game").as_uri(), "dir_info": {"editable": True}}
    (record / "direct_url.json").write_text(json.dumps(origin))
    code = "from gamed.drop_ins import installed_games; print(*installed_games())"
    paths = os.environ | {"PYTHONPATH": f"{folder}:{ROOT}"}
    done = subprocess.run([sys.executable, "-c", code], env=paths, capture_output=True, text=True)
    return done.stdout.split(), done.stderr


def test_an_editable_game_is_found(tmp_path):
    games, said = found(tmp_path, {"toy": TOY + "toy = Toy()"})
    assert (games, said) == (["endgame", "fencing", "plaza", "toy"], "")


def test_what_gives_no_game_is_named_and_stops_no_other(tmp_path):
    twins = TOY + "one, other = Toy(), Toy()"
    games, said = found(tmp_path, {"bare": TOY, "broken": "import nowhere", "twins": twins})
    assert games == ["endgame", "fencing", "plaza", "toy"]
    assert "gamed_bare.py gives no game" in said
    assert "gamed_broken.py gives no game" in said
    assert "No module named 'nowhere'" in said
    assert "Two games are called toy" in said
