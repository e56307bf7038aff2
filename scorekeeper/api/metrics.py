"""Prometheus metrics, summed over the workers. Imported only if they are switched on."""

import os

from flask import Flask, Response, request
from prometheus_client import (
    CONTENT_TYPE_LATEST,
    CollectorRegistry,
    Counter,
    Gauge,
    Histogram,
    generate_latest,
    multiprocess,
)

from scorekeeper.api.logs import Served
from scorekeeper.service.hub import Hub

_OPERATION = "scorekeeper.operation"
_BUCKETS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 10)


class Metrics:
    def __init__(self, app: Flask, hub: Hub) -> None:
        registry = self._registry = CollectorRegistry()
        self._requests = Counter(
            "scorekeeper_requests", "Requests answered", ["operation", "status"], registry=registry
        )
        self._seconds = Histogram(
            "scorekeeper_request_seconds",
            "Time until the answer's headers",
            ["operation"],
            buckets=_BUCKETS,
            registry=registry,
        )
        hub.on_count = Gauge(
            "scorekeeper_streams", "Open streams", multiprocess_mode="livesum", registry=registry
        ).set
        app.before_request(_name_operation)
        app.add_url_rule("/metrics", "metrics", self._view)

    def observe(self, served: Served) -> None:
        # By operation, not by path: labels must come from a small set.
        operation = served.environ.get(_OPERATION) or "none"
        self._requests.labels(operation, served.status).inc()
        self._seconds.labels(operation).observe(served.seconds)

    def _view(self) -> Response:
        registry = self._registry
        if "PROMETHEUS_MULTIPROC_DIR" in os.environ:
            registry = CollectorRegistry()
            multiprocess.MultiProcessCollector(registry)  # type: ignore[no-untyped-call]
        return Response(generate_latest(registry), content_type=CONTENT_TYPE_LATEST)


def _name_operation() -> None:
    request.environ[_OPERATION] = request.endpoint
