"""Makes games as a newcomer would: with `gamedctl new-game`, and by following the tutorial."""

import re
from pathlib import Path

from click.testing import CliRunner

from gamed.ctl.main import main

TUTORIAL = Path(__file__).parents[1] / "docs/writing-a-game.md"


def new_game(name, folder, *flags):
    result = CliRunner().invoke(main, ["new-game", name, str(folder), *flags])
    assert result.exit_code == 0, result.output
    return folder


def steps():
    """The changes of each step of the tutorial, as (file, old text, new text)."""
    sections = re.findall(r"^## Step .*?(?=^## )", TUTORIAL.read_text(), re.DOTALL | re.MULTILINE)
    for section in sections:
        diff = "".join(re.findall(r"^```diff\n(.*?)^```", section, re.DOTALL | re.MULTILINE))
        _, *parts = re.split(r"^@@ (\S+) @@\n", diff, flags=re.MULTILINE)
        hunks = zip(parts[::2], parts[1::2], strict=True)
        yield [(file, _without("+", hunk), _without("-", hunk)) for file, hunk in hunks]


def follow(step, folder):
    for file, old, new in step:
        text = (folder / file).read_text()
        assert text.count(old) == 1, f"{file} must have this exactly once:{old}"
        (folder / file).write_text(text.replace(old, new))


def finished_snake(folder):
    new_game("snake", folder, "--real-time")
    for step in steps():
        follow(step, folder)
    return folder


def _without(mark, hunk):
    return "\n" + "".join(f"{line[1:]}\n" for line in hunk.splitlines() if line[:1] != mark)
