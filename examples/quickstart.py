from projectl_sdk import Client

client = Client("http://127.0.0.1:8000")
created = client.create_game(seats=[{"name": "you"}, {"bot": "greedy"}])


def choose(game, seat):
    actions = game.legal_actions.actions
    return max(actions, key=lambda action: (action.type == "place", action.type == "take", action.type == "upgrade"))


game = client.play(created.game.id, choose, seat=0, token=created.seat_tokens[0])
for player in game.players:
    print(player.name, game.result.scores[player.seat])
