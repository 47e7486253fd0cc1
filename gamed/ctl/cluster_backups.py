"""`gamedctl restore`, when the database is a cluster's."""

import shutil
from collections.abc import Iterator
from pathlib import Path

from gamed.cluster.folder import Folder, Unshareable, check_content, check_name
from gamed.drop_ins import installed_games
from gamed.service.datafolder import DATABASE
from storage import backup as backups
from storage import files as shared_files
from storage import postgres_backup
from storage.backup import Files
from storage.disk import replace
from storage.engines.postgres import Postgres
from storage.files import GONE, File

STAGE = ".restoring"  # Where an older backup is brought up to date.


def restore(backup: Path, files: Files, url: str, data: Path) -> Postgres:
    """The files that cannot be shared go to the data folder, and the rest to the database."""
    engine, stage = Postgres(url), data / STAGE
    shutil.rmtree(stage, ignore_errors=True)
    stage.mkdir(mode=0o700)
    try:
        backups.restore(backup, stage / DATABASE)
        with postgres_backup.restoring(stage / DATABASE, engine) as db:
            waiting = _shared(files, Folder(data, installed_games()))
            while batch := shared_files.batch(waiting):
                refused = shared_files.put(db, [(file, GONE) for file in batch])
                for file in batch:
                    if file.path in refused:
                        replace(data / file.path, file.content)
    finally:
        shutil.rmtree(stage)
    return engine


def _shared(files: Files, folder: Folder) -> Iterator[File]:
    """It writes the others to the folder on its way."""
    for path, content in files:
        if folder.shares(path) and _is_shareable(path, content):
            yield File.of(path, content)
        else:
            replace(folder.root / path, content)


def _is_shareable(path: str, content: bytes) -> bool:
    try:
        check_name(path)
        check_content(path, content)
    except Unshareable:
        return False
    return True
