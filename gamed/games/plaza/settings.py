"""Plaza's table of the settings file, and the options of one room."""

from typing import Annotated

from pydantic import Field

from gamed.validation import AT_START, Count, Model


class PlazaSettings(Model):
    room_side_tiles: Annotated[Count, Field(le=255)] = 64
    room_items: Annotated[Count, Field(le=65_535)] = 4000
    room_players: Annotated[Count, Field(le=1000)] = 100
    standing_bots: Annotated[bool, Field(strict=True, json_schema_extra=AT_START)] = True


class PlazaOptions(Model):
    room: str = Field(default="stadium", title="Layout")
    seconds: int = Field(default=120, ge=1, le=3600, title="Timer, in seconds")
