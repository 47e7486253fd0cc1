"""Fits a service's unit to a plan: its commands, its folders, and what its sandbox lets in."""

import re
from pathlib import Path

from gamed.ctl.setup.plan import Plan

STATE = Path("/var/lib")  # systemd makes the folders here that a unit asks for.

_HOMES = Path("/home"), Path("/root"), Path("/run/user")  # ProtectHome hides these,
_HIDDEN = *_HOMES, Path("/tmp"), Path("/var/tmp")  # and PrivateTmp the rest.


def fitted_unit(text: str, plan: Plan, suffix: str) -> str:
    """`suffix` ends the name of the data folder, and is in systemd's own notation."""
    changes = {
        "/opt/gamed/bin/twistd": " ".join(map(_word, plan.installation.twistd)),
        "/opt/gamed/bin/gamedctl": " ".join(map(_word, plan.installation.gamedctl)),
        "/etc/gamed/gamed.toml": _word(plan.settings),
        f"GAMED_DATA=/var/lib/gamed{suffix}": _word(f"GAMED_DATA={plan.data}", suffix),
        "in /var/lib/gamed-": f"in {plan.data}-",
        f"StateDirectory=gamed{suffix}\nStateDirectoryMode=0700": _data(plan.data, suffix),
        "ReadWritePaths=-/var/backups/gamed": _writable(plan.written[1], prefix="-"),
        "ProtectHome=yes": _home(plan),
    }
    return re.sub("|".join(map(re.escape, changes)), lambda found: changes[found[0]], text)


def is_made_by_systemd(data: Path) -> bool:
    return data.parent == STATE


def is_hidden(path: Path) -> bool:
    return any(map(path.is_relative_to, _HIDDEN))


def _data(data: Path, suffix: str) -> str:
    if is_made_by_systemd(data):
        return f"StateDirectory={_word(data.name, suffix)}\nStateDirectoryMode=0700"
    return _writable(data, suffix=suffix)


def _writable(path: Path, prefix: str = "", suffix: str = "") -> str:
    setting = "BindPaths" if is_hidden(path) else "ReadWritePaths"
    return f"{setting}={_word(f'{prefix}{path}', suffix)}"


def _home(plan: Plan) -> str:
    """Homes stay out of sight, but for the folders that are needed."""
    at_home = any(path.is_relative_to(home) for path in plan.read + plan.written for home in _HOMES)
    binds = [f"BindReadOnlyPaths={_word(path)}" for path in plan.read if is_hidden(path)]
    return "\n".join([f"ProtectHome={'tmpfs' if at_home else 'yes'}", *binds])


def _word(text: object, suffix: str = "") -> str:
    word = str(text).replace("%", "%%") + suffix
    return f'"{word}"' if " " in word else word
