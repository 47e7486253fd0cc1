"""`gamedctl room`."""

from collections import Counter
from pathlib import Path

import click

from gamed.ctl.output import json_option, show_fields
from gamed.games.plaza.roomfile import read_room
from gamed.games.plaza.settings import PlazaSettings


@click.group()
def room() -> None:
    """Plaza's room files."""


@room.command()
@click.argument("file", type=click.Path(path_type=Path))
@json_option
def check(file: Path, as_json: bool) -> None:
    """Say what a room file holds, or why it is refused. Needs no daemon."""
    state = read_room(file, PlazaSettings())
    world = state.world
    summary = {
        "name": state.name,
        "width": len(world.plan[0]),
        "height": len(world.plan),
        "door": list(world.door),
        "items": Counter(item.kind for item in world.items.values()),
    }
    show_fields(summary, as_json)
