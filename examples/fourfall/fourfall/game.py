from pathlib import Path

from pydantic import Field

from fourfall.bot import FourfallBot
from fourfall.logic import FourfallLogic, State
from fourfall.messages import VOCABULARY
from gamed.game import Game, Json, Logic, TeamSizes
from gamed.state import loaded
from gamed.table import Table
from gamed.validation import Model


class Options(Model):
    seconds: int = Field(default=240, ge=2, le=3600, title="Seconds, shared between the two clocks")


class Fourfall(Game):
    name = "fourfall"
    title = "Fourfall"
    blurb = "Drop discs, and be the first team with four in a row."
    vocabulary = VOCABULARY
    client = Path(__file__).parent / "client"
    options = Options
    bot = FourfallBot
    default_bots = 2
    teams = TeamSizes(1, 3)
    tick_seconds = 1

    async def create(self, table: Table, options: Options) -> Logic:
        return FourfallLogic(table, State(options.seconds))

    def restore(self, table: Table, state: Json) -> Logic:
        return FourfallLogic(table, loaded(State, state))
