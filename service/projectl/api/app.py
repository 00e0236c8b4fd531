"""Wiring the app together."""

import threading
from functools import cache

from flask import Flask, Response

from ..settings import Settings
from ..store import Store
from ..tables.chores import start_sweeping
from .answers import json_answer
from .document import document_json, documented_api
from .envelope import Envelope
from .fair_use import FairUse
from .pages import serve_pages
from .problems import handle_failures
from .routes import BLUEPRINTS
from .visits import Service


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
    app.extensions["projectl"] = Service(store, FairUse(settings, store.allowances), threading.Event())
    api = documented_api(app)
    for blueprint in BLUEPRINTS:
        api.register_blueprint(blueprint)
    document = cache(lambda: document_json(api))

    @app.get("/openapi.json")
    def get_openapi() -> Response:
        return json_answer(document())

    serve_pages(app)
    handle_failures(app)
    app.wsgi_app = Envelope(app.wsgi_app, store.metrics, settings.cors_origins)  # type: ignore[method-assign]
    return app


def drain(app: Flask) -> None:
    """End every stream and long poll, so that the process can stop. Their clients reconnect elsewhere."""
    service: Service = app.extensions["projectl"]
    service.stopping.set()
    service.store.wakeups.close()
    service.store.metrics.flush()
