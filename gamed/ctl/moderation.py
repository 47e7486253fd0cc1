"""The commands that act on players."""

import click

from gamed.ctl.remote import Remote


@click.command()
@click.argument("text", nargs=-1, required=True)
@click.pass_obj
def announce(daemon: Remote, text: tuple[str, ...]) -> None:
    """Show a line to everyone who is connected."""
    click.echo(f"Players told: {daemon.ask('announce', text=' '.join(text))}.")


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
