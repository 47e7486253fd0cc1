"""Writing files so that they outlast a power cut. All of it blocks."""

import os
from contextlib import suppress
from pathlib import Path


def sync(path: Path) -> None:
    """Makes a file's content, or a folder's list of names, outlast a power cut."""
    with suppress(PermissionError):  # A folder may take files from those who cannot list it.
        descriptor = os.open(path, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def replace(path: Path, content: bytes) -> None:
    """A reader finds the old content or the new, whole. One writer at a time may use a folder."""
    path.parent.mkdir(parents=True, exist_ok=True)
    unfinished = path.with_name(".unfinished")
    try:
        unfinished.unlink(missing_ok=True)
        unfinished.touch(0o600)
        unfinished.write_bytes(content)
        sync(unfinished)
        unfinished.replace(path)
    finally:
        unfinished.unlink(missing_ok=True)
