"""What a node adds to /metrics: how it stands with the rest of its cluster."""

from collections.abc import Iterator

from prometheus_client.core import GaugeMetricFamily, Metric
from prometheus_client.registry import Collector

from gamed.service.node.run import Run


class NodeMetrics(Collector):
    """A Prometheus collector."""

    def __init__(self, run: Run) -> None:
        self._run = run

    def collect(self) -> Iterator[Metric]:
        run, lease = self._run, self._run.mesh.lease
        coordinates = run.coordinator is not None and not run.stopped
        for name, meaning, value in (
            ("coordinator", "1 on the node that coordinates.", coordinates),
            ("has_lobby", "1 while a coordinator takes its calls.", run.edge.served.is_open),
            ("on_bus", "1 while it is connected to Valkey.", run.on_bus),
            ("lease_age_seconds", "Since it last renewed its lease in PostgreSQL.", lease.age),
        ):
            yield GaugeMetricFamily(f"gamed_node_{name}", meaning, value)
