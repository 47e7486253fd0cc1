"""The command that renames a player."""

import click

from gamed.ctl.output import json_option, show_done
from gamed.ctl.remote import Remote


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
