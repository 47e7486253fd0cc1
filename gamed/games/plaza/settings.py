"""Plaza's table of the settings file, and the options of one room."""

from typing import Annotated, Literal

from pydantic import Field

from gamed.games.plaza.rules.furniture import known_kind
from gamed.validation import ARRANGED, AT_START, HOSTED, Count, Model, checked_by

_Kind = Annotated[str, checked_by(known_kind)]
_Points = Annotated[int, Field(ge=0, le=100, strict=True)]


class PlazaSettings(Model):
    room_side_tiles: Annotated[Count, Field(le=255)] = 64
    room_items: Annotated[Count, Field(le=65_535)] = 4000
    room_players: Annotated[Count, Field(le=1000)] = 100
    standing_bots: Annotated[bool, Field(strict=True, json_schema_extra=AT_START)] = True
    banzai_steal_points: _Points = 0
    banzai_capture_points: _Points = 1
    sprites: dict[_Kind, Annotated[int, Field(ge=0, lt=2**31, strict=True)]] = Field(default={})


WIDEST = PlazaSettings(room_side_tiles=255, room_items=65_535, room_players=1000)


class PlazaOptions(Model):
    room: str = Field(default="stadium", title="Layout", json_schema_extra=HOSTED)
    contest: Literal["banzai", "freeze", "football"] = Field(
        default="banzai", title="Game", json_schema_extra=ARRANGED
    )
    seconds: int = Field(default=120, ge=1, le=3600, title="Timer, in seconds")
