"""gamedctl's commands for a cluster."""

import click

from gamed.ctl.output import json_option, show_done, show_rows
from gamed.ctl.remote import Remote


@click.command()
@json_option
@click.pass_obj
def nodes(daemon: Remote, as_json: bool) -> None:
    """List the cluster's nodes. A load of 1 is a whole core."""
    show_rows(daemon.ask("nodes"), as_json, "No node has joined.")


@click.command()
@click.argument("room", type=int)
@click.argument("node")
@json_option
@click.pass_obj
def move(daemon: Remote, room: int, node: str, as_json: bool) -> None:
    """Move a room to another node, even in mid-match."""
    daemon.ask("move", room=room, node=node)
    show_done(f"Room {room} is on node {node}.", as_json, room=room, node=node)
