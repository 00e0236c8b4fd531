from functools import cache
from typing import Annotated, TypedDict

import orjson
from flask import Response

from ...services.catalog import CatalogJson, catalog
from ...settings import Rate
from ..blueprint import Blueprint
from ..context import RequestContext
from ..prometheus import CONTENT_TYPE, exposition
from ..responses import json_response

blueprint = Blueprint("service", __name__, description="The catalog, health and metrics.")


class HealthJson(TypedDict):
    status: Annotated[str, "`ok`."]


@blueprint.operation("GET", "/v1/catalog")
@blueprint.response(200, CatalogJson)
def get_catalog(context: RequestContext) -> Response:
    """Get the cards, shapes, options, bots and limits

    It changes only with the server's release and settings, so fetch it once.
    """
    return json_response(_catalog_json(context.app.allowances.rate, context.app.allows_sign_up))


@blueprint.operation("GET", "/healthz")
@blueprint.response(200, HealthJson)
def get_health(context: RequestContext) -> Response:
    """Check that the process is alive"""
    return json_response(HealthJson(status="ok"))


@blueprint.operation("GET", "/readyz", errors=["unavailable"])
@blueprint.response(200, HealthJson)
def get_readiness(context: RequestContext) -> Response:
    """Check that Redis answers"""
    context.store.ping()
    return json_response(HealthJson(status="ok"))


@blueprint.operation("GET", "/metrics", errors=["unavailable"])
@blueprint.response(200, content_type="text/plain", example="metrics")
def get_metrics(context: RequestContext) -> Response:
    """Get Prometheus metrics

    Totals of every process that shares the Redis, so scrape one address.
    """
    return Response(exposition(context.store), content_type=CONTENT_TYPE)


@cache
def _catalog_json(rate: Rate | None, sign_up: bool) -> bytes:
    return orjson.dumps(catalog(rate, sign_up))
