"""The kinds of flag that several commands take."""

import re

import click

_UNITS = {"s": 1, "m": 60, "h": 3600, "d": 86_400}


def seconds_in(context: click.Context, option: click.Parameter, text: str | None) -> int | None:
    if text is None:
        return None
    if not (found := re.fullmatch(r"([1-9][0-9]{0,5})([smhd])", text.strip().lower())):
        raise click.BadParameter("give a number and s, m, h or d, such as 12h")
    return int(found[1]) * _UNITS[found[2]]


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
