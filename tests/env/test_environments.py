import json
import pickle
from functools import partial
from random import Random

import gymnasium
import numpy as np
import pytest
from gymnasium.error import ResetNeeded
from gymnasium.utils.env_checker import check_env
from gymnasium.wrappers.vector import RecordEpisodeStatistics
from pettingzoo.test import api_test, render_test, seed_test

from projectl import engine, sim
from projectl.bots import BUILT_IN, Bot, play_turn
from projectl.env import ENV_ID, PolicyBot, env, gym_env, vector_env
from projectl.records import read_record
from projectl.sim import actions
from tests.support.games import random_choices

SHORT = {"max_rounds": 6}
TABLES = [
    {"players": 2},
    {"players": 1, "difficulty": "hard"},
    {"players": 4, "preset": "first_edition"},
    {"players": 5, "preset": "quick"},
    {"players": 6, "mode": "turns"},
]


def any_of(mask, rng):
    return rng.choice(np.flatnonzero(mask))


def final_state(record):
    return read_record(json.loads(json.dumps(record))).steps[-1].state


def play_alone(game, seed):
    """Random steps to the end. Gives the sum of the rewards, and the last info."""
    rng, total, ended = Random(seed), 0, False
    _, info = game.reset(seed=seed)
    while not ended:
        observation, reward, ended, _, info = game.step(any_of(info["action_mask"], rng))
        assert observation in game.observation_space
        total += reward
    return total, info


def expected_total(reward, state, seat):
    result = engine.result(state)
    rivals = [score for other, score in enumerate(result["scores"]) if other != seat] or [result["opponent_score"]]
    won = (len(result["winners"]) == 1) if seat in result["winners"] else -1
    return {"win": won, "score": result["scores"][seat], "margin": result["scores"][seat] - max(rivals)}[reward]


@pytest.mark.filterwarnings("ignore:Observation", "ignore:Action mask")
@pytest.mark.parametrize("table", TABLES, ids=str)
def test_the_libraries_own_checkers_pass(table):
    api_test(env(**table, rules=SHORT), num_cycles=300)
    seed_test(lambda: env(**table, rules=SHORT), num_cycles=30)
    check_env(gym_env(**table, seat=None))


def test_games_render_as_text(capsys):
    render_test(env)
    assert "Reserve" in capsys.readouterr().out
    game = env(render_mode="ansi")
    game.reset(seed=4)
    assert game.render() == engine.draw_position(engine.public_view(engine.new_game(2, seed=4)))
    game.step(actions.RECYCLE_IN_ORDER)
    assert game.render().endswith(f"under way: [{actions.RECYCLE_IN_ORDER}]")
    several = vector_env(2, render_mode="ansi")
    several.reset(seed=0)
    assert ["Reserve" in text for text in several.render()] == [True, True]


@pytest.mark.parametrize("reward", ["win", "score", "margin"])
def test_each_agent_s_rewards_add_up_to_the_result_of_the_record(reward):
    for seed in range(8):
        rng = Random(seed)
        game = env(**random_choices(rng, most_rounds=4), reward=reward)
        game.reset(seed=seed)
        totals = dict.fromkeys(game.agents, 0)
        for agent in game.agent_iter():
            observation, earned, ended, _, _ = game.last()
            totals[agent] += earned
            game.step(None if ended else any_of(observation["action_mask"], rng))
        state = final_state(game.record())
        assert list(totals.values()) == [expected_total(reward, state, seat) for seat in range(len(totals))]
        assert np.array_equal(sim.from_state(state), game.position)


class Quitter(Bot):
    def choose(self, view, seat):
        return engine.Resign()


@pytest.mark.parametrize("opponent", ["greedy", "random", "novice", BUILT_IN["greedy"](), Quitter()])
def test_a_game_against_any_bot_is_a_valid_record_and_repeats_with_its_seed(opponent):
    game = gym_env(opponent, players=3, seat=1, reward="margin", rules=SHORT)
    total, info = play_alone(game, seed=2)
    record = game.record(["a", "b", "c"])
    assert total == expected_total("margin", final_state(record), 1)
    assert (info["scores"], info["ranks"]) == (record["result"]["scores"], record["result"]["ranks"])
    play_alone(game, seed=2)
    assert game.record(["a", "b", "c"]) == record


def test_the_record_of_a_running_game_hides_the_decks():
    game = gym_env()
    game.reset(seed=1)
    game.step(actions.TAKE)
    assert game.record()["deal"]["white"][5:] == [None] * 27


