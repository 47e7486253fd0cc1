"""Fencing, as a plugin."""

from collections.abc import Sequence
from itertools import islice
from pathlib import Path

import click
from twisted.application.service import IService

from gamed.game import EventRules, Game, Host, Json, Logic, Preset, TeamSizes
from gamed.games.fencing import commands, daily, dealing
from gamed.games.fencing.bot import TICK_SECONDS, FencingBot
from gamed.games.fencing.generator.keeper import Keeper
from gamed.games.fencing.generator.terms import SIZES
from gamed.games.fencing.library import Card, Library
from gamed.games.fencing.load import Typist
from gamed.games.fencing.logic import FencingLogic
from gamed.games.fencing.messages import VOCABULARY, Board
from gamed.games.fencing.picking import SECRET_SEAL, Picker
from gamed.games.fencing.rules.lineup import Lineup
from gamed.games.fencing.rules.terms import Mode, Win
from gamed.games.fencing.settings import TEAM_PLAYERS, FencingOptions, FencingSettings
from gamed.games.fencing.state import FencingState
from gamed.load import LoadPlayer
from gamed.state import loaded
from gamed.table import Charter, Table
from gamed.terminal.view import GameView
from gamed.text import folded
from protocols.refusal import Refusal

PUZZLES_IN_FORM, PUZZLES_FOUND = 200, 50
_UNHURRIED = {"seconds": 86_400, "win": Win.SQUARES}


class Fencing(Game):
    name = "fencing"
    name_fields = ("name",)
    title = "Fencing"
    blurb = "Race across one crossword from opposite corners, and fence your rivals in."
    vocabulary = VOCABULARY
    client = Path(__file__).parent / "static"
    settings = FencingSettings
    options = FencingOptions
    bot = FencingBot
    default_bots = 2
    teams = TeamSizes(1, TEAM_PLAYERS)
    secret_deals = True
    presets = (Preset("Daily", {"mode": Mode.DAILY}), Preset("Together", {"mode": Mode.TOGETHER}))
    stepwise = True
    tick_seconds = TICK_SECONDS  # For the bots alone: a move is handled as it arrives.
    rooms_per_batch = 32

    async def options_schema(self, host: Host) -> Json:
        schema = await super().options_schema(host)
        cards = await host.offload(Library(host.data).cards)
        schema["properties"]["puzzle"]["oneOf"] = [
            {"const": "", "title": "A fresh one"},
            *map(_choice, cards[:PUZZLES_IN_FORM]),
        ]
        schema["properties"]["size"]["oneOf"] = [
            {"const": 0, "title": "To suit the players"},
            *({"const": size, "title": f"{size} x {size}"} for size in SIZES),
        ]
        return schema

    async def choices(self, host: Host, option: str, query: str) -> list[Json]:
        return await host.offload(_search, Library(host.data), query) if option == "puzzle" else []

    def service(self, host: Host) -> IService:
        return Keeper(host.data)

    async def check_unsealed(self, host: Host, seal: str) -> None:
        if seal.startswith(daily.SEAL):
            daily.check_over(seal, host.wall())
        elif not await host.offload(Library(host.data).is_public, seal.removeprefix(SECRET_SEAL)):
            raise Refusal("sealed", "This replay waits until its puzzle is released.")

    async def check_event(self, host: Host, rules: EventRules) -> None:
        await host.offload(dealing.check, host.data, rules)

    async def deal(self, host: Host, rules: EventRules, id: str, number: int) -> Json:
        return await dealing.deal(host, rules, id, number)

    async def create(self, table: Table, options: FencingOptions) -> Logic:
        charter, options = table.charter, _in_force(options, table.charter)
        picker = Picker(table.host.data, options)
        state = FencingState(options, Lineup(options.team_count, options.team_players))
        if charter.fixture:
            state.chosen, state.lineup.fixed = dealing.dealt(table.deal), True
        elif options.puzzle:
            operators = charter.owner is None and not charter.sides
            state.chosen = await table.host.offload(picker.named, options.puzzle, operators)
        else:  # It is picked once the players are known. This refuses options that none can suit.
            await table.host.offload(picker.from_library, [], 0, 0)
        has_rivals = charter.bots >= options.teams and not (options.wait or charter.key)
        state.starting = options.mode is Mode.VERSUS and (has_rivals or bool(charter.sides))
        return _logic(table, state)

    def restore(self, table: Table, state: Json) -> Logic:
        return _logic(table, loaded(FencingState, state))

    def state_json(self, view: Board) -> Json:
        return {**super().state_json(view), "claimed": len(view.claims)}

    def load_player(self) -> type[LoadPlayer]:
        return Typist

    def terminal_view(self) -> type[GameView]:
        from gamed.games.fencing.terminal.view import FencingView

        return FencingView

    def commands(self) -> Sequence[click.Command]:
        return [commands.puzzle]


def _in_force(options: FencingOptions, charter: Charter) -> FencingOptions:
    """The options, less those that this kind of room does not leave to its opener."""
    if charter.sides:
        fixed = {"mode": Mode.VERSUS, "teams": 2, "team_players": TEAM_PLAYERS}
        return options.model_copy(update=fixed)
    if options.mode is Mode.TOGETHER:
        return options.model_copy(update=_UNHURRIED | {"cooldown_seconds": 0})
    if options.mode is Mode.DAILY:
        if charter.owner is None:
            raise Refusal("bad_value", "A room for the daily puzzle is opened by its solver.")
        return FencingOptions.model_validate(_UNHURRIED | {"mode": Mode.DAILY})
    return options


def _logic(table: Table, state: FencingState) -> Logic:
    return (daily.DailyLogic if state.options.mode is Mode.DAILY else FencingLogic)(table, state)


def _search(library: Library, query: str) -> list[Json]:
    words = folded(query).split()
    texts = ((card, folded(f"{_choice(card)['title']} {card.author}")) for card in library.cards())
    found = (card for card, text in texts if all(word in text for word in words))
    return [*map(_choice, islice(found, PUZZLES_FOUND))]


def _choice(card: Card) -> Json:
    return {"const": card.id, "title": f"{card.title or 'Untitled'} ({card.width} x {card.height})"}
