from functools import cache

import orjson
from flask import Response

from ...settings import Rate
from ...tables.catalog import catalog
from ..answers import json_answer
from ..operations import Blueprint
from ..prometheus import CONTENT_TYPE, exposition
from ..schemas.service import Catalog, Health
from ..visits import Visit

blueprint = Blueprint("service", __name__, description="The catalog, health and metrics.")


@blueprint.operation("GET", "/v1/catalog", answer=Catalog)
def get_catalog(visit: Visit) -> Response:
    """Get the cards, shapes, options, bots and limits

    It changes only with the server's release and settings, so fetch it once.
    """
    return json_answer(_catalog_json(visit.fair_use.rate))


@blueprint.operation("GET", "/healthz", answer=Health)
def get_health(visit: Visit) -> Response:
    """Check that the process is alive"""
    return json_answer({"status": "ok"})


@blueprint.operation("GET", "/readyz", answer=Health, errors=["unavailable"])
def get_readiness(visit: Visit) -> Response:
    """Check that Redis answers"""
    visit.store.ping()
    return json_answer({"status": "ok"})


@blueprint.operation("GET", "/metrics", media_type="text/plain", example="metrics", errors=["unavailable"])
def get_metrics(visit: Visit) -> Response:
    """Get Prometheus metrics

    Totals of every process that shares the Redis, so scrape one address.
    """
    return Response(exposition(visit.store), content_type=CONTENT_TYPE)


@cache
def _catalog_json(rate: Rate | None) -> bytes:
    return orjson.dumps(catalog(rate))
