"""The commands about roles."""

import click

from gamed.ctl.output import json_option, show_done, show_rows
from gamed.ctl.remote import Remote


@click.command()
@click.argument("name")
@click.argument("role", type=click.Choice(["admin", "moderator", "player"], case_sensitive=False))
@json_option
@click.pass_obj
def role(daemon: Remote, name: str, role: str, as_json: bool) -> None:
    """Give a role to a player who has a password, or take it away."""
    daemon.ask("role", name=name, role=role)
    show_done(f"{name} now has the role of {role}.", as_json, name=name, role=role)


@click.command()
@json_option
@click.pass_obj
def staff(daemon: Remote, as_json: bool) -> None:
    """List the admins and moderators."""
    show_rows(daemon.ask("staff"), as_json, "Nobody has a role.")
