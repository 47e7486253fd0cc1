"""`gamedctl backup` and `restore`. What each makes is whole or absent, however it is stopped."""

import os
import shutil
import time
from collections.abc import Iterable
from functools import partial
from pathlib import Path

import click

from gamed.ctl.remote import Remote
from gamed.service import datafolder
from gamed.service.backups.writing import write_backup
from gamed.service.cluster_settings import ClusterSettings, check_cluster_extra
from gamed.service.datafolder import DATABASE, NODE, RESTORING
from gamed.validation import read_toml, validate
from storage import backup as backups
from storage.backup import Files
from storage.disk import sync
from storage.unsaved import UnsavedFile

_FILE = click.Path(dir_okay=False, path_type=Path)


_config_option = click.option(
    "--config",
    type=_FILE,
    help="Settings whose [cluster] names the database. [default: those of the folder's node]",
)


@click.command()
@click.argument("file", type=_FILE)
@_config_option
@click.pass_obj
def backup(daemon: Remote, file: Path, config: Path | None) -> None:
    """Copy the database, and the files that were added for games, into a new FILE."""
    if file.exists():
        raise click.ClickException(f"{file} exists already.")
    data, begun = daemon.data, time.time()
    count = write_backup(data, _cluster_database(data, config), file)
    click.echo(f"Wrote {file}, with the database and {count} files.")
    if (unsaved := UnsavedFile(data / DATABASE)).has_writes():
        raise click.ClickException(
            f"The backup lacks the writes in {unsaved.path}. Start gamed, and back up again."
        )
    datafolder.note_backup(data, begun)


@click.command()
@click.argument("file", type=_FILE)
@_config_option
@click.pass_obj
def restore(daemon: Remote, file: Path, config: Path | None) -> None:
    """Fill a data folder that has no database, or a cluster's empty one, from a backup."""
    data = daemon.data.resolve()
    if data.exists() and data.stat().st_uid != os.geteuid():
        raise click.ClickException(
            f"Run this as {data.owner()}, or gamed could not open its files."
        )
    url = _cluster_database(data, config)
    click.get_current_context().call_on_close(partial(os.close, datafolder.lock(data)))
    if url:
        from gamed.ctl import cluster_backups

        click.echo(f"Restored {cluster_backups.restore(file, _files_for(data, file), url, data)}.")
    else:
        _restore_folder(file, data)
        click.echo(f"Restored {data}.")


def _cluster_database(data: Path, config: Path | None) -> str | None:
    """Its address. Only that table is read, since the rest may need flags or a running daemon."""
    if not (config := config or datafolder.settings_of_node(data)):
        return None
    if (table := read_toml(config).get("cluster")) is None:
        return None
    named = {"node": "any"} | table if isinstance(table, dict) else table
    settings = validate(ClusterSettings, named, config, "cluster")
    check_cluster_extra()
    return settings.database.get_secret_value()


def _restore_folder(file: Path, data: Path) -> None:
    if any(
        (data / name).exists()
        for name in (DATABASE, f"{DATABASE}-wal", UnsavedFile(data / DATABASE).path.name)
    ):
        raise click.ClickException(f"{data} has a database. Move {DATABASE}* away first.")
    stage = data / RESTORING
    first_try = not stage.exists()
    try:
        stage.mkdir(exist_ok=True)
        sync(data)
        sync(data.parent)
        names = _unpack(file, stage, data)
    except BaseException:
        if first_try:  # An earlier one may have moved some files in, and the stage says so.
            shutil.rmtree(stage, ignore_errors=True)
        raise
    (data / NODE).unlink(missing_ok=True)
    _move(names, stage, data)
    _move([Path(DATABASE)], stage, data)
    shutil.rmtree(stage)


def _files_for(data: Path, backup: Path) -> Files:
    for given, content in backups.files_in(backup):
        path = (data / given).resolve()
        if data not in path.parent.parents or path.is_relative_to(data / RESTORING):
            click.echo(f"Left out {given!r}, which belongs in no folder of {data}.", err=True)
        else:
            yield str(path.relative_to(data)), content


def _unpack(backup: Path, stage: Path, data: Path) -> list[Path]:
    """Writes the database and the files to the stage, and gives the names of the files."""
    backups.restore(backup, stage / DATABASE)
    names = []
    for name, content in _files_for(data, backup):
        names.append(Path(name))
        (stage / name).parent.mkdir(parents=True, exist_ok=True)
        (stage / name).write_bytes(content)
        sync(stage / name)
    return names


def _move(names: Iterable[Path], stage: Path, data: Path) -> None:
    folders: set[Path] = set()
    for name in names:
        (data / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.move(stage / name, data / name)
        sync(data / name)  # It was copied, if its folder is a disk of its own.
        folders.update(name.parents)
    for folder in folders:
        sync(data / folder)