def test_an_illegal_action_forfeits_in_gymnasium_and_raises_in_pettingzoo():
    game = gym_env()
    game.reset(seed=0)
    game.step(actions.RECYCLE_IN_ORDER)
    _, reward, ended, _, info = game.step(actions.DONE)
    assert (reward, ended, info["illegal"]) == (-1, True, True)
    assert game.record()["actions"] == [{"seat": 0, "action": {"type": "resign"}}]
    with pytest.raises(ResetNeeded):
        game.step(0)

    several = vector_env(2)
    several.reset(seed=0)
    _, rewards, ended, _, info = several.step([actions.DONE, actions.TAKE])
    assert (rewards.tolist(), ended.tolist(), info["illegal"].tolist()) == ([-1, 0], [True, False], [True, False])
    assert several.record(0)["result"]["reason"] == "forfeit"

    table = env()
    table.reset(seed=0)
    before = table.position
    with pytest.raises(ValueError, match="not legal for player_0"):
        table.step(actions.DONE)
    assert np.array_equal(table.position, before)


@pytest.mark.parametrize("opponent", ["greedy", "random", None])
@pytest.mark.parametrize("table", TABLES, ids=str)
def test_the_vector_environment_plays_the_engine_s_games_one_after_another(table, opponent):
    games, rng, deals = (
        vector_env(3, opponent=opponent, seat=None, reward="margin", rules=SHORT, **table),
        Random(0),
        [],
    )
    observations, info = games.reset(seed=5)
    totals, own = np.zeros((3, table["players"])), np.zeros(3)
    while len(deals) < 6:
        movers = info["seat"]
        observations, rewards, ended, _, info = games.step([any_of(mask, rng) for mask in info["action_mask"]])
        assert observations in games.observation_space
        assert np.array_equal(rewards, info["rewards"][range(3), movers])
        totals, own = totals + info["rewards"], own + rewards
        for game, (position, seat) in enumerate(zip(games.positions, info["seat"], strict=True)):
            assert np.array_equal(observations[game], sim.observe(position, seat))
            legal = [actions.PASS] if ended[game] else sim.legal(position, seat).tolist()
            assert np.flatnonzero(info["action_mask"][game]).tolist() == legal
            if ended[game]:
                state = final_state(record := games.record(game))
                assert np.array_equal(sim.from_state(state), position)
                assert totals[game].tolist() == [expected_total("margin", state, s) for s in range(table["players"])]
                assert opponent is None or own[game] == totals[game, seat]
                deals.append(json.dumps(record["deal"]))
                totals[game] = own[game] = 0
    assert len(set(deals)) == len(deals)


def test_the_registry_and_its_wrappers_work():
    games = RecordEpisodeStatistics(gymnasium.make_vec("ProjectL-v2", 4, reward="score", rules={"max_rounds": 1}))
    first, info = games.reset(seed=3)
    while "episode" not in info:
        info = games.step(info["action_mask"].argmax(axis=1))[4]
    game = info["_episode"].argmax()
    assert info["episode"]["r"][game] == games.unwrapped.record(game)["result"]["scores"][0]
    assert np.array_equal(games.reset(seed=3)[0], first) and not np.array_equal(games.reset()[0], first)


@pytest.mark.parametrize("table", TABLES, ids=str)
def test_frames_follow_the_game_and_keep_one_size_that_a_video_can_have(table):
    game = gym_env(**table, render_mode="rgb_array", rules={"max_rounds": 1})
    game.reset(seed=3)
    frames = [game.render()]
    for action in (actions.TAKE, actions.MASTER):
        assert not game.step(action)[2]
        frames.append(game.render())
    while not game.step(game.action_masks().argmax())[2]:
        pass
    frames.append(game.render())
    ((height, width, colors),) = {frame.shape for frame in frames}
    assert (height % 2, width % 2, colors, frames[0].dtype) == (0, 0, 3, np.uint8)
    assert len({frame.tobytes() for frame in frames}) == len(frames)


def test_every_environment_renders_frames():
    one, several, table = (make(render_mode="rgb_array") for make in (gym_env, partial(vector_env, 2), partial(env, 2)))
    for game in (one, several, table):
        game.reset(seed=1)
        assert "rgb_array" in game.metadata["render_modes"] and game.metadata["render_fps"]
    assert np.array_equal(one.render(), table.render())
    assert [frame.shape for frame in several.render()] == [one.render().shape] * 2


@pytest.mark.parametrize("forfeits", [False, True])
def test_the_last_mask_allows_only_a_pass(forfeits):
    game = gymnasium.make("ProjectL-v2", rules={"max_rounds": 1})
    (_, info), ended = game.reset(seed=0), False
    while not ended:
        _, _, ended, _, info = game.step(actions.DONE if forfeits else info["action_mask"].argmax())
    assert info["illegal"] == forfeits
    for mask in (info["action_mask"], game.unwrapped.action_masks()):
        assert np.flatnonzero(mask).tolist() == [actions.PASS]
    assert game.reset()[1]["action_mask"].sum() > 1


