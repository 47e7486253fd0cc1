"""The commands that punish, and those that undo that."""

import click

from gamed.ctl.options import seconds_in
from gamed.ctl.output import json_option, show_done, show_fields, show_rows
from gamed.ctl.remote import Remote

_for = click.option(
    "--for",
    "seconds",
    callback=seconds_in,
    metavar="TIME",
    help="Like 30m, 12h or 7d; else no end.",
)
_reason = click.option("--reason", default="", help="A sentence that they are shown.")
_note = click.option("--reason", default="", help="A sentence for the audit log.")
_is_name = click.option(
    "--name", "is_name", is_flag=True, help="TARGET only looks like an address."
)
_room = click.argument("room", type=click.IntRange(1, 2**32))


@click.command()
@click.argument("name")
@click.option("--reason", required=True, help="A sentence that they must acknowledge.")
@json_option
@click.pass_obj
def warn(daemon: Remote, name: str, reason: str, as_json: bool) -> None:
    """Warn a player, now or at their next login."""
    daemon.ask("warn", name=name, reason=reason)
    show_done(f"Warned {name}.", as_json, name=name)


@click.command()
@click.argument("name")
@_for
@_reason
@json_option
@click.pass_obj
def mute(daemon: Remote, name: str, seconds: int | None, reason: str, as_json: bool) -> None:
    """Stop a player from writing anything that others would read."""
    daemon.ask("mute", name=name, seconds=seconds, reason=reason)
    held = daemon.ask("sanctions", name=name)
    name, until = held["name"], held["mute"] and held["mute"]["until"]
    end = f"until {until}" if until else "with no end"
    show_done(f"Muted {name} {end}.", as_json, name=name, until=until)


@click.command()
@click.argument("name")
@_note
@json_option
@click.pass_obj
def unmute(daemon: Remote, name: str, reason: str, as_json: bool) -> None:
    """Lift a mute, also for the guests who have inherited it."""
    daemon.ask("unmute", name=name, reason=reason)
    show_done(f"Unmuted {name}.", as_json, name=name)


@click.command()
@json_option
@click.pass_obj
def mutes(daemon: Remote, as_json: bool) -> None:
    """List the mutes that hold."""
    show_rows(daemon.ask("mutes"), as_json, "Nobody is muted.")


@click.command()
@click.argument("name")
@_reason
@json_option
@click.pass_obj
def kick(daemon: Remote, name: str, reason: str, as_json: bool) -> None:
    """Take a player out of their room and team, and disconnect them."""
    daemon.ask("kick", name=name, reason=reason)
    show_done(f"Kicked {name}.", as_json, name=name)


@click.command()
@click.argument("target")
@_for
@_reason
@_is_name
@click.option("--with-addresses", is_flag=True, help="Also those that the player last used.")
@json_option
@click.pass_obj
def ban(daemon: Remote, /, as_json: bool, **arguments: object) -> None:
    """Shut out a player, an address, or a range such as 203.0.113.0/24."""
    removed = daemon.ask("ban", **arguments)
    show_done(f"Banned. Removed: {', '.join(removed) or 'nobody'}.", as_json, removed=removed)


@click.command()
@click.argument("target")
@_note
@_is_name
@json_option
@click.pass_obj
def unban(daemon: Remote, target: str, reason: str, is_name: bool, as_json: bool) -> None:
    """Lift a ban, with those of the browsers and addresses that came with it."""
    daemon.ask("unban", target=target, is_name=is_name, reason=reason)
    show_done(f"Unbanned {target}.", as_json, target=target)


@click.command()
@json_option
@click.pass_obj
def bans(daemon: Remote, as_json: bool) -> None:
    """List the bans that hold."""
    show_rows(daemon.ask("bans"), as_json, "Nobody is banned.")


@click.command()
@click.argument("name")
@json_option
@click.pass_obj
def sanctions(daemon: Remote, name: str, as_json: bool) -> None:
    """Show a player's ban, mute and unacknowledged warnings."""
    show_fields(daemon.ask("sanctions", name=name), as_json)


@click.command()
@click.argument("name")
@json_option
@click.pass_obj
def addresses(daemon: Remote, name: str, as_json: bool) -> None:
    """List the addresses that a player last used."""
    rows = [{"address": address} for address in daemon.ask("addresses", name=name)]
    show_rows(rows, as_json, "None is kept.")


@click.command()
@_room
@_reason
@json_option
@click.pass_obj
def unlist(daemon: Remote, room: int, reason: str, as_json: bool) -> None:
    """Take a built room off the public lists. Its link still works."""
    daemon.ask("unlist", room=room, reason=reason)
    show_done(f"Unlisted room {room}.", as_json, room=room)


@click.command()
@_room
@_reason
@json_option
@click.pass_obj
def relist(daemon: Remote, room: int, reason: str, as_json: bool) -> None:
    """Let an unlisted room be listed again."""
    daemon.ask("relist", room=room, reason=reason)
    show_done(f"Relisted room {room}.", as_json, room=room)


@click.command()
@_room
@_reason
@json_option
@click.pass_obj
def demolish(daemon: Remote, room: int, reason: str, as_json: bool) -> None:
    """Delete a room that a player has built, for good."""
    daemon.ask("demolish", room=room, reason=reason)
    show_done(f"Demolished room {room}.", as_json, room=room)


@click.command()
@click.argument("match", type=click.IntRange(1, 2**53))
@_reason
@json_option
@click.pass_obj
def void(daemon: Remote, match: int, reason: str, as_json: bool) -> None:
    """Take back what a match did to ratings, and make it unrated."""
    voided = daemon.ask("void", match=match, reason=reason)
    show_done("Voided." if voided else "That match is not rated.", as_json, voided=voided)


COMMANDS = [
    *(warn, mute, unmute, mutes, kick, ban, unban, bans, sanctions, addresses),
    *(unlist, relist, demolish, void),
]
