"""
`gamedctl new-game`: copies a small, complete game under a new name.

Each folder of `skeletons/` is a project that runs as it is. Its package's name is the placeholder.
"""

import keyword
import re
import shlex
import sys
from importlib.resources import files
from importlib.util import find_spec
from pathlib import Path

import click

from protocols.refusal import Refusal

SKELETONS = Path(__file__).parent / "skeletons"
TURN_BASED = SKELETONS / "turn-based/turngame"
REAL_TIME = SKELETONS / "real-time/livegame"
NAME_CHARACTERS = 32
FOLDERS = ("build", "dist", "tests")  # A project has these beside its package.

_NAME = re.compile("[a-z][a-z0-9]*(_[a-z0-9]+)*")
_LEFTOVERS = re.compile(r"__pycache__|build|dropin\.cache|.*\.egg-info|\..*_cache")

_NEXT_STEPS = """\
Wrote {title} to {folder}. Next:

  # Play it, and see each change as you save it.
  {gamedctl} dev {folder}

  # Run its tests. If pytest is missing: {python} -m pip install pytest
  {python} -m pytest {folder}

  # Install it beside gamed, which offers it from its next start.
  {python} -m pip install {folder}"""


@click.command("new-game")
@click.argument("name")
@click.argument("folder", metavar="DIR", type=click.Path(path_type=Path))
@click.option("--real-time", is_flag=True, help="Start from a real-time game, not one with turns.")
def new_game(name: str, folder: Path, real_time: bool) -> None:
    """Write a small, complete game called NAME to the new folder DIR, to start your own from."""
    _check_folder(folder)
    _check_name(name, folder)
    host_types = (files("web") / "static/host.d.ts").read_bytes()
    _copy(REAL_TIME if real_time else TURN_BASED, name, folder)
    (folder / name / "client/host.d.ts").write_bytes(host_types)
    # pip would take a bare word for the name of a package in a registry.
    path = str(folder) if folder.is_absolute() or folder.parts[:1] == ("..",) else f"./{folder}"
    words = {"folder": path, "gamedctl": sys.argv[0], "python": sys.executable}
    quoted = {blank: shlex.quote(word) for blank, word in words.items()}
    click.echo(_NEXT_STEPS.format(title=_title(name), **quoted))


def _check_folder(folder: Path) -> None:
    if folder.exists() and any(folder.iterdir()):
        raise Refusal("bad_value", f"{folder} is not empty. Name a new folder, or an empty one.")


def _check_name(name: str, folder: Path) -> None:
    if not _NAME.fullmatch(name) or len(name) > NAME_CHARACTERS:
        raise Refusal(
            "bad_name",
            f"{name!r:.60} cannot be a game's name. Use up to {NAME_CHARACTERS} small letters and"
            " digits, with a letter first and _ between words, such as space_race.",
        )
    if owner := _owner_of(name, folder):
        raise Refusal("bad_name", f"The name {name} is taken by {owner}. Choose another.")


def _owner_of(name: str, folder: Path) -> str:
    """What has that name already, if anything does."""
    from gamed.drop_ins import DAEMON, PREFIX, has_drop_in, installed_games

    if keyword.iskeyword(name):
        return "a keyword of Python"
    if name in sys.stdlib_module_names:
        return "a module of Python"
    if name in FOLDERS:
        return "a folder of every project"
    if name in installed_games():
        return "an installed game"
    if has_drop_in(name) or PREFIX + name == DAEMON:
        return f"the plugin twisted/plugins/gamed_{name}.py"
    # Python takes any folder on its path for a package, even the empty one that is to be filled.
    spec = find_spec(name)
    if spec and list(spec.submodule_search_locations or ()) != [str(folder.absolute())]:
        return "an installed module"
    return ""


def _copy(package: Path, name: str, folder: Path) -> None:
    """Copies the project that holds `package`, with `name` in place of that package's name."""
    placeholder, project = package.name, package.parent

    def respell(found: re.Match[str]) -> str:
        if found[0].islower():
            return name
        return _title(name).replace(" ", "") + found[1] if found[1] else _title(name)

    # As in snake.game, "Snake" and SnakeBot.
    mention = re.compile(f"{placeholder}|{placeholder.title()}([A-Z])?")
    for source in project.rglob("*"):
        place = source.relative_to(project)
        if source.is_file() and not any(map(_LEFTOVERS.fullmatch, place.parts)):
            target = folder / mention.sub(respell, str(place))
            target.parent.mkdir(parents=True, exist_ok=True)
            target.write_text(mention.sub(respell, source.read_text("utf-8")), "utf-8")


def _title(name: str) -> str:
    return " ".join(word.capitalize() for word in name.split("_"))
