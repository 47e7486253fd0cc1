"""Plaza, as a plugin."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

import click

from gamed.game import Dialect, EventRules, Game, Host, Json, Logic, Preset, Standing, TeamSizes
from gamed.games.plaza import commands
from gamed.games.plaza.achievements import ACHIEVEMENTS
from gamed.games.plaza.bots.bot import PlazaBot
from gamed.games.plaza.habbo.translator import Translator
from gamed.games.plaza.load import Walker
from gamed.games.plaza.logic import PlazaLogic
from gamed.games.plaza.messages import VOCABULARY, Notice, Scene
from gamed.games.plaza.news import counter_name
from gamed.games.plaza.roomfile import file_bytes, furnish, layouts, read_room, room_files
from gamed.games.plaza.rules.geometry import TICK_SECONDS
from gamed.games.plaza.rules.plaza import PlazaState
from gamed.games.plaza.settings import WIDEST, PlazaOptions, PlazaSettings
from gamed.load import LoadPlayer
from gamed.state import loaded
from gamed.table import Table
from gamed.terminal.view import GameView
from protocols.refusal import Refusal

LEAD_IN_TICKS = 10
ARENAS = {"banzai": "banzai", "freeze": "freeze", "football": "cup"}  # The layout of each contest.


class Plaza(Game):
    name = "plaza"
    name_fields = ()
    sentences = (Notice,)
    title = "Plaza"
    blurb = "Football, Tag, Battle Banzai and Freeze, in tile rooms that you can build yourself."
    vocabulary = VOCABULARY
    client = Path(__file__).parent / "static"
    settings = PlazaSettings
    options = PlazaOptions
    bot = PlazaBot
    default_bots = 4
    teams = TeamSizes(1, 4)
    modes = (Preset("Football Cup", {"contest": "football"}),)
    achievements = tuple(ACHIEVEMENTS.values())
    buildable = True
    dialects = (Dialect("habbo", "Habbo", Translator),)
    tick_seconds = TICK_SECONDS
    rooms_per_batch = 4

    def standing_rooms(self, host: Host) -> Mapping[str, Standing]:
        settings: PlazaSettings = host.settings
        bots = {
            name: read_room(path, settings).bots for name, path in room_files(host.data).items()
        }
        return {
            name: Standing(PlazaOptions(room=name), count if settings.standing_bots else 0)
            for name, count in bots.items()
        }

    async def options_schema(self, host: Host) -> Json:
        schema = await super().options_schema(host)
        schema["properties"]["room"]["enum"] = list(layouts(host.data))
        return schema

    async def check_event(self, host: Host, rules: EventRules) -> None:
        if rules.options.room != PlazaOptions().room:
            raise Refusal(
                "bad_value", "plaza options: room: in a tournament, the contest chooses the room"
            )
        if 2 * rules.size > (most := host.settings.room_players):
            raise Refusal(
                "bad_value", f"A room seats {most}, which is too few for two teams of {rules.size}."
            )

    async def create(self, table: Table, options: PlazaOptions) -> Logic:
        charter, files = table.charter, layouts(table.host.data)
        layout = ARENAS[options.contest] if charter.sides else options.room
        if (path := files.get(layout.lower())) is None:
            raise Refusal("bad_value", f"There is no room {layout!r:.40}; try {', '.join(files)}.")
        state = await table.host.offload(read_room, path, table.host.settings)
        if "seconds" in options.model_fields_set:
            state.countdown.seconds = options.seconds
        # Nobody else could start these.
        state.countdown.running = charter.unattended or bool(charter.sides)
        if charter.sides:
            state.countdown.lead_in_ticks, state.teams.fixed = LEAD_IN_TICKS, True
        if charter.built:
            state.bots, state.rights = 0, []
        if charter.standing:
            counters = await table.counters()
            for item in state.world.items.values():
                item.state = counters.get(counter_name(item), item.state)
        return PlazaLogic(table, state)

    def restore(self, table: Table, state: Json) -> Logic:
        """A standing room takes up its file's theme, which changes nothing in play."""
        room, host = loaded(PlazaState, state), table.host
        if path := room_files(host.data).get(table.charter.standing):
            room.theme = read_room(path, host.settings).theme
        return PlazaLogic(table, room)

    async def rebuild(self, table: Table, blueprint: Json) -> Logic:
        """A room that was built under higher limits still opens."""
        source = f"room {table.charter.id}"
        return PlazaLogic(table, await table.host.offload(furnish, blueprint, source, WIDEST))

    def upload_bytes(self, settings: PlazaSettings) -> int:
        return file_bytes(settings)

    def state_json(self, view: Scene) -> Json:
        """There may be thousands of items, and pydantic is slow over each."""
        items = [{**vars(item), "kind": view.kinds[item.kind].name} for item in view.items]
        return super().state_json(replace(view, items=[])) | {"items": items}

    def load_player(self) -> type[LoadPlayer]:
        return Walker

    def terminal_view(self) -> type[GameView]:
        from gamed.games.plaza.terminal.view import PlazaView

        return PlazaView

    def commands(self) -> Sequence[click.Command]:
        return [commands.room]
