"""Finds the installed games, through their drop-ins: `twisted/plugins/gamed_NAME.py`."""

import json
import sys
from collections.abc import Iterator
from importlib.metadata import distributions
from pathlib import Path
from pkgutil import iter_modules
from urllib.parse import unquote, urlsplit

from twisted import plugins
from twisted.logger import Logger
from twisted.plugin import getPlugins

from gamed.game import IGame

PREFIX = "gamed_"
DAEMON = "gamed_daemon"  # It declares `twistd gamed`, and no game.

_log = Logger()  # Before twistd starts the log, only what is critical is shown.


def installed_games() -> dict[str, IGame]:
    """By name. It logs each drop-in that gives no game, and each name that two games have."""
    _look_in_editable_packages()
    games: dict[str, IGame] = {}
    for game in getPlugins(IGame):
        if games.setdefault(game.name, game) is not game:
            _log.critical("Two games are called {game}; uninstall one.", game=game.name)
    for name in sorted(_drop_ins()):
        module = sys.modules.get(f"twisted.plugins.{name}")
        if not (module and any(map(IGame.providedBy, vars(module).values()))):
            _log.critical(
                "twisted/plugins/{name}.py gives no game. It must load, and make an instance of a"
                " Game, as in `chess = Chess()`.",
                name=name,
            )
    return dict(sorted(games.items()))


def has_drop_in(game: str) -> bool:
    return PREFIX + game in _drop_ins()


def _drop_ins() -> set[str]:
    """The names of the games' drop-ins, whether or not they load."""
    names = {module.name for module in iter_modules(plugins.__path__)}
    return {name for name in names if name.startswith(PREFIX)} - {DAEMON}


def _look_in_editable_packages() -> None:
    """Twisted searches `sys.path`, where `pip install -e` need not put a package's folder."""
    for root in _editable_folders():
        for folder in (root / "twisted/plugins", root / "src/twisted/plugins"):
            if folder.is_dir() and str(folder) not in plugins.__path__:
                plugins.__path__.append(str(folder))


def _editable_folders() -> Iterator[Path]:
    """As PEP 610 records them."""
    for distribution in distributions():
        origin = json.loads(distribution.read_text("direct_url.json") or "{}")
        if origin.get("dir_info", {}).get("editable"):
            yield Path(unquote(urlsplit(origin["url"]).path))
