import gzip
import json
import socket
from contextlib import ExitStack
from urllib.parse import urlsplit

import pytest

from tests.support.api import TAKE_A_1, Api, code_of
from tests.support.processes import wait_until

JSON = {"Content-Type": "application/json"}
GOOD = json.dumps({"actions": [TAKE_A_1]})


def send(table, data, headers=JSON):
    return table.api.request("POST", f"{table.path}/actions", table.tokens[0], headers=headers, data=data)


@pytest.mark.parametrize(
    ("data", "expected"),
    [
        (b"", (400, "malformed_json")),
        (b"{", (400, "malformed_json")),
        (GOOD.encode() * 2, (400, "malformed_json")),
        (b"\xff\x00\xfe junk", (400, "malformed_json")),
        ('{"seats": [{"name": "\u0141ukasz"}]}'.encode("cp1250"), (400, "malformed_json")),
        (b'{"actions": NaN}', (400, "malformed_json")),
        (b'{"actions": "\\ud800"}', (400, "malformed_json")),
        (b'{"seat": ' + b"9" * 5000 + b"}", (400, "malformed_json")),
        (b"[" * 30_000 + b"]" * 30_000, (400, "malformed_json")),
        (b" " * 65_537, (413, "too_large")),
        (b"[]", (422, "invalid_request")),
        (b"null", (422, "invalid_request")),
        (b'{"actions": {}}', (422, "invalid_request")),
        (b'{"": 1}', (422, "invalid_request")),
    ],
    ids=lambda value: repr(value)[:30],
)
def test_a_bad_body_gets_its_problem_and_changes_nothing(table, data, expected):
    assert code_of(send(table, data)) == expected
    assert table.read()["version"] == 2


def test_a_chunked_body_is_read_up_to_the_limit(table):
    assert send(table, iter([GOOD[:9].encode(), GOOD[9:].encode()])).status_code == 200
    assert code_of(send(table, iter([GOOD.encode(), b" " * 65_536]))) == (413, "too_large")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_body_saved_by_windows_reads_the_same(table, encoding):
    assert send(table, GOOD.encode(encoding), {"Content-Type": "Application/JSON; charset=x"}).status_code == 200


@pytest.mark.parametrize("headers", [{}, {"Content-Type": "text/plain"}, JSON | {"Content-Encoding": "gzip"}])
def test_a_body_must_be_sent_as_plain_json(table, headers):
    data = gzip.compress(GOOD.encode()) if "Content-Encoding" in headers else GOOD
    assert code_of(send(table, data, headers)) == (415, "unsupported_media_type")


def test_a_body_without_required_fields_may_be_left_out(api, table):
    assert api.request("POST", f"{table.path}/resign", table.tokens[0]).status_code == 200


@pytest.mark.parametrize(("length", "status"), [(10**12, b"413"), (500, b"400")])
def test_a_body_that_is_promised_and_not_sent_is_refused(api, length, status):
    address = urlsplit(api.url)
    with socket.create_connection((address.hostname, address.port), timeout=30) as connection:
        head = f"POST /v1/games HTTP/1.1\r\nHost: x\r\nContent-Type: application/json\r\nContent-Length: {length}"
        connection.sendall(f'{head}\r\n\r\n{{"seats": [{{}}]}}'.encode())
        connection.shutdown(socket.SHUT_WR)
        assert connection.makefile("rb").readline().split()[1] == status


def test_only_so_many_large_uploads_are_held_at_once(serve):
    api = Api(serve("--bot-workers", 0).url)
    address = urlsplit(api.url)

    def upload(size):
        return code_of(api.request("POST", "/v1/records", headers=JSON, data=b"{}".ljust(size)))

    with ExitStack() as stalled:
        held = 0
        while upload(70_000) != (503, "unavailable"):
            held += 1
            assert held < 100
            connection = stalled.enter_context(socket.create_connection((address.hostname, address.port)))
            connection.sendall(b"POST /v1/records HTTP/1.1\r\nHost: x\r\nContent-Length: 8000000\r\n\r\n{")
        assert held >= 16 and upload(60_000) == (422, "invalid_record")
    wait_until(lambda: upload(70_000) == (422, "invalid_record"))


def test_a_record_of_countless_tiny_values_is_refused_unparsed(api):
    response = api.request("POST", "/v1/records", headers=JSON, data=b"[" + b"[]," * 2_000_000 + b"[]]")
    assert code_of(response) == (413, "too_large")


@pytest.mark.parametrize(
    "query",
    [
        "after=-1",
        "after=1.5",
        "after=1_0",
        "after=99999999999",
        "limit=0",
        "limit=1001",
        "wait=61",
        "wait=nan",
        "x=1",
        "after=1&after=2",
    ],
)
def test_a_bad_query_is_refused_not_clamped(api, table, query):
    response = api.get(f"{table.path}/events?{query}")
    assert code_of(response) == (422, "invalid_request")
    assert list(response.json()["errors"]) == [query.partition("=")[0]]


def test_a_route_without_parameters_refuses_one(api, table):
    assert code_of(api.get(table.path, token=None, access_token=table.owner)) == (422, "invalid_request")


@pytest.mark.parametrize(
    "path",
    ["/v2", "/v1//games", "/v1/games/" + "0" * 32, "/v1/games/%00{*}%0a", "/v1/games/%ff", "/v1/tournaments/x/records"],
)
def test_what_does_not_exist_is_a_404_problem(api, path):
    assert code_of(api.get(path)) == (404, "not_found")


def test_a_wrong_method_names_the_right_ones(api):
    response = api.request("PUT", "/v1/games")
    assert code_of(response) == (405, "method_not_allowed")
    assert response.headers["Allow"] == "GET, HEAD, OPTIONS, POST"


@pytest.mark.parametrize(
    ("body", "responses"),
    [
        (b"Content-Length: 9\r\n\r\n123456789", 2),
        (b"Transfer-Encoding: chunked\r\n\r\n" + b"1\r\nx\r\n" * 9 + b"0\r\n\r\n", 1),
    ],
    ids=["of a stated length", "in chunks"],
)
def test_a_body_that_no_route_reads_is_skipped_only_if_that_is_cheap(server, body, responses):
    head = b"GET /healthz HTTP/1.1\r\nHost: x\r\n"
    with socket.create_connection(("127.0.0.1", int(server.url.rpartition(":")[2]))) as connection:
        connection.sendall(head + body + head + b"Connection: close\r\n\r\n")
        assert connection.makefile("rb").read().count(b"200 OK") == responses
