"""
`python -m bench.cluster [ROW]...`: what a cluster must show, on real PostgreSQL, Valkey and nginx.

Each row has a new cluster. It exits with 1 if a promise is broken or a figure is past its bound.
"""

import sys
import time
import traceback
from types import SimpleNamespace

import click
from twisted.internet import reactor
from twisted.internet.task import react

from bench.cluster.report import Report
from bench.cluster.rows import costs, cpu, isolation, kills, moves, outages, races, restarts
from bench.cluster.stage import staged
from gamed.ctl.trial.cluster import check_programs
from gamed.rlimits import allow_most_files
from protocols.refusal import Refusal

ROWS = {
    row.__name__.rpartition(".")[2]: row
    for row in (moves, restarts, kills, isolation, outages, races, cpu, costs)
}


async def run_row(row, report, size):
    if row is cpu:
        await cpu.run(report, size.players, size.seconds, size.rounds)
        return
    arguments = {
        moves: [size.moves],
        restarts: [size.players],
        kills: [size.kills, size.seed],
        outages: [outages.all_cases(size.away)],
        costs: [size.players, 2 * size.seconds],
    }
    async with staged(2 if row is costs else 3, cuttable=row is isolation) as stage:
        await row.run(stage, report, *arguments.get(row, ()))


async def run(_, names, size):
    failed = []
    for name in names:
        print(f"{name}: {ROWS[name].__doc__}", flush=True)
        report, began = Report(), time.monotonic()
        try:
            await run_row(ROWS[name], report, size)
        except Exception:
            report.missed.append(traceback.format_exc())
            report.note(report.missed[-1])
        report.note(f"{'FAILED' if report.missed else 'held'}, in {time.monotonic() - began:.0f} s")
        failed += [name] * bool(report.missed)
    if failed:
        sys.exit(f"Failed: {', '.join(failed)}")


_COUNT = click.IntRange(1)


@click.command(context_settings={"show_default": True})
@click.argument("rows", nargs=-1, type=click.Choice([*ROWS]))
@click.option("--moves", type=_COUNT, default=30, help="Of each game's room.")
@click.option("--kills", type=_COUNT, default=50)
@click.option("--seed", default=3, help="Of the kills' moments.")
@click.option("--away", type=_COUNT, default=60, help="The seconds of a long outage.")
@click.option("--players", type=click.IntRange(12), default=200, help="For cpu, on each node.")
@click.option("--seconds", type=_COUNT, default=5, help="Of a measurement; twice that for costs.")
@click.option("--rounds", type=_COUNT, default=3, help="Of cpu's set-ups.")
def main(rows, **size):
    """Runs those rows, or all."""
    try:
        check_programs()
    except Refusal as refusal:
        raise click.ClickException(refusal.detail) from None
    allow_most_files()
    reactor.seconds = time.monotonic
    size["players"] -= size["players"] % 4
    react(run, (rows or [*ROWS], SimpleNamespace(**size)))


if __name__ == "__main__":
    main()
