"""The commands that work on an operator's files, and need no daemon."""

import os
from functools import partial
from pathlib import Path

import click

from gamed import datafolder
from gamed.ctl.remote import Remote
from storage import backup as backups

_FILE = click.Path(dir_okay=False, path_type=Path)


@click.command()
@click.argument("file", type=_FILE)
@click.pass_obj
def backup(daemon: Remote, file: Path) -> None:
    """Copy the database, and the files that were added for games, into a new FILE."""
    if file.exists():
        raise click.ClickException(f"{file} exists already.")
    data = daemon.data
    added = [path for path in data.glob("*/**/*") if path.is_file()]
    files = {str(path.relative_to(data)): path.read_bytes() for path in added if _is_kept(path)}
    backups.write(data / datafolder.DATABASE, files, file)
    click.echo(f"Wrote {file}, with the database and {len(files)} files.")


@click.command()
@click.argument("file", type=_FILE)
@click.pass_obj
def restore(daemon: Remote, file: Path) -> None:
    """Fill a data folder that has no database from a backup."""
    data = daemon.data.resolve()
    if data.exists() and data.stat().st_uid != os.geteuid():
        raise click.ClickException(
            f"Run this as {data.owner()}, or gamed could not open its files."
        )
    click.get_current_context().call_on_close(partial(os.close, datafolder.lock(data)))
    if any((data / f"{datafolder.DATABASE}{part}").exists() for part in ("", "-wal")):
        raise click.ClickException(
            f"{data} has a database. Move {datafolder.DATABASE}* away first."
        )
    for name, content in backups.restore(file, data / datafolder.DATABASE).items():
        if data not in (path := (data / name).resolve()).parent.parents:
            click.echo(f"Left out {name!r}, which is not in a folder of the data folder.", err=True)
            continue
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)
    click.echo(f"Restored {data}.")


@click.group()
def config() -> None:
    """Work with a settings file."""


@config.command()
@click.argument("file", type=_FILE)
def check(file: Path) -> None:
    """Say what is wrong with a settings file, its endpoints or its certificate."""
    from gamed.certificates import read_certificate
    from gamed.game import installed_games
    from gamed.listeners import read_endpoint
    from gamed.settings import load_settings

    settings = load_settings(file, {}, installed_games())
    read_certificate(settings.tls)
    for name, description in settings.endpoints.items():
        if "systemd:" not in description:  # Only the daemon is handed those.
            read_endpoint(None, name, description)
    click.echo(f"{file} is good. Its ports are tried only when gamed starts.")


def _is_kept(path: Path) -> bool:
    """Earlier backups that lie in the data folder would double each new one."""
    with path.open("rb") as file:
        return not file.read(16).startswith(b"SQLite format")
