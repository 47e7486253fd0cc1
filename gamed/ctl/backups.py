"""`gamedctl backup` and `restore`. What each makes is whole or absent, however it is stopped."""

import os
import shutil
from collections.abc import Iterable
from functools import partial
from pathlib import Path

import click

from gamed.ctl.remote import Remote
from gamed.service import datafolder
from gamed.service.datafolder import DATABASE, RESTORING
from storage import backup as backups
from storage.unsaved import UnsavedFile

_FILE = click.Path(dir_okay=False, path_type=Path)


@click.command()
@click.argument("file", type=_FILE)
@click.pass_obj
def backup(daemon: Remote, file: Path) -> None:
    """Copy the database, and the files that were added for games, into a new FILE."""
    if file.exists():
        raise click.ClickException(f"{file} exists already.")
    data = daemon.data
    datafolder.check_whole(data)
    # A folder whose name starts with a dot holds what a game can make again, and may be changing.
    added = [path for path in data.glob("[!.]*/**/*") if _is_kept(path, data)]
    files = {str(path.relative_to(data)): path.read_bytes() for path in added}
    backups.write(data / DATABASE, files, file)
    click.echo(f"Wrote {file}, with the database and {len(files)} files.")
    if (unsaved := UnsavedFile(data / DATABASE)).has_writes():
        raise click.ClickException(
            f"It lacks the writes in {unsaved.path}. Start gamed, and back up again."
        )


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
    if any(
        (data / name).exists()
        for name in (DATABASE, f"{DATABASE}-wal", UnsavedFile(data / DATABASE).path.name)
    ):
        raise click.ClickException(f"{data} has a database. Move {DATABASE}* away first.")
    stage = data / RESTORING
    first_try = not stage.exists()
    try:
        stage.mkdir(exist_ok=True)
        backups.sync(data)
        backups.sync(data.parent)
        names = _unpack(file, stage, data)
    except BaseException:
        if first_try:  # An earlier one may have moved some files in, and the stage says so.
            shutil.rmtree(stage, ignore_errors=True)
        raise
    _move(names, stage, data)
    _move([Path(DATABASE)], stage, data)
    shutil.rmtree(stage)
    click.echo(f"Restored {data}.")


def _is_kept(path: Path, data: Path) -> bool:
    """Earlier backups that lie in the data folder would double each new one."""
    if not path.is_file() or path.is_relative_to(data / RESTORING):
        return False
    with path.open("rb") as file:
        return not file.read(16).startswith(b"SQLite format")


def _unpack(backup: Path, stage: Path, data: Path) -> list[Path]:
    """Writes the database and the files to the stage, and gives the names of the files."""
    names = []
    for given, content in backups.restore(backup, stage / DATABASE).items():
        path = (data / given).resolve()
        if data not in path.parent.parents or path.is_relative_to(stage):
            click.echo(f"Left out {given!r}, which belongs in no folder of {data}.", err=True)
            continue
        names.append(name := path.relative_to(data))
        (stage / name).parent.mkdir(parents=True, exist_ok=True)
        (stage / name).write_bytes(content)
        backups.sync(stage / name)
    return names


def _move(names: Iterable[Path], stage: Path, data: Path) -> None:
    folders: set[Path] = set()
    for name in names:
        (data / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.move(stage / name, data / name)
        backups.sync(data / name)  # It was copied, if its folder is a disk of its own.
        folders.update(name.parents)
    for folder in folders:
        backups.sync(data / folder)
