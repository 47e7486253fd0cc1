"""Endgame, as a plugin."""

from pathlib import Path
from types import MappingProxyType
from typing import Any

from gamed.game import Game, Json, Logic, Preset, TeamSizes
from gamed.games.endgame import projection
from gamed.games.endgame.bots.bot import EndgameBot
from gamed.games.endgame.crew import Crew
from gamed.games.endgame.load import Gunslinger
from gamed.games.endgame.logic import EndgameLogic, EndgameState
from gamed.games.endgame.messages import VOCABULARY, Arena, Steer
from gamed.games.endgame.rules import stored
from gamed.games.endgame.rules.terms import DT, PILOTS
from gamed.games.endgame.settings import Briefing, EndgameOptions
from gamed.games.endgame.upgrade import world_from_version_1
from gamed.load import LoadPlayer
from gamed.state import loaded
from gamed.table import Table
from gamed.terminal.view import GameView


class Endgame(Game):
    name = "endgame"
    name_fields = ("name",)
    title = "Endgame"
    blurb = "Two against two in zero gravity. Leap between asteroids, and mind the recoil."
    vocabulary = VOCABULARY
    client = Path(__file__).parent / "static"
    needs = ("WebGL",)
    options = EndgameOptions
    bot = EndgameBot
    default_bots = len(PILOTS)
    bots_options = MappingProxyType({"briefing": Briefing.HELP})
    presets = (Preset("First flight", {"briefing": Briefing.FLIGHT}),)
    teams = TeamSizes(2, 2)
    tick_seconds = DT
    rooms_per_batch = 25
    input = Steer
    state_version = 2

    async def create(self, table: Table, options: EndgameOptions) -> Logic:
        world = options.world(table.random.getrandbits(32))
        return EndgameLogic(table, EndgameState(options, Crew()), world)

    def restore(self, table: Table, state: Json) -> Logic:
        world, helms = stored.load(state["world"]), state.get("helms", ())
        return EndgameLogic(table, loaded(EndgameState, state["room"]), world, helms)

    def upgrade(self, version: int, state: Json, steps: list[Any]) -> tuple[Json, list[Any]]:
        if version != 1:
            return super().upgrade(version, state, steps)
        return state | {"world": world_from_version_1(state["world"])}, steps

    def state_json(self, view: Arena) -> Json:
        return projection.state_json(view)

    def load_player(self) -> type[LoadPlayer]:
        return Gunslinger

    def terminal_view(self) -> type[GameView]:
        from gamed.games.endgame.terminal import EndgameView

        return EndgameView
