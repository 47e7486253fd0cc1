"""
`python -m bench.schedules [N]`: whole nodes on the fake clock, through N seeded mixes of faults.

It prints each seed that breaks a promise. `--first SEED 1` plays that one again, and tells of all
that happens in it.
"""

import gc
import sys
import traceback
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from tests.gamed.cluster.schedules.schedule import Schedule


@click.command()
@click.argument("number", default=2000)
@click.option("--first", default=0, help="The first seed.")
def main(number: int, first: int) -> None:
    failed = 0
    gc.freeze()
    gc.disable()  # Weak references must die at the same moments in each playing of a seed.
    for seed in range(first, first + number):
        with TemporaryDirectory() as folder:
            try:
                Schedule(Path(folder), seed, print if number == 1 else lambda line: None).run()
            except Exception as error:
                failed += 1
                why = traceback.format_exc() if number == 1 else repr(error)[-300:]
                print(f"seed {seed}: {why}", flush=True)
        gc.collect()
    print(f"{number} schedules, of which {failed} failed")
    sys.exit(bool(failed))


if __name__ == "__main__":
    main()
