"""The commands that act on players."""

import re

import click

from gamed.ctl.output import json_option, show_rows
from gamed.ctl.remote import Remote

_UNITS = {"s": 1, "m": 60, "h": 3600, "d": 86_400}

_reason = click.option("--reason", default="", help="A sentence that they are shown.")
_is_name = click.option(
    "--name", "is_name", is_flag=True, help="TARGET only looks like an address."
)


def _seconds(context: click.Context, option: click.Parameter, text: str | None) -> int | None:
    if text is None:
        return None
    if not (found := re.fullmatch(r"([1-9][0-9]{0,5})([smhd])", text.lower())):
        raise click.BadParameter("give a number and s, m, h or d, such as 12h")
    return int(found[1]) * _UNITS[found[2]]


@click.command()
@click.argument("name")
@_reason
@click.pass_obj
def kick(daemon: Remote, name: str, reason: str) -> None:
    """Take a player out of their room and team, and disconnect them."""
    daemon.ask("kick", name=name, reason=reason)


@click.command()
@click.argument("target")
@click.option("--for", "seconds", callback=_seconds, metavar="TIME", help="Like 30m, 12h or 7d.")
@_reason
@_is_name
@click.pass_obj
def ban(daemon: Remote, target: str, seconds: int | None, reason: str, is_name: bool) -> None:
    """Shut out a player, an address, or a range such as 203.0.113.0/24."""
    removed = daemon.ask("ban", target=target, is_name=is_name, seconds=seconds, reason=reason)
    click.echo(f"Banned. Removed: {', '.join(removed) or 'nobody'}.")


@click.command()
@click.argument("target")
@_is_name
@click.pass_obj
def unban(daemon: Remote, target: str, is_name: bool) -> None:
    """Lift a ban."""
    daemon.ask("unban", target=target, is_name=is_name)


@click.command()
@json_option
@click.pass_obj
def bans(daemon: Remote, as_json: bool) -> None:
    """List the bans that hold."""
    show_rows(daemon.ask("bans"), as_json, "Nobody is banned.")


@click.command()
@click.argument("text", nargs=-1, required=True)
@click.pass_obj
def announce(daemon: Remote, text: tuple[str, ...]) -> None:
    """Show a line to everyone who is connected."""
    click.echo(f"Players told: {daemon.ask('announce', text=' '.join(text))}.")


@click.command()
@click.argument("room", type=click.IntRange(1, 2**32))
@click.pass_obj
def demolish(daemon: Remote, room: int) -> None:
    """Delete a room that a player has built, for good."""
    daemon.ask("demolish", room=room)


@click.command()
@click.argument("name")
@click.pass_obj
def ticket(daemon: Remote, name: str) -> None:
    """Print a one-use login ticket. If nobody is called NAME, a new player is."""
    click.echo(daemon.ask("ticket", name=name))


@click.command("reset-password")
@click.argument("name")
@click.pass_obj
def reset_password(daemon: Remote, name: str) -> None:
    """Log a player out everywhere, and print a new password for them."""
    click.echo(daemon.ask("reset_password", name=name))
