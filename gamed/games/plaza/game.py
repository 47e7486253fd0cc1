"""Plaza, as a plugin."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from random import Random

import click
from zope.interface import implementer

from gamed.game import Bot, Game, Host, IGame, Json, Logic, Standing
from gamed.games.plaza import commands
from gamed.games.plaza.achievements import ACHIEVEMENTS
from gamed.games.plaza.bots.bot import PlazaBot
from gamed.games.plaza.load import Walker
from gamed.games.plaza.logic import STATE, PlazaLogic, counter_name
from gamed.games.plaza.messages import VOCABULARY, Scene
from gamed.games.plaza.roomfile import read_room, room_files
from gamed.games.plaza.rules.world import TICK_SECONDS
from gamed.games.plaza.settings import PlazaOptions, PlazaSettings
from gamed.load import LoadPlayer
from gamed.table import Table
from protocols.refusal import Refusal
from storage import rooms


@implementer(IGame)
class Plaza(Game):
    name = "plaza"
    title = "Plaza"
    blurb = "Kick a ball about, or play Tag on ice, on wheels and in the meadow."
    vocabulary = VOCABULARY
    client = Path(__file__).parent / "static"
    settings = PlazaSettings
    options = PlazaOptions
    default_bots = 4
    achievements = tuple(ACHIEVEMENTS.values())
    tick_seconds = TICK_SECONDS

    def standing_rooms(self, host: Host) -> Mapping[str, Standing]:
        settings: PlazaSettings = host.settings
        files = {name: read_room(path, settings)[0] for name, path in room_files(host.data).items()}
        return {
            name: Standing(PlazaOptions(room=name), file.bots if settings.standing_bots else 0)
            for name, file in files.items()
        }

    async def options_schema(self, host: Host) -> Json:
        schema = await super().options_schema(host)
        schema["properties"]["room"]["enum"] = list(room_files(host.data))
        return schema

    async def create(self, table: Table, options: PlazaOptions) -> Logic:
        files = room_files(table.host.data)
        if (path := files.get(options.room.lower())) is None:
            raise Refusal("bad_value", f"No room is {options.room!r:.40}; try {', '.join(files)}.")
        _, state = read_room(path, table.host.settings)
        state.countdown.seconds = options.seconds
        # Nobody else could start a room that an operator has left to bots.
        state.countdown.running = table.charter.unattended
        if table.charter.standing:
            counters = await table.host.database.run(rooms.counters, table.charter.id)
            for item in state.world.items.values():
                item.state = counters.get(counter_name(item), item.state)
        return PlazaLogic(table, state)

    def restore(self, table: Table, version: int, state: Json) -> Logic:
        if version != self.state_version:
            raise ValueError(f"a Plaza room of format {version} cannot be read")
        return PlazaLogic(table, STATE.validate_python(state))

    def bot(self, seat: int, random: Random) -> Bot:
        return PlazaBot(seat, random)

    def state_json(self, view: Scene) -> Json:
        state = super().state_json(view)
        for item in state["items"]:
            item["kind"] = view.kinds[item["kind"]].name
        return state

    def load_player(self) -> type[LoadPlayer]:
        return Walker

    def commands(self) -> Sequence[click.Command]:
        return [commands.room]
