"""The commands for checkpoints that the daemon could not load."""

import click

from gamed.ctl.output import json_option, show_rows
from gamed.ctl.remote import Remote


@click.group()
def checkpoints() -> None:
    """Work with the checkpoints that wait for a gamed that can load them."""


@checkpoints.command("list")
@json_option
@click.pass_obj
def list_waiting(daemon: Remote, as_json: bool) -> None:
    """List them, and why each could not be loaded."""
    show_rows(daemon.ask("checkpoints"), as_json, "No checkpoint is waiting.")


@checkpoints.command()
@click.argument("room", type=click.IntRange(1, 2**32), required=False)
@click.option("--all", "every", is_flag=True, help="Every one that waits.")
@click.pass_obj
def discard(daemon: Remote, room: int | None, every: bool) -> None:
    """Delete the waiting checkpoint of ROOM, for good."""
    if every == (room is not None):
        raise click.UsageError("Give either ROOM or --all.")
    click.echo(f"Checkpoints discarded: {daemon.ask('discard_checkpoints', room=room)}.")
