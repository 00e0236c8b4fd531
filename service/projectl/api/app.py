"""Wiring the app together."""

import threading
from functools import cache

from flask import Flask, Response

from ..services.chores import start_sweeping
from ..settings import Settings
from ..store import Store
from .context import Service
from .document import document_json, documented_api
from .errors import handle_failures
from .middleware import Envelope
from .pages import serve_pages
from .rate_limit import RateLimiter
from .responses import json_response
from .routes import BLUEPRINTS


def create_app(settings: Settings) -> Flask:
    """The API as a WSGI app. It holds no game state, and starts whether or not Redis is up."""
    app = build_app(settings)
    service: Service = app.extensions["projectl"]
    service.store.metrics.start_flushing()
    start_sweeping(service.store, service.stopping)
    return app


def build_app(settings: Settings) -> Flask:
    """The app without its background work."""
    store = Store(settings)
    app = Flask("projectl", static_folder=None)
    app.url_map.merge_slashes = False
    app.extensions["projectl"] = Service(store, RateLimiter(settings, store.rate_counters), threading.Event())
    api = documented_api(app)
    for blueprint in BLUEPRINTS:
        api.register_blueprint(blueprint)
    document = cache(lambda: document_json(api))

    @app.get("/openapi.json")
    def get_openapi() -> Response:
        return json_response(document())

    serve_pages(app)
    handle_failures(app)
    app.wsgi_app = Envelope(app.wsgi_app, store.metrics, settings.cors_origins)  # type: ignore[method-assign]
    return app


def drain(app: Flask) -> None:
    """End every stream and long poll, so that the process can stop. Their clients reconnect elsewhere."""
    service: Service = app.extensions["projectl"]
    service.stopping.set()
    service.store.pubsub.close()
    service.store.metrics.flush()
