"""The commands that tell players something, or change their logins and names."""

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


@click.command()
@click.argument("old")
@click.argument("new")
@click.option("--reason", default="", help="A sentence that they are shown.")
@json_option
@click.pass_obj
def rename(daemon: Remote, old: str, new: str, reason: str, as_json: bool) -> None:
    """Give a player another name. They cannot take the old one back."""
    name = daemon.ask("rename", name=old, new=new, reason=reason)
    show_done(f"Renamed to {name}.", as_json, name=name)


COMMANDS = announce, ticket, reset_password, rename
