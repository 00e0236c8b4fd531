import pytest

from projectl import engine
from tests.support.api import body_of, code_of, position_of

TWO = [{"name": "left"}, {"name": "right"}]


def test_a_new_game_has_tokens_for_people_only(api):
    table = api.create([{"name": "left"}, {"bot": "greedy"}, {"open": True}])
    game = table.created["game"]
    assert [token is not None for token in table.tokens] == [True, False, False]
    assert [(p["name"], p["bot"], p["open"]) for p in game["players"]] == [
        ("left", None, False),
        ("greedy", "greedy", False),
        (None, None, True),
    ]
    assert (game["status"], game["version"], game["ply"], game["deal_known"]) == ("waiting", 1, 0, False)
    assert (game["undo"], game["visibility"], game["decks"]) == ("consent", "unlisted", {"white": 28, "black": 10})
    assert table.read() == game


def test_a_full_table_starts_at_once(table):
    assert [event["type"] for event in table.events()] == ["created", "started"]
    assert table.read()["status"] == "active"


@pytest.mark.parametrize("seed", [7, -1, 2**64 - 1, "", "any text ☃"])
def test_a_seed_gives_the_engines_deal(api, seed):
    game = api.create(seed=seed).read()
    assert position_of(game) == engine.public_view(engine.new_game(2, seed=seed))
    assert game["deal_known"]


def test_without_a_seed_deals_differ(api):
    assert api.create().read()["rows"] != api.create().read()["rows"]


def test_the_mode_follows_from_the_seats(api):
    modes = [api.create(seats).read()["mode"] for seats in range(1, 7)]
    assert modes == ["solo", "turns", "turns", "turns", "line_clear", "line_clear"]


def test_options_go_on_top_of_a_preset(api):
    presets = body_of(api.get("/v1/catalog"))["presets"]
    assert api.create(preset="quick", rules={"recycle": True}).read()["rules"] == presets["quick"] | {"recycle": True}


def test_shuffled_seats_keep_their_tokens(api):
    first_seats = set()
    for _ in range(25):
        table = api.create([{"name": "left"}, {"open": True}], shuffle_seats=True)
        players = table.created["game"]["players"]
        assert [token is None for token in table.tokens] == [player["open"] for player in players]
        first_seats.add(players[0]["name"])
    assert first_seats == {"left", None}


@pytest.mark.parametrize("name", ["<img src=x onerror=alert(1)>", '=cmd|"a",{b}:*', "名前 🎲", "x" * 64])
def test_a_name_stays_as_it_was_typed(api, name):
    table = api.create([{"name": name}])
    assert table.read()["players"][0]["name"] == table.read("/record")["seats"][0]["name"] == name


@pytest.mark.parametrize(
    ("body", "path", "says"),
    [
        ({"seats": []}, "seats", "1 to 6"),
        ({"seats": TWO * 4}, "seats", "1 to 6"),
        ({"seats": None}, "seats", "null"),
        ({"seats": [{"bot": "os:system"}]}, "seats.0.bot", "random, novice, greedy"),
        ({"seats": [{"name": "x" * 65}]}, "seats.0.name", "64"),
        ({"seats": [{"name": "a\nb"}]}, "seats.0.name", "control"),
        ({"seats": [{"open": "yes"}]}, "seats.0.open", "true or false"),
        ({"seats": [{"open": True, "bot": "greedy"}]}, "seats.0", "open seat"),
        ({"colour": 1}, "colour", "Unknown field"),
        ({"mode": "solo"}, "mode", "use turns"),
        ({"mode": "chess"}, "mode", "turns, solo or line_clear"),
        ({"difficulty": "hard"}, "difficulty", "Only solo"),
        ({"preset": "slow"}, "preset", "standard, first_edition or quick"),
        ({"rules": {"undo": True}}, "rules.undo", "may_pass"),
        ({"rules": {"refill": "never"}}, "rules.refill", "immediate, end_of_turn or end_of_round"),
        ({"rules": {"max_rounds": 501}}, "rules.max_rounds", "1 to 500"),
        ({"rules": {"pieces_per_shape": 1}}, "rules.pieces_per_shape", "at least 2"),
        ({"rules": []}, "rules", "object"),
        ({"seed": 1.5}, "seed", "whole number"),
        ({"seed": True}, "seed", "whole number"),
        ({"seed": 1, "deal": {"white": [], "black": [None] * 5}}, "deal", "one of them"),
        ({"deal": {"white": ["W01", "W01"], "black": [None] * 5}}, "deal.white.1", "twice"),
        ({"deal": {"white": [], "black": [None] * 4}}, "deal.black", "stay in the deck"),
        ({"turn_seconds": 0}, "turn_seconds", "from 1"),
        ({"turn_seconds": "5"}, "turn_seconds", "whole number"),
        ({"undo": True}, "undo", "off, consent or free"),
    ],
)
def test_a_bad_choice_is_refused_with_its_path_and_the_way_out(api, body, path, says):
    response = api.post("/v1/games", {"seats": TWO} | body)
    assert code_of(response) == (422, "invalid_request")
    assert says in response.json()["errors"][path][0]
    assert says in response.json()["detail"]


def test_the_catalog_is_enough_to_fill_a_form(api):
    catalog = body_of(api.get("/v1/catalog"))
    assert (len(catalog["shapes"]), len(catalog["puzzles"])) == (9, 56)
    assert [len(shape["orientations"]) for shape in catalog["shapes"].values()] == [1, 2, 2, 4, 2, 1, 8, 4, 4]
    assert [option["name"] for option in catalog["options"]] == list(catalog["presets"]["standard"])
    for option in catalog["options"]:
        values = {"boolean": [True, False], "choice": option["choices"], "integer": [option["maximum"]]}
        for value in values[option["type"]] + [None] * option["nullable"]:
            assert api.create(6, rules={option["name"]: value}).created["game"]["rules"][option["name"]] == value
