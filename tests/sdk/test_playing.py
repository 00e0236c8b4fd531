import asyncio
import itertools
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from projectl_sdk import AsyncClient, errors, models
from tests.support.processes import REPO, wait_until
from tests.support.proxy import CUT, DROP
from tests.support.retrying_client import AGAINST_A_BOT, BOTS, PEOPLE, SHORT, TAKE_A_PIECE


def take_a_piece(game, seat):
    return models.Finish() if game.phase == "finishing_touches" else TAKE_A_PIECE


@pytest.mark.slow
def test_the_quickstart_plays_a_whole_game(server):
    script = (REPO / "examples/quickstart.py").read_text().replace("http://127.0.0.1:8000", server.url)
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True)
    scores = {name: int(score) for name, score in map(str.split, done.stdout.splitlines())}
    assert list(scores) == ["you", "greedy"] and scores["greedy"] > 0


@pytest.mark.slow
def test_a_seat_is_played_to_the_end_through_lost_replies_and_asked_once_an_action(proxied, proxy):
    table, asked = proxied.create_game(AGAINST_A_BOT, rules=SHORT), []
    proxy.faults = itertools.cycle([None, DROP, None, CUT])

    def choose(game, seat):
        asked.append(game.ply)
        return take_a_piece(game, seat)

    game = proxied.play(table.game.id, choose, seat=0, token=table.seat_tokens[0])
    assert game.status == "finished"
    assert asked == [ply for ply, move in enumerate(proxied.get_record(game.id).actions) if move.seat == 0]


def test_a_seat_waits_for_the_game_to_start_and_may_send_batches_or_resign(client):
    table = client.create_game([{"name": "left"}, {"open": True}])
    with ThreadPoolExecutor() as pool:
        left = pool.submit(client.play, table.game.id, lambda *_: [TAKE_A_PIECE] * 3, seat=0, token=table.owner_token)
        joined = client.join_game(table.game.id, "right", token=table.invite_token)
        game = client.play(table.game.id, lambda *_: models.Resign(), seat=joined.seat, token=joined.token)
    assert left.result() == game
    assert (game.ply, game.players[1].out) == (4, "resign")


def test_an_illegal_choice_is_raised_unless_the_game_moved_on(client, other):
    table = client.create_game(PEOPLE)
    left = client.with_token(table.seat_tokens[0])
    with pytest.raises(errors.ActionNotAllowed):
        left.play(table.game.id, lambda *_: models.Pass(), seat=0)
    with pytest.raises(ValueError, match="seats 0 to 1"):
        left.play(table.game.id, take_a_piece, seat=2)

    def overtaken(game, seat):
        other.resign(game.id, token=table.seat_tokens[1])
        return TAKE_A_PIECE

    assert left.play(table.game.id, overtaken, seat=0).result.winners == [0]


def test_following_gives_each_event_once_through_lost_replies_and_ends(proxied, proxy):
    game_id = proxied.create_game(BOTS, rules=SHORT).game.id
    proxy.faults = itertools.cycle([DROP, None, CUT, None])
    events = list(proxied.follow(game_id))
    proxy.fail()
    assert [event.version for event in events] == list(range(1, proxied.get_game(game_id).version + 1))
    assert events[-1].type == "finished"
    assert list(proxied.follow(game_id, after=5)) == events[5:]
    assert list(proxied.follow(game_id, after=len(events))) == []


def test_following_goes_on_past_an_end_that_was_undone(client):
    table = client.create_game(PEOPLE, undo="free")
    left = client.with_token(table.seat_tokens[0])
    left.resign(table.game.id)
    reopened = left.undo(table.game.id).game
    follower = client.follow(table.game.id)
    assert [event.type for event in itertools.islice(follower, reopened.version)][-2:] == ["finished", "undone"]
    left.resign(table.game.id)
    assert [event.type for event in follower] == ["action", "finished"]


