"""`projectl mcp`, as the official client sees it."""

import asyncio
import re
import secrets

import pytest

from projectl_sdk import Client
from tests.support.processes import PROJECTL, environment

mcp = pytest.importorskip("mcp")


def converse(server, conversation, **variables):
    async def main():
        arguments = [*PROJECTL[1:], "mcp", "--url", server.url]
        command = mcp.StdioServerParameters(command=PROJECTL[0], args=arguments, env=environment(variables))
        async with mcp.Client(command) as client:

            async def call(tool, fails=False, **arguments):
                result = await client.call_tool(tool, arguments)
                assert result.is_error == fails, result.content
                return result.content[0].text

            await conversation(client, call)

    asyncio.run(main())


def move_in(text):
    """The last placement or else the first action on offer, from the text alone."""
    legal = text.partition("a|b):\n")[2]
    placements = re.findall(r"^\w+ on \w+ \w+", legal, re.MULTILINE)
    whole = legal.splitlines()[0].split(" | ")
    return whole[-1] if whole[0] == "finish" else (placements or whole[:1])[-1]


def test_a_guest_reads_the_rules_plays_a_whole_game_and_reviews_it(server):
    async def conversation(client, call):
        rules = (await client.read_resource("projectl://rules")).contents[0].text
        assert "## A turn" in rules and "blind white" in rules
        text = await call("create_game", opponents=["greedy"], preset="quick")
        game_id = re.match(r"Game (\w+)", text)[1]
        assert game_id in await call("list_games")
        assert "Legal here: take" in await call("play", fails=True, game_id=game_id, actions="take W99")
        assert "game_not_over" in await call("review_game", fails=True, game_id=game_id)
        heard = ""
        while "The game is over" not in text:
            if "It is your turn" in text:
                heard += (text := await call("play", game_id=game_id, actions=move_in(text)))
            else:
                heard += (text := await call("read_game", game_id=game_id))
        assert "Result (the deck ran out)" in text and "Seat 1 (greedy) played: " in heard
        if Client(server.url).get_catalog().analysis:
            while "Call review_game again" in (review := await call("review_game", game_id=game_id)):
                pass
            assert "Mean loss" in review

    converse(server, conversation)


def test_a_player_joins_a_private_game_and_resigns(server):
    client = Client(server.url)
    model, host = (client.create_player(secrets.token_hex(8)) for _ in range(2))
    seats = [{"player": model.player.name}, {"player": host.player.name}]
    game = client.create_game(seats, visibility="private", turn_seconds=600, token=host.token).game

    async def conversation(_, call):
        assert f"{game.id} (waiting): open for {model.player.name}" in await call("list_games")
        assert "It is your turn, with" in await call("join_game", game_id=game.id)
        assert "The game is over" in await call("play", game_id=game.id, actions="resign")
        assert "no id" in await call("read_game", fails=True, game_id="..")

    converse(server, conversation, PROJECTL_TOKEN=model.token)


def test_a_guests_list_leaves_out_a_game_that_was_deleted(server):
    client = Client(server.url)
    created = client.create_game([{"name": "Ann"}, {"open": True}], visibility="public")

    async def conversation(_, call):
        await call("join_game", game_id=created.game.id)
        client.delete_game(created.game.id, token=created.owner_token)
        assert (await call("list_games")).startswith("Yours: none")

    converse(server, conversation)


def test_a_model_is_advised_in_its_own_terms_and_leaves_no_empty_table(server):
    client = Client(server.url)
    closed = client.create_game([{"name": "Ann"}, {"open": True}]).game

    async def conversation(_, call):
        assert "`invite_token`" in await call("join_game", fails=True, game_id=closed.id)
        assert "Call join_game" in await call("play", fails=True, game_id=closed.id, actions="get 1")
        assert '"@" with' in await call("create_game", fails=True, opponents=["bob"])
        game_id = (await call("create_game", opponents=["open"])).split()[1].rstrip(".")
        assert "You have left" in await call("play", game_id=game_id, actions="resign")
        assert game_id not in await call("list_games")

    converse(server, conversation)
