"""Makes the compiled code ready, so that no tick has to wait for it."""

import gc
from functools import cache
from threading import Lock

import click

from gamed.games.endgame.frames import frames
from gamed.games.endgame.rules.step import Controls, step
from gamed.games.endgame.rules.terms import PILOTS
from gamed.games.endgame.settings import EndgameOptions

_one_at_a_time = Lock()


def warm_up() -> None:
    """It blocks: for a second the first time, or much longer if numba's cache is empty."""
    with _one_at_a_time:
        _play_a_tick()


@cache
def _play_a_tick() -> None:
    world = EndgameOptions.model_validate({}).world(1)
    step(world, [Controls()] * len(PILOTS))
    frames(world, [0] * len(PILOTS))
    gc.freeze()  # Or each full collection would walk all of numba.


@click.command("compile")
def compile_endgame() -> None:
    """Compile Endgame's physics into the cache now, rather than for its first room."""
    warm_up()
