"""Environments for reinforcement learning, on the simulator: PettingZoo, Gymnasium, and Gymnasium's vector API.

>>> game = gym_env(opponent="greedy")
>>> observation, info = game.reset(seed=1)
>>> observation, reward, terminated, truncated, info = game.step(game.action_space.sample(info["action_mask"]))
"""

from typing import Any, cast

try:
    import gymnasium
    import numba as _numba  # noqa: F401
    import pettingzoo as _pettingzoo  # noqa: F401
except ModuleNotFoundError as error:
    raise ModuleNotFoundError(
        f'The environments need {error.name}, which is not installed. Run: pip install "projectl[rl]"', name=error.name
    ) from error

from .aec import ProjectLAECEnv
from .policy_bot import PolicyBot
from .single import Opponent, ProjectLEnv
from .vector import ProjectLVectorEnv

ENV_ID = "ProjectL-v1"  # Programs that use this name keep their opponents.
_NEWEST_ID = "ProjectL-v2"

_VECTOR = f"{__name__}:ProjectLVectorEnv"
gymnasium.register(ENV_ID, f"{__name__}.single:ProjectLEnvV1", vector_entry_point=_VECTOR)
gymnasium.register(_NEWEST_ID, f"{__name__}:ProjectLEnv", vector_entry_point=_VECTOR, kwargs={"opponent": "greedy"})


def env(players: int = 2, **options: Any) -> ProjectLAECEnv:
    """A PettingZoo environment with an agent in each seat. `options` are those of `ProjectLAECEnv` and `new_game`."""
    return ProjectLAECEnv(players, **options)


def gym_env(opponent: Opponent = "greedy", **options: Any) -> ProjectLEnv:
    """A Gymnasium environment for one seat. `options` are those of `ProjectLEnv` and `new_game`."""
    # Going through the registry gives it a `spec`.
    made = gymnasium.make(_NEWEST_ID, disable_env_checker=True, opponent=opponent, **options)
    return cast(ProjectLEnv, made.unwrapped)


def vector_env(count: int, **options: Any) -> ProjectLVectorEnv:
    """`count` games that step in one compiled call. `options` are those of `ProjectLVectorEnv` and `new_game`."""
    return ProjectLVectorEnv(count, **options)


def warm_up() -> None:
    """Compile the environments, or load them from the cache, so that no later call waits."""
    single, several = ProjectLEnv(), ProjectLVectorEnv(1)
    single.step(single.reset()[1]["action_mask"].argmax())
    several.step(several.reset()[1]["action_mask"].argmax(axis=1))


__all__ = [
    "ENV_ID",
    "PolicyBot",
    "ProjectLAECEnv",
    "ProjectLEnv",
    "ProjectLVectorEnv",
    "env",
    "gym_env",
    "vector_env",
    "warm_up",
]
