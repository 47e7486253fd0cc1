"""Prints gamedctl's results, for people or as JSON."""

import json
from collections.abc import Mapping, Sequence

import click
from rich.console import Console
from rich.table import Table

from gamed.times import utc_minute

_UNBOUNDED = 100_000

json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")


def show_rows(rows: Sequence[Mapping[str, object]], as_json: bool, if_none: str) -> None:
    if as_json:
        click.echo(json.dumps(rows))
    elif not rows:
        click.echo(if_none)
    else:
        _print(rows_table(rows))


def show_fields(fields: Mapping[str, object], as_json: bool) -> None:
    if as_json:
        click.echo(json.dumps(fields))
    else:
        _print(fields_table(fields))


def show_done(sentence: str, as_json: bool, **facts: object) -> None:
    """What an action has done."""
    click.echo(json.dumps(facts) if as_json else sentence)


def utc(at: float | None) -> str | None:
    return None if at is None else utc_minute(at)


def rows_table(rows: Sequence[Mapping[str, object]]) -> Table:
    table = Table(*(rows[0] if rows else ()), box=None, pad_edge=False)
    for row in rows:
        table.add_row(*map(_cell, row.values()))
    return table


def fields_table(fields: Mapping[str, object]) -> Table:
    table = Table.grid(padding=(0, 2))
    for name, value in fields.items():
        table.add_row(name, _cell(value))
    return table


def console() -> Console:
    """Players' names are text, not rich's markup or emoji codes."""
    return Console(markup=False, emoji=False, highlight=False)


def _cell(value: object) -> str:
    match value:
        case None:
            return "-"
        case bool():
            return "yes" if value else "no"
        case list():
            return ", ".join(map(_cell, value))
        case dict():
            return "\n".join(f"{name}: {_cell(item)}" for name, item in value.items())
    return str(value)


def _print(table: Table) -> None:
    """Nothing is cut or folded to fit the screen, so that names can be copied and rows grepped."""
    screen = console()
    screen.size = _UNBOUNDED, _UNBOUNDED
    with screen.capture() as capture:
        screen.print(table)
    for line in capture.get().splitlines():
        click.echo(line.rstrip())  # Unlike rich, it copes with an ASCII locale.
