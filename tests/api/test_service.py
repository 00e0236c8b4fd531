import json
import secrets

import pytest
from prometheus_client.parser import text_string_to_metric_families

from tests.support.api import Api, body_of
from tests.support.processes import Worker, wait_until

ORIGIN = {"Origin": "https://client.example"}


def samples(api):
    families = text_string_to_metric_families(api.get("/metrics").text)
    return {(each.name, *each.labels.values()): each.value for family in families for each in family.samples}


def test_health_and_readiness(api):
    assert body_of(api.get("/healthz")) == body_of(api.get("/readyz")) == {"status": "ok"}


def test_pages_on_other_origins_may_call_and_read_the_headers(api, table):
    asked = {"Access-Control-Request-Method": "POST", "Access-Control-Request-Headers": "authorization, if-match"}
    preflight = api.request("OPTIONS", f"{table.path}/actions", headers=ORIGIN | asked)
    assert preflight.ok and preflight.headers["Access-Control-Allow-Origin"] == "*"
    for header in ("Authorization", "Content-Type", "If-Match", "Idempotency-Key", "Last-Event-ID"):
        assert header in preflight.headers["Access-Control-Allow-Headers"]
    for path in (table.path, "/v1/nothing"):
        assert api.get(path, headers=ORIGIN).headers["Access-Control-Expose-Headers"].startswith("ETag, Retry-After")


def test_origins_can_be_listed(serve):
    api = Api(serve("--cors-origins", "https://other.example, https://client.example/", "--bot-workers", 0).url)
    assert api.get("/healthz", headers=ORIGIN).headers["Access-Control-Allow-Origin"] == ORIGIN["Origin"]
    assert "Access-Control-Allow-Origin" not in api.get("/healthz", headers={"Origin": "https://x.example"}).headers


def test_each_request_is_a_json_line_with_its_id(server, api, table):
    given = secrets.token_hex(8)
    assert api.get(table.path, headers={"X-Request-Id": given}).headers["X-Request-Id"] == given
    (line,) = wait_until(lambda: [json.loads(line) for line in server.log.splitlines() if given in line])
    assert (line["operation"], line["status"], line["game"], line["level"]) == ("get_game", 200, table.id, "info")
    assert api.get(table.path, headers={"X-Request-Id": 'a "b"'}).headers["X-Request-Id"].isalnum()


@pytest.mark.slow
def test_metrics_add_up_across_processes(serve, start, redis_url):
    shared = ("--redis-url", redis_url, "--key-prefix", secrets.token_hex(4))
    left, right = (Api(serve(*shared, "--bot-workers", 0, "--workers", 1).url) for _ in range(2))
    tables = [api.create([{"bot": "greedy"}, {}]) for api in (left, left, right)]
    wait_until(lambda: samples(left).get(("projectl_requests_total", "create_game", "201")) == 3)
    totals = samples(right)
    assert totals["projectl_request_seconds_bucket", "+Inf", "create_game"] == 3
    assert (totals["projectl_queue_depth", "live"], totals["projectl_conflicts_total",]) == (3, 0)
    start(Worker, *shared, "--bot-workers", 1)
    wait_until(lambda: samples(left).get(("projectl_bot_wait_seconds_count", "live")) == 3)
    assert [table.wait_until(lambda game: game["ply"])["ply"] for table in tables] == [3, 3, 3]
