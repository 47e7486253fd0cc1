"""Endgame, as a plugin."""

from collections.abc import Sequence
from pathlib import Path
from types import MappingProxyType

import click

from gamed.game import Game, Json, Logic, Preset, TeamSizes
from gamed.games.endgame import projection
from gamed.games.endgame.bots.bot import EndgameBot
from gamed.games.endgame.compiling import compile_endgame, warm_up
from gamed.games.endgame.crew import Crew
from gamed.games.endgame.load import Gunslinger
from gamed.games.endgame.logic import EndgameLogic, EndgameState
from gamed.games.endgame.messages import VOCABULARY, Arena
from gamed.games.endgame.rules.terms import DT, PILOTS
from gamed.games.endgame.rules.world import World
from gamed.games.endgame.settings import Briefing, EndgameOptions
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
    rooms_per_batch = 64

    async def create(self, table: Table, options: EndgameOptions) -> Logic:
        await table.host.offload(warm_up)
        world = options.world(table.random.getrandbits(32))
        return EndgameLogic(table, EndgameState(options, Crew()), world)

    def restore(self, table: Table, state: Json) -> Logic:
        warm_up()
        world = World.zeros()
        world.load(state["world"])
        return EndgameLogic(table, loaded(EndgameState, state["room"]), world)

    def step_batch(self, logics: Sequence[EndgameLogic]) -> None:
        EndgameLogic.step_batch(logics)

    def state_json(self, view: Arena) -> Json:
        return projection.state_json(view)

    def load_player(self) -> type[LoadPlayer]:
        return Gunslinger

    def terminal_view(self) -> type[GameView]:
        from gamed.games.endgame.terminal import EndgameView

        return EndgameView

    def commands(self) -> Sequence[click.Command]:
        return [compile_endgame]
