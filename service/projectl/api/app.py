"""Wiring the app together."""

import threading
from contextlib import suppress
from functools import cache

from flask import Flask, Response

from ..services.allowances import Allowances
from ..services.background.threads import start_for_api
from ..settings import Settings, parse_rate_limit
from ..store import Store, UnavailableError
from .context import AppState
from .errors import install_error_handlers
from .middleware import Middleware
from .oauth import serve_oauth
from .openapi.document import document_json, documented_api
from .pages import serve_pages
from .responses import json_response
from .routes import BLUEPRINTS
from .stream_count import StreamCount


def create_app(settings: Settings) -> Flask:
    """The API as a WSGI app. It holds no game state, and starts whether or not Redis is up.

    It raises if a newer release has written to the store.
    """
    app = build_app(settings)
    state: AppState = app.extensions["projectl"]
    start_for_api(state.store, state.stopping)
    return app


def build_app(settings: Settings) -> Flask:
    """The app without its background work."""
    store = Store(settings)
    app = Flask("projectl", static_folder=None)
    app.url_map.merge_slashes = False
    allowances = Allowances(store.rate_counters, parse_rate_limit(settings.rate_limit))
    app.extensions["projectl"] = AppState(
        store, allowances, StreamCount(), threading.Event(), settings.trusted_proxies > 0, not settings.no_sign_up
    )
    api = documented_api(app)
    for blueprint in BLUEPRINTS:
        api.register_blueprint(blueprint)
    document = cache(lambda: document_json(api))

    @app.get("/openapi.json")
    def get_openapi() -> Response:
        return json_response(document())

    serve_pages(app)
    serve_oauth(app)
    install_error_handlers(app)
    app.wsgi_app = Middleware(app.wsgi_app, settings, allowances, store.metrics)  # type: ignore[method-assign]
    return app


def drain(app: Flask) -> None:
    """End every stream and long poll, so that the process can stop. Their clients reconnect elsewhere."""
    state: AppState = app.extensions["projectl"]
    state.stopping.set()
    state.store.pubsub.close()
    state.store.metrics.flush()
    with suppress(UnavailableError):
        state.store.outbox.remove_delivered()
