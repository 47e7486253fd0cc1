"""The hot modules, which mypyc compiles when gamed is installed. They also run as plain Python."""

from importlib.machinery import EXTENSION_SUFFIXES
from pathlib import Path

ROOT = Path(__file__).parents[1]

# Once compiled they check their arguments' types, and cannot be monkeypatched.
_MODULES = {
    "protocols": ["inputs", "packing", "recording", "records"],
    "protocols/limits": ["move_meter", "outbox", "rates", "stopwatch", "traffic", "usage"],
    "protocols/transport": ["frames", "lane"],
    "gamed/cluster/mesh": ["link"],
    "gamed/rooms": ["audience", "clock", "cost", "recorder"],
    "gamed/games/fencing": ["hindsight", "play", "projection"],
    "gamed/games/fencing/rules": ["match", "moves", "referee"],
    "gamed/games/endgame": ["frames", "helm", "bots/sight"],
    "gamed/games/endgame/rules": [
        *("booleits", "lives", "pickups", "pilots", "rocks"),
        *("step", "stored", "terms", "vector", "world"),
    ],
}
SOURCES = [Path(folder, f"{name}.py") for folder, names in _MODULES.items() for name in names]
GROUP = "gamed._native"  # One library holds the code of them all.

NOT_COMPILED = (
    "gamed's hot paths are not compiled, so Endgame costs many times as much. Install a C compiler"
    " and Python's headers (Debian: gcc python3-dev), and then install gamed again."
)
STALE = "gamed's sources have changed, but their old compiled code is running. Run `make install`."

_LIBRARY = ROOT / f"{GROUP.replace('.', '/')}__mypyc{EXTENSION_SUFFIXES[0]}"


def is_compiled() -> bool:
    return _LIBRARY.exists()


def is_checkout() -> bool:
    return (ROOT / "setup.py").exists() and (ROOT / "bundle.py").exists()


def is_stale() -> bool:
    """Whether a checkout's sources have changed since, and Python would run the old code."""
    if not (is_compiled() and is_checkout()):
        return False
    inputs = [*SOURCES, *map(Path, ("gamed/compiled.py", "setup.py", "mypyc.ini"))]
    return any((ROOT / path).stat().st_mtime > _LIBRARY.stat().st_mtime for path in inputs)


def remove_if_stale() -> None:
    """Each module has a library too, which would hide its source even once it is off the list."""
    if is_stale():
        for package in ("gamed", "protocols"):
            for library in list((ROOT / package).rglob(f"*{EXTENSION_SUFFIXES[0]}")):
                library.unlink()


if __name__ == "__main__":  # `make` runs this first, for stale code may stop `gamedctl` itself.
    remove_if_stale()
