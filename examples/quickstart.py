from projectl_sdk import Client

client = Client("http://127.0.0.1:8000")
table = client.create_game(seats=[{"name": "you"}, {"bot": "greedy"}])


def choose(game, seat):
    actions = client.get_legal_actions(game.id, seat=seat).actions
    return max(actions, key=lambda action: (action.type == "place", action.type == "take", action.type == "upgrade"))


game = client.play(table.game.id, choose, seat=0, token=table.seat_tokens[0])
for player in game.players:
    print(player.name, game.result.scores[player.seat])
