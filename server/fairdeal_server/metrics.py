"""What `/metrics` reports."""

from collections import Counter, defaultdict
from collections.abc import Iterator

from msgspec import Struct
from prometheus_client import CollectorRegistry, Gauge, Histogram, ProcessCollector
from prometheus_client import Counter as LockedCounter
from prometheus_client.core import CounterMetricFamily
from prometheus_client.registry import Collector

REGISTRY = CollectorRegistry()
ProcessCollector(registry=REGISTRY)

CONNECTIONS = Gauge("fairdeal_connections", "Open sockets", registry=REGISTRY)
CACHED_GAMES = Gauge("fairdeal_cached_games", "Games held in memory", registry=REGISTRY)
GAMES_SET_ASIDE = Gauge("fairdeal_games_set_aside", "Games that can't be replayed", registry=REGISTRY)
TROUBLES = Gauge("fairdeal_trouble", "1 while this kind of trouble lasts", ["kind"], registry=REGISTRY)
BACKUP_AGE = Gauge("fairdeal_backup_age_seconds", "Since the last backup; +Inf if there is none", registry=REGISTRY)
WORKER_DEATHS = LockedCounter("fairdeal_worker_deaths", "Solver workers that died or overran", registry=REGISTRY)
COMMIT_SECONDS = Histogram(
    "fairdeal_commit_seconds",
    "How long each batch of writes took",
    buckets=(0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.5, 2.5),
    registry=REGISTRY,
)

# Plain counters, as one is raised for every move and the library's take a lock.
REQUESTS: dict[type[Struct], int] = defaultdict(int)
ERRORS: Counter[str] = Counter()


class _PlainCounters(Collector):
    def collect(self) -> Iterator[CounterMetricFamily]:
        requests = {kind.__struct_config__.tag: count for kind, count in REQUESTS.items()}
        for name, label, counts in (("requests", "type", requests), ("errors", "code", ERRORS)):
            family = CounterMetricFamily(f"fairdeal_{name}", f"Protocol {name} by {label}", labels=[label])
            for value, count in counts.items():
                family.add_metric([str(value)], count)
            yield family


REGISTRY.register(_PlainCounters())
