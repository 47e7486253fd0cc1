"""`make cluster`: a cluster to try, which is gone again after Ctrl-C."""

import signal
import sys
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from gamed.ctl.trial.cluster import TrialCluster
from protocols.refusal import Refusal

_ENDINGS = signal.SIGINT, signal.SIGTERM, signal.SIGHUP


@click.command()
@click.option("--nodes", type=click.IntRange(1, 26), default=2, show_default=True)
def main(nodes: int) -> None:
    """Starts PostgreSQL, Valkey, the nodes and nginx on loopback, with data that are not kept."""
    for number in _ENDINGS:
        signal.signal(number, _interrupt)
    try:
        with (
            suppress(KeyboardInterrupt),
            TemporaryDirectory(prefix="gamed-") as folder,
            TrialCluster(Path(folder), nodes) as cluster,
        ):
            click.echo(_directions(cluster))
            while True:
                signal.pause()
    except Refusal as refusal:
        raise click.ClickException(refusal.detail) from None


def _directions(cluster: TrialCluster) -> str:
    gamedctl = Path(sys.executable).with_name("gamedctl")
    lines = [f"The cluster is ready: play at {cluster.url}", ""]
    for name, node in cluster.nodes.items():
        lines.append(f"Node {name} is process {node.pid}, and logs to {node.log}")
        lines.append(f"    {gamedctl} --data {node.remote.data} nodes")
    return "\n".join([*lines, "", "Ctrl-C stops it all, and deletes its data."])


def _interrupt(*_: object) -> None:
    for number in _ENDINGS:  # A second one would cut the cleaning up short.
        signal.signal(number, signal.SIG_IGN)
    raise KeyboardInterrupt


if __name__ == "__main__":
    main()
