"""The commands that act on players."""

import click

from gamed.ctl.output import json_option, show_done
from gamed.ctl.remote import Remote


@click.command()
@click.argument("text", nargs=-1, required=True)
@json_option
@click.pass_obj
def announce(daemon: Remote, text: tuple[str, ...], as_json: bool) -> None:
    """Show a line to everyone who is connected."""
    told = daemon.ask("announce", text=" ".join(text))
    show_done(f"Players told: {told}.", as_json, told=told)


@click.command()
@click.argument("name")
@json_option
@click.pass_obj
def ticket(daemon: Remote, name: str, as_json: bool) -> None:
    """Print a one-use login ticket. If nobody is called NAME, a new player is."""
    ticket = daemon.ask("ticket", name=name)
    show_done(ticket, as_json, ticket=ticket)


@click.command("reset-password")
@click.argument("name")
@json_option
@click.pass_obj
def reset_password(daemon: Remote, name: str, as_json: bool) -> None:
    """Log a player out everywhere, and print a new password for them."""
    password = daemon.ask("reset_password", name=name)
    show_done(password, as_json, password=password)
