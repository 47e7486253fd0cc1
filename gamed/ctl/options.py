"""The kinds of flag that several commands take."""

import re
from typing import TYPE_CHECKING

import click

if TYPE_CHECKING:
    from gamed.game import IGame

_UNITS = {"s": 1, "m": 60, "h": 3600, "d": 86_400, "w": 604_800}
_SPAN = "([1-9][0-9]{0,5})([smhdw])"


def seconds_in(context: click.Context, option: click.Parameter, text: str | None) -> int | None:
    if text is None:
        return None
    if not re.fullmatch(f"({_SPAN})+", text := text.strip().lower()):
        raise click.BadParameter("give a number and s, m, h, d or w, such as 10m or 1h30m")
    return sum(int(number) * _UNITS[unit] for number, unit in re.findall(_SPAN, text))


def game_named(name: str) -> "IGame":
    from gamed.drop_ins import installed_games

    if name not in (games := installed_games()):
        raise click.BadParameter(f"choose from {', '.join(games)}", param_hint="GAME")
    return games[name]


def _options(context: click.Context, option: click.Parameter, given: list[str]) -> dict[str, str]:
    options = {}
    for setting in given:
        key, equals, options[key] = setting.partition("=")
        if not equals:
            raise click.BadParameter(f"{setting!r} is not KEY=VALUE", param_hint="--set")
    return options


set_option = click.option(
    "--set", "options", multiple=True, callback=_options, metavar="KEY=VALUE", help="A room option."
)
