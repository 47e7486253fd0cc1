"""Finds the drop-ins, `twisted/plugins/gamed_NAME.py`, through which games are installed."""

import json
from collections.abc import Iterator
from importlib.metadata import distributions
from pathlib import Path
from pkgutil import iter_modules
from urllib.parse import unquote, urlsplit

from twisted import plugins

PREFIX = "gamed_"
DAEMON = "gamed_daemon"  # It declares `twistd gamed`, and no game.


def look_in_editable_packages() -> None:
    """Twisted searches `sys.path`, where `pip install -e` need not put a package's folder."""
    for root in _editable_folders():
        for folder in (root / "twisted/plugins", root / "src/twisted/plugins"):
            if folder.is_dir() and str(folder) not in plugins.__path__:
                plugins.__path__.append(str(folder))


def drop_ins() -> set[str]:
    """The names of the games' drop-ins, whether or not they load."""
    names = {module.name for module in iter_modules(plugins.__path__)}
    return {name for name in names if name.startswith(PREFIX)} - {DAEMON}


def has_drop_in(game: str) -> bool:
    return PREFIX + game in drop_ins()


def _editable_folders() -> Iterator[Path]:
    """As PEP 610 records them."""
    for distribution in distributions():
        origin = json.loads(distribution.read_text("direct_url.json") or "{}")
        if origin.get("dir_info", {}).get("editable"):
            yield Path(unquote(urlsplit(origin["url"]).path))
