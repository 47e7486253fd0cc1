"""A live view of the daemon."""

import time
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

import click
from rich.console import Group
from rich.live import Live

from gamed.ctl.output import console, fields_table, rows_table
from gamed.ctl.remote import Remote

REFRESH_SECONDS = 1
_LINES_OF_STATUS = 12


@click.command()
@click.pass_obj
def top(daemon: Remote) -> None:
    """Watch the load and the busiest rooms, until Ctrl-C. Into a pipe it prints one view."""
    screen = console()
    views = _views(daemon, max(1, screen.height - _LINES_OF_STATUS))
    if not screen.is_terminal:
        screen.print(next(views))
        return
    with suppress(KeyboardInterrupt), Live(console=screen, screen=True, auto_refresh=False) as live:
        for view in views:
            live.update(view, refresh=True)


def _views(daemon: Remote, most_rooms: int) -> Iterator[Group]:
    before = daemon.ask("status")
    while True:
        time.sleep(REFRESH_SECONDS)
        status = daemon.ask("status", window_seconds=5)
        rooms = sorted(daemon.ask("rooms"), key=lambda room: -room["players"] - room["spectators"])
        yield Group(fields_table(_summary(before, status)), "", rows_table(rooms[:most_rooms]))
        before = status


def _summary(before: dict[str, Any], now: dict[str, Any]) -> dict[str, object]:
    def rate(name: str) -> float:
        return float(
            (now[name] - before[name]) / (now["uptime_seconds"] - before["uptime_seconds"])
        )

    hours, seconds = divmod(int(now["uptime_seconds"]), 3600)
    state = "draining" if now["draining"] else "serving"
    return {
        "gamed": f"{now['version']}, {state}, up {hours} h {seconds // 60} min",
        "players": f"{now['players']}, on {now['connections']} connections",
        "rooms": f"{now['rooms']}, with {now['matches']} matches",
        "cpu": f"{rate('cpu_seconds'):.0%} of a core",
        "memory": f"{now['rss_mb']} MB",
        "ticks late": f"{now['tick_lateness_p99_ms']} ms at p99",
        "bytes": f"{rate('received_bytes'):,.0f} in and {rate('sent_bytes'):,.0f} out a second",
        "refusals": f"{rate('refusals'):.0f} a second",
        "storage": f"{now['storage_fault'] or 'well'}, {now['storage_queue']} waiting",
    }