@pytest.mark.slow
def test_an_entrant_plays_all_its_games_through_lost_replies(proxied, proxy):
    made = proxied.create_tournament([{"name": "mine"}, "random"], games=4, rules={"max_rounds": 1})
    proxy.faults = itertools.cycle([None, None, None, DROP])
    tournament = proxied.play_tournament(made.tournament.id, take_a_piece, token=made.entrant_tokens[0])
    games = list(proxied.iter_tournament_games(tournament.id, limit=3))
    assert (tournament.status, tournament.played) == ("finished", 4)
    assert [game.result.reason for game in games] == ["round_limit"] * 4


def test_an_entrant_stops_when_the_tournament_is_cancelled(client):
    made = client.create_tournament([{"name": "left"}, {"name": "right"}])
    with ThreadPoolExecutor() as pool:
        ended = pool.submit(client.play_tournament, made.tournament.id, take_a_piece, token=made.entrant_tokens[0])
        client.cancel_tournament(made.tournament.id, token=made.owner_token)
    assert ended.result().status == "cancelled"


def test_a_download_of_records_that_breaks_off_gives_each_once(client, proxied, proxy):
    tournament_id = client.create_tournament(["random", "random"], games=6, rules=SHORT).tournament.id
    wait_until(lambda: client.get_tournament(tournament_id).status == "finished")
    records = list(client.get_tournament_records(tournament_id))
    proxy.fail(CUT, DROP, CUT)
    assert list(proxied.get_tournament_records(tournament_id)) == records
    assert (len(records), len(proxy.requests)) == (6, 4)


@pytest.mark.slow
def test_the_hosting_example_finishes_100_games_on_one_feed(server):
    done = subprocess.run([sys.executable, REPO / "examples/host_games.py", server.url], capture_output=True, text=True)
    assert done.stdout.startswith("Finished 100 games"), done.stderr


def test_legal_actions_come_with_the_game_and_cost_no_request(proxied, proxy, other):
    table, asked = proxied.create_game([{"name": "alone"}], rules=SHORT), []
    proxy.fail()

    def choose(game, seat):
        asked.append(game.legal_actions == other.get_legal_actions(game.id))
        return game.legal_actions.actions[0]

    game = proxied.play(table.game.id, choose, seat=0, token=table.seat_tokens[0])
    assert all(asked) and len(proxy.requests) == len(asked) + 1 == game.ply + 1
    assert game == other.get_game(game.id)


def test_a_move_chosen_for_a_position_since_undone_is_chosen_again(client, other):
    table, asked = client.create_game(PEOPLE), []
    left = other.with_token(table.seat_tokens[0])
    left.act(table.game.id, [TAKE_A_PIECE] * 3)

    def choose(game, seat):
        asked.append(game.ply)
        if len(asked) > 1:
            return models.Resign()
        left.undo(game.id)
        left.act(game.id, [models.TakeBlind(color="white")])
        return models.TakeBlind(color="black")

    game = client.play(table.game.id, choose, seat=1, token=table.seat_tokens[1])
    assert (asked, game.players[1].puzzles) == ([3, 3], [])


def test_a_slow_seat_keeps_its_move_while_another_acts_at_once(client, other):
    table, asked = client.create_game([{"name": f"p{seat}"} for seat in range(5)]), []
    rival, mine = table.game.to_act

    def choose(game, seat):
        asked.append(game.legal_actions.seat)
        other.act(game.id, [TAKE_A_PIECE], token=table.seat_tokens[rival])
        return TAKE_A_PIECE

    game = client.play_turn(table.game.id, choose, seat=mine, token=table.owner_token)
    assert (asked, game.ply) == ([mine] * 3, 6)


def test_a_seat_chooses_again_when_another_takes_the_last_piece(client, other):
    table = client.create_game([{"name": f"p{seat}"} for seat in range(5)], rules={"pieces_per_shape": 6})
    rival, mine = table.game.to_act
    assert table.game.reserve["1"] == 1
    asked = []

    def choose(game, seat):
        asked.append(game.ply)
        if len(asked) > 1:
            return models.Resign()
        other.act(game.id, [TAKE_A_PIECE], token=table.seat_tokens[rival])
        return TAKE_A_PIECE

    game = client.play_turn(table.game.id, choose, seat=mine, token=table.seat_tokens[mine])
    assert (asked, game.players[mine].out) == ([0, 1], "resign")


