"""Fencing, as a plugin."""

from collections.abc import Sequence
from pathlib import Path

import click

from gamed.game import Game, Host, Json, Logic, TeamSizes
from gamed.games.fencing import commands
from gamed.games.fencing.bot import TICK_SECONDS, FencingBot
from gamed.games.fencing.library import Library
from gamed.games.fencing.load import Typist
from gamed.games.fencing.logic import FencingLogic
from gamed.games.fencing.messages import VOCABULARY, Board
from gamed.games.fencing.picking import Picker
from gamed.games.fencing.rules.lineup import Lineup
from gamed.games.fencing.settings import TEAM_PLAYERS, FencingOptions, FencingSettings
from gamed.games.fencing.state import FencingState
from gamed.load import LoadPlayer
from gamed.state import loaded
from gamed.table import Table
from gamed.terminal.view import GameView

PUZZLES_IN_FORM = 200


class Fencing(Game):
    name = "fencing"
    title = "Fencing"
    blurb = "Race across one crossword from opposite corners, and fence your rivals in."
    vocabulary = VOCABULARY
    client = Path(__file__).parent / "static"
    settings = FencingSettings
    options = FencingOptions
    bot = FencingBot
    default_bots = 2
    teams = TeamSizes(1, TEAM_PLAYERS)
    stepwise = True
    tick_seconds = TICK_SECONDS  # For the bots alone: a move is handled as it arrives.
    rooms_per_batch = 32

    async def options_schema(self, host: Host) -> Json:
        schema = await super().options_schema(host)
        cards = await host.offload(Library(host.data).cards)
        schema["properties"]["puzzle"]["oneOf"] = [
            {"const": "", "title": "One that is new to you"},
            *(
                {"const": c.id, "title": f"{c.title or 'Untitled'} ({c.width} x {c.height})"}
                for c in cards[:PUZZLES_IN_FORM]
            ),
        ]
        return schema

    async def create(self, table: Table, options: FencingOptions) -> Logic:
        if (charter := table.charter).sides:
            options = options.model_copy(update={"teams": 2, "team_players": TEAM_PLAYERS})
        picker = Picker(Library(table.host.data), options)
        state = FencingState(options, Lineup(options.teams, options.team_players))
        if options.puzzle:
            state.chosen = await table.host.offload(picker.named, options.puzzle)
        else:  # It is picked once the players are known. This refuses options that none can suit.
            await table.host.offload(picker.fresh, [], 0, 0)
        has_rivals = charter.bots >= options.teams and not (options.wait or charter.key)
        state.starting = has_rivals or bool(charter.sides)
        return FencingLogic(table, state)

    def restore(self, table: Table, state: Json) -> Logic:
        return FencingLogic(table, loaded(FencingState, state))

    def state_json(self, view: Board) -> Json:
        return {**super().state_json(view), "claimed": len(view.claims)}

    def load_player(self) -> type[LoadPlayer]:
        return Typist

    def terminal_view(self) -> type[GameView]:
        from gamed.games.fencing.terminal.view import FencingView

        return FencingView

    def commands(self) -> Sequence[click.Command]:
        return [commands.puzzle]
