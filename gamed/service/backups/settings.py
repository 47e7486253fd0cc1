"""The `[backups]` table of the settings."""

from pathlib import Path
from typing import Annotated

from pydantic import Field

from gamed.validation import Model

RESERVE_BYTES = 1024**3

_Kept = Annotated[int, Field(ge=0, le=1000, strict=True)]


class BackupSettings(Model):
    """Where scheduled backups go, how often they are made, and which are kept."""

    folder: Path
    every_hours: Annotated[int, Field(ge=1, le=1000, strict=True)] = 6
    keep_hours: _Kept = 24
    keep_days: _Kept = 7
    keep_weeks: _Kept = 4
    keep_months: _Kept = 3
    reserve_bytes: Annotated[int, Field(ge=0, le=2**60, strict=True)] = RESERVE_BYTES
