"""The app factory."""

import os
from collections.abc import Callable
from typing import Any

from flask import Flask, Request, Response
from flask.sessions import NullSession, SessionInterface
from werkzeug.routing import MapAdapter, Rule

from scorekeeper.api.logs import log_request
from scorekeeper.api.middleware import CREATIONS, Middleware, Observer, Rate, charge_requests
from scorekeeper.api.problems import handle_problems
from scorekeeper.api.routes import ROUTES
from scorekeeper.config import Settings, read_settings
from scorekeeper.service.allowance import Allowance
from scorekeeper.service.backend import Backend
from scorekeeper.service.startup import open_backend
from scorekeeper.store.connect import open_database, read_url
from scorekeeper.web.routes import blueprint as pages


class _QuickRule(Rule):
    """Compiles its URL builder only if `url_for` asks. That would be most of `create_app`."""

    def _compile_builder(self, append_unknown: bool = True) -> Any:
        def build(rule: Rule, *args: Any, **values: Any) -> Any:
            return Rule._compile_builder(rule, append_unknown)(rule, *args, **values)

        return build


class _NoSessions(SessionInterface):
    _none = NullSession()

    def open_session(self, app: Flask, request: Request) -> NullSession:
        return self._none


class _Request(Request):
    def close(self) -> None:
        """Do nothing, since no form is parsed and so no uploaded file is open."""


class _App(Flask):
    """Flask, without the work for each request that serves features we do not use.

    Those are sessions, forms, coroutines, routing by host, signals and `after_this_request`.
    Hooks work, and cost nothing until one is added.
    """

    request_class = _Request
    url_rule_class = _QuickRule
    session_interface = _NoSessions()
    _checked_host: str | None = None

    def ensure_sync(self, func: Callable[..., Any]) -> Callable[..., Any]:
        """Return a view as it is, since none is a coroutine."""
        return func

    def preprocess_request(self) -> Any:
        return super().preprocess_request() if self.before_request_funcs else None

    def process_response(self, response: Response) -> Response:
        return super().process_response(response) if self.after_request_funcs else response

    def do_teardown_request(self, *error: Any) -> None:
        if self.teardown_request_funcs:
            super().do_teardown_request(*error)

    def create_url_adapter(self, request: Request | None) -> MapAdapter | None:
        """Prepare to route a request. No route depends on the host, so it is checked only once."""
        if request is None:
            return None
        environ = request.environ
        host = environ.get("HTTP_HOST")
        is_plain = environ.get("PATH_INFO") and "HTTP_UPGRADE" not in environ
        if is_plain and host and host == self._checked_host:
            root, scheme = request.root_path or "/", request.scheme
            return MapAdapter(self.url_map, host, root, "", scheme, request.path, request.method)
        adapter = super().create_url_adapter(request)
        self._checked_host = host
        return adapter


def create_app(settings: Settings | None = None) -> Flask:
    """Build the WSGI app. Its database must have been migrated."""
    settings = settings or read_settings()
    app = _App("scorekeeper", static_folder=None)
    app.url_map.merge_slashes = False  # it would answer with a redirect
    app.url_map.redirect_defaults = False
    backend = open_backend(settings, open_database(read_url(settings.database_url), app))
    app.extensions["scorekeeper"] = backend
    creations = settings.create_limit if settings.rate_limit else 0
    app.extensions[CREATIONS] = Rate(creations, "new games or leagues")
    handle_problems(app)
    if settings.daily_megabytes:
        charge_requests(app, Allowance(backend.database, settings.daily_megabytes))
    for routes in ROUTES:
        routes.register(app)
    app.register_blueprint(pages)
    app.wsgi_app = Middleware(app.wsgi_app, settings, _observers(app, backend))  # type: ignore[method-assign]
    return app


def _observers(app: Flask, backend: Backend) -> list[Observer]:
    logged = backend.settings.request_log
    observers: list[Observer] = (
        [log_request] if logged or (logged is None and not os.isatty(2)) else []
    )
    if backend.settings.metrics:
        from scorekeeper.api.metrics import Metrics

        observers.append(Metrics(app, backend.hub).observe)
    return observers
