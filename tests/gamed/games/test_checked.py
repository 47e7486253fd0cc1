"""The built-in games and the example pass the check that any game can run."""

import re

import pytest

from bundle import ROOT
from gamed.games.endgame.game import Endgame
from gamed.games.fencing.game import Fencing
from gamed.games.plaza.game import Plaza
from gamed.testing import check_game


@pytest.mark.parametrize(
    ("game", "options"),
    [
        (Endgame(), {"seconds": 3, "countdown_seconds": 0, "lives": 1, "closing_speed": 20}),
        (Fencing(), {"seconds": 12, "level": "hard", "countdown_seconds": 1}),
        (Plaza(), {"seconds": 15, "room": "freeze", "contest": "football"}),
    ],
    ids=["endgame", "fencing", "plaza"],
)
def test_a_built_in_game_is_sound(game, options):
    assert check_game(game, matches=1, **options).results >= 2


def test_fourfall_passes_the_manuals_examples(monkeypatch):
    """They test Fourfall, and one of them is its check."""
    monkeypatch.syspath_prepend(ROOT / "examples/fourfall")
    page, names = (ROOT / "docs/testing-a-game.md").read_text(), {}
    exec("".join(re.findall("```python\n(.*?)```", page, re.DOTALL)), names)
    tests = [test for name, test in names.items() if name.startswith("test_")]
    assert len(tests) == page.count("def test_")
    for test in tests:
        test()
