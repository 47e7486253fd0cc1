"""What the operator does once the files are written."""

import os
import shlex
import stat
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from gamed.ctl.setup.plan import Plan
from gamed.ctl.setup.units import is_made_by_systemd


def next_steps(plan: Plan) -> Iterator[str]:
    """Lines for root's shell."""
    folder, host = plan.folder, plan.host
    yield "# Make the user and its folders, and write Twisted's plugin cache."
    yield _line("useradd", "--system", "--home-dir", plan.data, "gamed")
    for own in filter(None, (plan.data, plan.backups)):
        if _is_anothers(own):
            yield f"# {own} holds another user's files. Give them to gamed, or choose a new folder."
        elif own == plan.backups or not is_made_by_systemd(own):
            yield _line("install", "-d", "-o", "gamed", "-m", "700", own)
    yield _line(*plan.installation.twistd, "--help") + " >/dev/null"
    for closed in _closed_folders(plan):
        yield f"# The user gamed may be unable to enter {closed}. If so, let it, or move elsewhere."

    yield "\n# Start gamed."
    units = (folder / name for name in ("gamed.service", "gamed-http.socket", "gamed-tcp.socket"))
    yield _line("install", "-m", "644", *units, "/etc/systemd/system/")
    yield "systemctl daemon-reload"
    yield "systemctl enable --now gamed"

    if host:
        yield "\n# Get a certificate, and put nginx in front."
        renewed = "--deploy-hook", "systemctl reload nginx"
        yield _line("certbot", "certonly", "--nginx", "-d", host, *renewed)
        yield _line("install", "-m", "644", folder / "nginx.conf", "/etc/nginx/conf.d/gamed.conf")
        yield "nginx -t && systemctl reload nginx"

    yield "\n# Check the site." + ("" if host else " For a public one, run setup with --host.")
    doctor = "--data", plan.data, "doctor", *([f"https://{host}"] if host else [])
    yield _line("sudo", "-u", "gamed", *plan.installation.gamedctl, *doctor)


def _line(*words: object) -> str:
    return shlex.join(map(str, words))


def _is_anothers(folder: Path) -> bool:
    """As /var/backups and /tmp are, which `install` would take away from everyone else."""
    with suppress(OSError, KeyError):
        if folder.owner() == "gamed" or not any(folder.iterdir()):
            return False
    return os.path.lexists(folder)


def _closed_folders(plan: Plan) -> list[Path]:
    """Those on the way to its files that keep other users out, as /root does."""
    on_the_way = {up for path in plan.read + plan.written for up in path.parents} | {*plan.read}
    return sorted(up for up in on_the_way if up.exists() and not up.stat().st_mode & stat.S_IXOTH)
