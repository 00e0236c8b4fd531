"""Train a policy with MaskablePPO, and play it as an ordinary bot. It needs the extra `rl`, and sb3-contrib.

python examples/train_ppo.py 300000
projectl arena examples/train_ppo.py:Trained random --games 60
"""

import sys
import time

import torch
from gymnasium.wrappers import ClipReward, TransformObservation
from sb3_contrib import MaskablePPO
from stable_baselines3.common.env_util import make_vec_env

from projectl import sim
from projectl.env import PolicyBot, gym_env

MODEL_FILE = "ppo.zip"
PARTS = sim.observation_parts(2)


def features(observation):
    """A network learns faster without the few large numbers, such as the round limit and the reserve's counts."""
    observation = observation.clip(-3, 3)
    observation[PARTS["setup"]] = observation[PARTS["reserve"]] = observation[PARTS["recycled"]] = 0
    return observation


def make_env():
    # A take lowers the score until its puzzle is complete. If losses counted, the policy would learn never to take.
    game = ClipReward(gym_env(opponent="greedy", seat=None, reward="score"), min_reward=0)
    return TransformObservation(game, features, game.observation_space)


class Trained(PolicyBot):
    def __init__(self, file=MODEL_FILE):
        super().__init__()
        torch.set_num_threads(1)
        self.model = MaskablePPO.load(file)

    def choose_step(self, observation, mask):
        return int(self.model.predict(features(observation), action_masks=mask, deterministic=True)[0])


def train(steps):
    torch.set_num_threads(1)
    torch.distributions.Distribution.set_default_validate_args(False)  # These checks are slow with so many actions.
    games = make_vec_env(make_env, n_envs=32, seed=0)
    model = MaskablePPO(
        "MlpPolicy", games, n_steps=128, batch_size=256, n_epochs=2, learning_rate=1e-3, gamma=0.9, seed=0, verbose=1
    )
    model.learn(steps, log_interval=10).save(MODEL_FILE)
    print(f"Saved {MODEL_FILE} after {time.process_time():.0f} s of CPU.")


if __name__ == "__main__":
    train(int(sys.argv[1]) if sys.argv[1:] else 300_000)
