"""The commands about a player's data."""

import sys

import click

from gamed.ctl.output import json_option, show_done
from gamed.ctl.remote import Remote


@click.command()
@click.argument("name")
@click.option("--json", is_flag=True, expose_value=False, help="It prints JSON in any case.")
@click.pass_obj
def export(daemon: Remote, name: str) -> None:
    """Print all that is stored of a player, as JSON."""
    click.echo(daemon.ask("export", name=name).encode(), nl=False)


@click.command()
@click.argument("name")
@click.option("--yes", is_flag=True, help="Do not ask first.")
@json_option
@click.pass_obj
def erase(daemon: Remote, name: str, yes: bool, as_json: bool) -> None:
    """Delete a player's account for good, and take their name out of everything."""
    if not yes and sys.stdin.isatty():
        found = daemon.ask("history", name=name)["name"]
        question = f"Erase {found}, with every rating, message and built room?"
        click.confirm(question, abort=True, err=True)
    daemon.ask("erase", name=name)
    show_done(f"Erased {name}.", as_json, name=name)
