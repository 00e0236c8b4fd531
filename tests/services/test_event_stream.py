"""Following a log while its game changes."""

from projectl.services import event_stream
from projectl.services.event_stream import Cursor, Ending
from projectl.services.games.transaction import remove_game
from tests.support.stores import create, load


def test_a_private_game_that_goes_between_a_read_and_its_check_ends_the_stream_as_deleted(store):
    game_id, callers = create(store, {}, {}, visibility="private")
    game = load(store, game_id)
    log = event_stream.game_log(store, game, callers[0])

    def read_and_delete(after, limit):
        page = log.read(after, limit)
        remove_game(store, game)
        return page

    runs = event_stream.follow(store, log._replace(read=read_and_delete), Cursor(game.version))
    assert list(runs) == [Ending("deleted", game.version)]
