"""One player plays 100 games at once, and learns of every turn from one feed. It needs the extra `async`.

python examples/host_games.py [URL]
"""

import asyncio
import secrets
import sys

from projectl_sdk import AsyncClient
from projectl_sdk.models import Action, Game

GAMES = 100


def choose(game: Game, seat: int) -> Action:
    assert game.legal_actions
    return max(game.legal_actions.actions, key=lambda action: (action.type == "place", action.type == "upgrade"))


async def main(url: str) -> None:
    async with AsyncClient(url) as guest:
        created = await guest.create_player(f"host-{secrets.token_hex(4)}", bot=True)
        client = guest.with_token(created.token)
        seats = [{"player": created.player.name}, {"bot": "random"}]
        await asyncio.gather(*(client.create_game(seats, rules={"max_rounds": 1}) for _ in range(GAMES)))
        await client.host(choose, until=lambda unfinished: not unfinished)
        results = [game.result async for game in client.iter_my_games(limit=100) if game.result]
        print(f"Finished {len(results)} games, and won {sum(0 in result.winners for result in results)}.")
        await client.delete_me()


if __name__ == "__main__":
    asyncio.run(main(sys.argv[1] if len(sys.argv) > 1 else "http://127.0.0.1:8000"))
