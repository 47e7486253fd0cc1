from pathlib import Path

from pydantic import Field

from gamed.game import Game, Json, Logic, TeamSizes
from gamed.state import loaded
from gamed.table import Table
from gamed.validation import Model

from .bot import MasqueBot
from .logic import MasqueLogic, State
from .messages import VOCABULARY, Walk
from .rules import TEAMS, TICKS_PER_SECOND, new_ball


class Options(Model):
    seconds: int = Field(default=120, ge=2, le=900, title="Seconds until the ball ends")


class Masque(Game):
    name = "masque"
    title = "Masque"
    blurb = "Steal jewels at a masked ball, and unmask the other thieves in the crowd."
    vocabulary = VOCABULARY
    client = Path(__file__).parent / "client"
    options = Options
    bot = MasqueBot
    default_bots = 4
    teams = TeamSizes(1, 1, least_sides=2, most_sides=len(TEAMS))
    input = Walk
    tick_seconds = 1 / TICKS_PER_SECOND

    async def create(self, table: Table, options: Options) -> Logic:
        return MasqueLogic(table, State(options.seconds, new_ball(table.random)))

    def restore(self, table: Table, state: Json) -> Logic:
        return MasqueLogic(table, loaded(State, state))
