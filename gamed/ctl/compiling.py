"""`gamedctl compile`."""

import subprocess
import sys

import click

from gamed import compiled


@click.command("compile")
def compile_hot_modules() -> None:
    """Compile a checkout's hot modules if they have changed, and warn if they are not compiled."""
    compiled.remove_if_stale()
    if compiled.is_checkout() and not compiled.is_compiled():
        build = [sys.executable, "setup.py", "--quiet", "build_ext", "--inplace", "--force"]
        if subprocess.call(build, cwd=compiled.ROOT):
            raise click.ClickException("The hot modules could not be compiled; the cause is above.")
    if not compiled.is_compiled():
        click.echo(compiled.NOT_COMPILED, err=True)
