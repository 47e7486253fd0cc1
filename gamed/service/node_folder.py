"""Makes a data folder that of a cluster's node."""

import os
from pathlib import Path

from twisted.logger import Logger

from gamed.service.datafolder import DATABASE, NODE
from protocols.refusal import Refusal
from storage.backup import had_players, has_players
from storage.connection import Engine, Unavailable
from storage.disk import replace, sync

_log = Logger()


def claim(folder: Path, config: Path, engine: Engine) -> None:
    """
    Refuses to start an empty site beside the players of a single daemon. Otherwise it notes the
    settings' path, by which gamedctl finds the database. It blocks, and follows the migration.
    """
    old, config = folder / DATABASE, config.absolute()
    try:
        if had_players(old):
            if not has_players(engine):
                raise Refusal(
                    "bad_folder",
                    f"{old} has players, and {engine} has none. To bring them along, run"
                    f" `gamedctl --data {folder} backup FILE` and then the same with"
                    f" `restore --config {config} FILE`; or else move {DATABASE}* away",
                )
            _log.warn("A node does not read {path}, so you can move it away", path=str(old))
        replace(folder / NODE, os.fsencode(config))
        sync(folder)
    except Unavailable as error:
        raise Refusal("storage", str(error)) from None
    except OSError as error:
        raise Refusal("bad_folder", f"cannot keep data in {folder}: {error.strerror}") from None
