"""What the lobby shows, and which parts make up the game."""

from pathlib import Path

from gamed.game import Game, Json, Logic, TeamSizes
from gamed.state import loaded
from gamed.table import Table

from .bot import TurngameBot
from .logic import State, TurngameLogic
from .messages import VOCABULARY
from .rules import Options


class TurngameGame(Game):
    name = "turngame"
    title = "Turngame"
    blurb = "Take turns, and be the first with three in a row."
    vocabulary = VOCABULARY
    client = Path(__file__).parent / "client"
    options = Options
    bot = TurngameBot
    default_bots = 2  # "Play bots" fills this many seats, and yours is one of them.
    teams = TeamSizes(1, 1)
    tick_seconds = 1

    async def create(self, table: Table, options: Options) -> Logic:
        return TurngameLogic(table, State(options))

    def restore(self, table: Table, state: Json) -> Logic:
        return TurngameLogic(table, loaded(State, state))
