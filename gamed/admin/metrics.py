"""What /metrics gives. Counts are kept as plain numbers, and read only when they are asked for."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping

from prometheus_client import CollectorRegistry, ProcessCollector, generate_latest
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, Metric
from prometheus_client.registry import Collector

from gamed.admin.logged_errors import LOGGED_ERRORS
from gamed.admin.status import Status


class Metrics(Collector):
    """A Prometheus collector."""

    def __init__(self, status: Status, games: Iterable[str], *more: Collector) -> None:
        self._status = status
        self._games = list(games)
        self._registry = CollectorRegistry()
        timings = status.timings
        for collector in (self, timings.durations, timings.delays, LOGGED_ERRORS, *more):
            self._registry.register(collector)
        ProcessCollector(registry=self._registry)

    def text(self) -> bytes:
        return generate_latest(self._registry)

    def collect(self) -> Iterator[Metric]:
        status = self._status
        traffic, storage, rooms = (
            status.gateway.traffic,
            status.storage,
            status.index.rooms.values(),
        )
        transports = Counter(connection.framing.name for connection in status.gateway.connections)
        games = dict.fromkeys(self._games, 0)
        by_label = {
            ("connections", "transport", "Players' connections."): {
                "tcp": 0,
                "websocket": 0,
                **transports,
            },
            ("rooms", "game", "Open rooms."): games | Counter(room.listing.game for room in rooms),
            ("matches", "game", "Matches under way."): games
            | Counter(room.listing.game for room in rooms if room.match),
        }
        for (name, label, meaning), counts in by_label.items():
            yield _filled(GaugeMetricFamily(f"gamed_{name}", meaning, labels=[label]), counts)
        refusals = CounterMetricFamily("gamed_refusals", "What was refused.", labels=["reason"])
        yield _filled(refusals, traffic.refusals)
        for name, meaning, value in (
            ("ready", "1 from the end of start-up until a stop.", status.ready),
            ("players", "Logged in, or awaited after a drop.", len(status.players)),
            (
                "full",
                "1 while ticks are late, and new rooms are refused.",
                status.admission.load.full,
            ),
            ("timers", "The reactor's delayed calls.", len(status.gateway.clock.getDelayedCalls())),
            ("open_reports", "Reports that wait for a moderator.", status.open_reports()),
            ("storage_queue", "Queries and writes that wait.", storage.queued),
            ("storage_unavailable", "1 while writes fail and wait.", bool(storage.fault)),
            ("unsaved_results", "Results that wait.", storage.unsaved_results),
            ("stored_bytes", "The database's pages in use.", storage.used_bytes),
            ("store_limit_bytes", "The limit store_bytes.", storage.most_bytes),
            ("disk_free_bytes", "On the data folder's disk.", storage.free_bytes),
            ("last_backup_timestamp_seconds", "0 if there has been none.", status.last_backup()),
        ):
            yield GaugeMetricFamily(f"gamed_{name}", meaning, value)
        for name, meaning, value in (
            ("received_bytes", "Of messages, without framing.", traffic.received_bytes),
            ("sent_bytes", "Of messages, without framing.", traffic.sent_bytes),
            ("storage_failures", "Transactions that failed.", storage.failures),
        ):
            yield CounterMetricFamily(f"gamed_{name}", meaning, value)


def _filled(family: CounterMetricFamily | GaugeMetricFamily, counts: Mapping[str, int]) -> Metric:
    for label, count in counts.items():
        family.add_metric([label], count)
    return family
