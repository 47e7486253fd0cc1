"""The command that renames a player."""

import click

from gamed.ctl.remote import Remote


@click.command()
@click.argument("old")
@click.argument("new")
@click.option("--reason", default="", help="A sentence that they are shown.")
@click.pass_obj
def rename(daemon: Remote, old: str, new: str, reason: str) -> None:
    """Give a player another name. They cannot take the old one back."""
    click.echo(f"Renamed to {daemon.ask('rename', name=old, new=new, reason=reason)}.")