@pytest.mark.parametrize(
    ("policy", "answer"),
    [({}, "undo_declined"), ({"accept_undo": lambda game, seat: game.undo_request.to_ply == 0}, "undo_accepted")],
)
def test_a_waiting_seat_answers_an_undo_request(client, other, policy, answer):
    table = client.create_game(PEOPLE)
    left = other.with_token(table.seat_tokens[0])
    with ThreadPoolExecutor() as pool:
        right = pool.submit(client.play, table.game.id, take_a_piece, seat=1, token=table.seat_tokens[1], **policy)
        left.act(table.game.id, [models.TakeBlind(color="white")])
        asked = left.undo(table.game.id).game
        events = left.get_events(asked.id, after=asked.version, wait=30).events
        left.resign(asked.id)
    assert (events[0].type, events[0].seat, right.result().result.winners) == (answer, 1, [1])


@pytest.mark.parametrize(
    ("policy", "log"),
    [(False, ["undo_declined", *["action"] * 3]), (True, ["undo_accepted", "undone"]), (None, ["action"] * 3)],
)
def test_an_undo_request_that_comes_while_a_seat_thinks_costs_no_second_thought(client, other, policy, log):
    table, asked = client.create_game(PEOPLE), []
    left = other.with_token(table.seat_tokens[0])
    left.act(table.game.id, [TAKE_A_PIECE, TAKE_A_PIECE, models.TakeBlind(color="white")])

    def choose(game, seat):
        asked.append(left.undo(game.id).game.version)
        return [TAKE_A_PIECE] * 3

    client.play_turn(table.game.id, choose, seat=1, token=table.seat_tokens[1], accept_undo=policy)
    (version,) = asked
    assert [event.type for event in left.get_events(table.game.id, after=version).events] == log


@pytest.mark.parametrize(("options", "most"), [({}, 1), ({"games_at_once": 3}, 3)])
def test_an_entrant_has_as_many_games_open_as_it_says(client, other, options, most):
    made, running = client.create_tournament([{"name": "mine"}, "random"], games=4, rules={"max_rounds": 1}), []

    def choose(game, seat):
        running.append(len(other.list_tournament_games(made.tournament.id, status="active").games))
        return game.legal_actions.actions[0]

    client.play_tournament(made.tournament.id, choose, token=made.entrant_tokens[0], **options)
    assert max(running) == most


@pytest.mark.slow
def test_coroutines_choose_and_many_seats_wait_at_once_without_starving_a_move(server):
    async def choose(game, seat):
        await asyncio.sleep(0)
        return models.Resign()

    async def main():
        async with AsyncClient(server.url) as client:
            table = await client.create_game(PEOPLE)
            game_id, (left, right) = table.game.id, table.seat_tokens
            polls = [client.get_events(game_id, after=table.game.version, wait=60) for _ in range(110)]
            waiting = asyncio.gather(*polls, client.play(game_id, choose, seat=1, token=right))
            await asyncio.sleep(0.1)
            await client.act(game_id, [TAKE_A_PIECE] * 3, token=left)
            return await waiting

    *pages, game = asyncio.run(main())
    assert all(page.events for page in pages) and game.result.winners == [0]


def test_a_move_may_be_text_and_the_seat_is_the_tokens(client):
    table = client.create_game(PEOPLE)
    first = client.play_turn(table.game.id, lambda *_: "get 1, Blind White, get 1", token=table.seat_tokens[0])
    assert (first.to_act, len(first.players[0].puzzles), first.created_at) == ([1], 1, table.game.created_at)
    with pytest.raises(ValueError, match="Give a seat's token, or `seat`"):
        client.play(table.game.id, take_a_piece, token=table.owner_token)
    assert client.play(table.game.id, lambda *_: "resign", token=table.seat_tokens[1]).players[1].out == "resign"