def test_each_agent_s_last_mask_allows_only_a_pass():
    table, last = env(3, rules={"max_rounds": 1}), {}
    table.reset(seed=0)
    for agent in table.agent_iter():
        observation, _, ended, _, _ = table.last()
        last[agent] = np.flatnonzero(observation["action_mask"]).tolist()
        table.step(None if ended else last[agent][0])
    assert list(last.values()) == [[actions.PASS]] * 3


def first_steps(games, seed):
    """Each game's observations, through the end of its first deal and into the next."""
    observations, info = games.reset(seed=seed)
    seen = [observations]
    for _ in range(12):
        observations, _, _, _, info = games.step(info["action_mask"].argmax(axis=1))
        seen.append(observations)
    return np.stack(seen, axis=1).tolist()


@pytest.mark.parametrize("kind", [list, tuple, np.array])
def test_with_a_list_of_seeds_each_game_depends_on_its_own_alone(kind):
    games, alone = (vector_env(count, seat=None, rules={"max_rounds": 1}) for count in (3, 1))
    first, second = first_steps(games, kind([7, 8, 7])), first_steps(games, [None, None, 8])
    assert first[0] == first[2] != first[1] == second[2]
    assert [first[0], second[0]] == first_steps(alone, 7) + first_steps(alone, None)
    assert first_steps(games, 5) == first_steps(vector_env(3, seat=None, rules={"max_rounds": 1}), 5)


@pytest.mark.filterwarnings("ignore:.*out of date")
@pytest.mark.parametrize(
    ("name", "in_vector"), [(ENV_ID, "random"), ("ProjectL-v1", "random"), ("ProjectL-v2", "greedy")]
)
def test_each_id_keeps_its_opponents(name, in_vector):
    assert first_steps(gymnasium.make_vec(name, 2), 1) == first_steps(vector_env(2, opponent=in_vector), 1)
    assert first_steps(gymnasium.make_vec(name, 2, opponent="random"), 1) == first_steps(vector_env(2), 1)
    made, named = gymnasium.make(name, rules=SHORT), gym_env("greedy", rules=SHORT)
    _, info = play_alone(made, seed=1)
    play_alone(named, seed=1)
    assert made.unwrapped.record() == named.record()
    assert info["action_mask"].any() == (name == "ProjectL-v2")


def test_a_pickled_environment_plays_on_alike():
    game = gym_env(rules=SHORT)
    game.reset(seed=1)
    copy = pickle.loads(pickle.dumps(game))
    for each in (game, copy):
        while not each.step(each.action_masks().argmax())[2]:
            pass
    assert copy.record() == game.record() and game.record()["result"]


def test_a_policy_plays_as_a_bot_and_sees_what_the_environment_shows():
    class Last(PolicyBot):
        def choose_step(self, observation, mask):
            seen.append(observation)
            return np.flatnonzero(mask)[-1]

    seen, state, bot = [], engine.new_game(2, seed=7, rules=SHORT), Last()
    while not state.is_over:
        state = play_turn(bot, state, state.to_act[0], seed="")[-1][1]
    game = env(rules=SHORT, seed=7)
    game.reset()
    for expected in seen:
        observation = game.last()[0]
        assert np.array_equal(observation["observation"], expected)
        game.step(np.flatnonzero(observation["action_mask"])[-1])
    assert game.record()["result"] == engine.result(state)


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: env(7), "1 to 6 seats"),
        (lambda: env(max_rounds=3), "single rules go into rules"),
        (lambda: env(reward="points"), "win, score or margin"),
        (lambda: env(render_mode="video"), "ansi, human or rgb_array"),
        (lambda: gym_env("nobody"), "is no bot"),
        (lambda: gym_env(Quitter), "object with a choose method"),
        (lambda: gym_env(seat=2), "seat must be from 0 to 1"),
        (lambda: vector_env(0), "count must be from 1"),
        (lambda: vector_env(2, opponent="expert"), "random or greedy"),
        (lambda: vector_env(2, seed=-1).reset(), "seed must be from 0"),
        (lambda: vector_env(2).reset(seed=[1, -1]), "seed must be from 0"),
        (lambda: vector_env(2).reset(seed=[1]), "one for each of the 2 games, not 1"),
    ],
)
def test_a_bad_option_is_named(make, message):
    with pytest.raises(ValueError, match=message):
        make()


@pytest.mark.parametrize("action", [-1, sim.ACTION_COUNT, 2**70, 1.0, None, True, "0", actions.RESIGN])
def test_an_action_outside_the_space_raises(action):
    for game, given in ((env(), action), (gym_env(), action), (vector_env(1), [action]), (vector_env(2), [0])):
        with pytest.raises(ResetNeeded):
            game.step(given)
        game.reset()
        with pytest.raises((TypeError, ValueError), match="action"):
            game.step(given)
