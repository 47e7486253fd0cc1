"""The hot modules, which mypyc compiles when gamed is installed. They also run as plain Python."""

from importlib.machinery import EXTENSION_SUFFIXES
from pathlib import Path

ROOT = Path(__file__).parents[1]

# They import only each other, small plain modules and the standard library, which the build has.
_MODULES = [
    "protocols.inputs",
    *(f"gamed.games.endgame.{name}" for name in ("frames", "helm", "bots.sight")),
    *(
        f"gamed.games.endgame.rules.{name}"
        for name in (
            "terms",
            "vector",
            "world",
            "rocks",
            "pilots",
            "booleits",
            "pickups",
            "lives",
            "step",
        )
    ),
]
SOURCES = [Path(f"{name.replace('.', '/')}.py") for name in _MODULES]
GROUP = "gamed._native"  # One library holds the code of them all.

NOT_COMPILED = (
    "gamed's hot paths are not compiled, so Endgame costs many times as much. Install a C compiler"
    " and Python's headers (Debian: gcc python3-dev), and then install gamed again."
)


_LIBRARY = ROOT / f"{GROUP.replace('.', '/')}__mypyc{EXTENSION_SUFFIXES[0]}"


def is_compiled() -> bool:
    return _LIBRARY.exists()


def is_checkout() -> bool:
    return (ROOT / "setup.py").exists() and (ROOT / "bundle.py").exists()


def is_stale() -> bool:
    """Whether a checkout's sources have changed since, and Python would run the old code."""
    if not (is_compiled() and is_checkout()):
        return False
    return any((ROOT / path).stat().st_mtime > _LIBRARY.stat().st_mtime for path in SOURCES)
