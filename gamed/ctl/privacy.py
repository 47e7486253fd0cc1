"""The commands about a player's data."""

import sys

import click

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
@click.pass_obj
def erase(daemon: Remote, name: str, yes: bool) -> None:
    """Delete a player's account for good, and take their name out of everything."""
    if not yes and sys.stdin.isatty():
        click.confirm(f"Erase {name}, with every rating, message and built room?", abort=True)
    daemon.ask("erase", name=name)
