"""What the lobby shows, and which parts make up the game."""

from pathlib import Path

from gamed.game import Game, Json, Logic, TeamSizes
from gamed.state import loaded
from gamed.table import Table

from .bot import LivegameBot
from .logic import LivegameLogic, State
from .messages import VOCABULARY, Steer
from .rules import TICKS_PER_SECOND, Options


class LivegameGame(Game):
    name = "livegame"
    title = "Livegame"
    blurb = "Run for the coins, and have the most when the time is up."
    vocabulary = VOCABULARY
    client = Path(__file__).parent / "client"
    options = Options
    bot = LivegameBot
    default_bots = 2  # "Play bots" fills this many seats, and yours is one of them.
    teams = TeamSizes(1, 1)
    input = Steer
    tick_seconds = 1 / TICKS_PER_SECOND

    async def create(self, table: Table, options: Options) -> Logic:
        return LivegameLogic(table, State(options))

    def restore(self, table: Table, state: Json) -> Logic:
        return LivegameLogic(table, loaded(State, state))
