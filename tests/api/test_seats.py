import pytest

from tests.support.api import TAKE_A_1, Api, body_of, code_of

READS = ["", "/legal-actions", "/events", "/replay/0", "/record"]


def test_only_the_seat_or_the_owner_acts(api, table):
    def act(token, **body):
        return api.post(f"{table.path}/actions", {"actions": [TAKE_A_1], **body}, token)

    assert code_of(act(None)) == code_of(act("junk")) == code_of(act(api.create().tokens[0])) == (401, "unauthorized")
    assert act(None).headers["WWW-Authenticate"] == "Bearer"
    assert code_of(act(table.invite, seat=0)) == code_of(act(table.tokens[1], seat=0)) == (403, "forbidden")
    assert code_of(act(table.owner)) == code_of(act(table.owner, seat=2)) == (422, "invalid_request")
    assert table.read()["ply"] == 0
    assert act(table.owner, seat=0).ok and act(table.tokens[0], seat=0).ok


def test_the_owner_cannot_act_for_a_guest_or_a_bot(api):
    table = api.create([{"open": True}, {"bot": "greedy"}])
    api.post(f"{table.path}/join", {"name": "guest"}, table.invite)
    for seat in (0, 1):
        assert code_of(api.post(f"{table.path}/resign", {"seat": seat}, table.owner)) == (403, "forbidden")


def test_a_private_game_opens_to_its_tokens_alone(api, table):
    private = api.create(visibility="private")
    for part in READS:
        assert api.get(table.path + part).ok
        assert all(api.get(private.path + part, token).ok for token in (private.invite, private.tokens[1]))
    for token in (None, table.owner):
        assert {code_of(api.get(private.path + part, token)) for part in [*READS, "/stream"]} == {(401, "unauthorized")}
        assert code_of(api.post(f"{private.path}/fork", {}, token)) == (401, "unauthorized")


def test_guests_join_by_invitation_and_the_last_starts_the_game(api):
    table = api.create([{"open": True}, {"name": "host"}, {"open": True}], turn_seconds=600)

    def join(token, **body):
        return api.post(f"{table.path}/join", {"name": "guest", **body}, token)

    assert (code_of(join(None)), code_of(join(table.tokens[1]))) == ((401, "unauthorized"), (403, "forbidden"))
    assert code_of(join(table.invite, seat=1)) == (409, "seat_taken")
    first = body_of(join(table.invite, seat=2))
    assert (first["seat"], first["game"]["status"], first["game"]["deadline"]) == (2, "waiting", None)
    last = body_of(join(table.invite))
    assert (last["seat"], last["game"]["status"]) == (0, "active") and last["game"]["deadline"]
    assert [event["type"] for event in table.events()] == ["created", "joined", "joined", "started"]
    assert code_of(join(table.invite)) == (409, "seat_taken")
    table.tokens[0] = last["token"]
    assert table.play(0, TAKE_A_1)["players"][0]["name"] == "guest"


def test_a_bot_starts_once_the_table_is_full(api):
    table = api.create([{"bot": "greedy"}, {"open": True}], visibility="public")
    assert body_of(api.post(f"{table.path}/join", {"name": "guest"}))["game"]["ply"] == 0
    assert table.wait_until(lambda game: game["to_act"] == [1])["ply"] == 3


def test_a_seat_that_resigns_is_skipped_and_ranks_last(api):
    table = api.create(3)
    assert body_of(table.send("resign", 1))["game"]["players"][1]["out"] == "resign"
    assert code_of(table.send("resign", 1)) == (409, "not_your_turn")
    assert table.end_turn(0)["to_act"] == [2]
    answer = body_of(table.send("resign", 0))
    assert [event["type"] for event in answer["events"]] == ["action", "finished"]
    assert (answer["game"]["result"]["reason"], answer["game"]["result"]["winners"]) == ("forfeit", [2])
    assert table.read("/record")["actions"][0] == {"seat": 1, "action": {"type": "resign"}}


def test_only_the_owner_deletes(api, table):
    assert code_of(api.request("DELETE", table.path)) == (401, "unauthorized")
    assert code_of(api.request("DELETE", table.path, table.tokens[0])) == (403, "forbidden")
    assert api.request("DELETE", table.path, table.owner).status_code == 204
    assert {code_of(api.get(table.path + part)) for part in READS} == {(404, "not_found")}
    assert code_of(table.act(0, TAKE_A_1)) == (404, "not_found")


def listed(api, **query):
    ids = []
    while True:
        page = body_of(api.get("/v1/games", **query))
        ids += [game["id"] for game in page["games"]]
        if not page["next_cursor"]:
            return ids
        query["cursor"] = page["next_cursor"]


def test_the_public_list_pages_from_the_newest_and_follows_each_status(serve, redis_url):
    api = Api(serve("--redis-url", redis_url, "--key-prefix", "listing", "--bot-workers", 0).url)
    api.create()
    api.create(visibility="private")
    tables = [api.create([{}, {"open": True}], visibility="public") for _ in range(12)][::-1]
    for table in tables[:5]:
        api.post(f"{table.path}/join", {"name": "guest"})
    tables[0].send("resign", 0)
    api.request("DELETE", tables[-1].path, tables[-1].owner)
    ids = [table.id for table in tables[:-1]]
    assert listed(api, limit=4) == listed(api, limit=11) == listed(api, status="", cursor="", limit="") == ids
    by_status = [listed(api, status=status, limit=3) for status in ("finished", "active", "waiting")]
    assert by_status == [ids[:1], ids[1:5], ids[5:]]


@pytest.mark.parametrize("query", [{"cursor": "junk"}, {"status": "over"}, {"limit": 101}])
def test_a_bad_listing_query_is_refused(api, query):
    assert code_of(api.get("/v1/games", **query)) == (422, "invalid_request")
