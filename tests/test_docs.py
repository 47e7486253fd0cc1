"""The manual's tables and examples are true."""

import re
import subprocess
import sys
from collections import Counter
from pathlib import Path

import click

from gamed.ctl.main import main
from gamed.ctl.reference import refreshed
from gamed.drop_ins import installed_games
from gamed.games.plaza.roomfile import read_room
from gamed.games.plaza.rules.furniture import ARENAS, COLOURS, KINDS
from gamed.games.plaza.rules.wired.checks import CATALOGUE
from gamed.games.plaza.settings import PlazaSettings
from gamed.limits import Limits
from gamed.service.settings import load_settings
from storage.schema import MIGRATIONS

DOCS = Path(__file__).parents[1] / "docs"
PAGES = [*DOCS.glob("*.md"), *DOCS.parent.glob("*.md")]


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
            assert f"| `{name}` | {shown} |" in page("settings.md")


def test_the_databases_version_is_given():
    version = len(list(MIGRATIONS.glob("*.sql")))
    assert f"| The database, and its backups | {version} |" in page("interfaces.md")


def test_the_example_settings_load(tmp_path):
    (path := tmp_path / "gamed.toml").write_text(example("settings.md", "toml"))
    assert load_settings(path, {}, installed_games()).limits.exempts("10.1.2.3")
    path.write_text(example("habbo.md", "toml"))
    assert "habbo" in load_settings(path, {}, installed_games()).endpoints


def test_every_kind_of_furniture_and_every_behaviour_is_described():
    kinds = {re.sub(f"_({'|'.join(COLOURS)})$", "_COLOUR", kind) for kind in KINDS}
    kinds = {re.sub(f"^({'|'.join(ARENAS)})_", "ARENA_", kind) for kind in kinds}
    for name in (*kinds, *(behaviour.name for behaviour in CATALOGUE)):
        assert f"`{name}`" in page("plaza-building.md")


def anchors(path):
    """The names that GitHub gives the page's headings."""
    prose = re.sub("```.*?```", "", path.read_text(), flags=re.DOTALL)
    titles = re.findall("^#+ (.*)", prose, re.MULTILINE)
    return [re.sub(r"[^\w -]", "", title).lower().replace(" ", "-") for title in titles]


def test_every_link_between_pages_leads_somewhere():
    broken = []
    for source in PAGES:
        for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", source.read_text()):
            target = source.parent / (path or source.name)
            if not target.exists() or (anchor and anchor not in anchors(target)):
                broken.append(f"{source.name}: {path}#{anchor}")
    assert broken == []


def test_the_readme_leads_to_every_page():
    manual = (DOCS.parent / "README.md").read_text().partition("## Manual")[2]
    assert [path.name for path in DOCS.glob("*.md") if f"(docs/{path.name})" not in manual] == []


def test_every_command_of_gamedctl_is_listed():
    listed = re.findall(r"`(?:gamedctl )?([a-z-]+)[ `]", page("gamedctl.md"))
    assert set(main.list_commands(click.Context(main))) <= set(listed)


def test_no_long_line_is_written_twice():
    for page in PAGES:
        lines = [line for line in page.read_text().splitlines() if len(line) > 200]
        assert [n for n, count in Counter(n[:100] for n in lines).items() if count > 1] == []


def test_the_example_room_loads(tmp_path):
    (path := tmp_path / "yard.toml").write_text(example("plaza-building.md", "toml"))
    assert read_room(path, PlazaSettings()).name == "Back Yard"


def test_the_example_client_plays(daemon):
    program = example("protocol.md", "python").replace("tcp://127.0.0.1:7777", daemon.tcp)
    assert subprocess.check_output([sys.executable, "-c", program], timeout=60) == b"Arrived\n"
