"""Train a policy that beats `greedy`: first by imitation, and then by PPO. It needs the extra `rl`, and PyTorch.

projectl arena champion,budget=300 greedy --games 400 --seed 1 --records teacher.jsonl
projectl export teacher.jsonl --steps teacher.npz
python examples/train_ppo.py --imitate teacher.npz
projectl arena examples/train_ppo.py:Trained greedy --games 200 --seed 2

The network has no output for each of the 1,672 indices. It gets the features of a legal step from step_features.py,
and gives that step a score. So what it learns about one piece, card or place holds for all the others.
"""

import time
from collections.abc import Iterator
from typing import NamedTuple
from zipfile import BadZipFile

import click
import numpy as np
import torch
from numpy import ndarray
from step_features import GROUP, ME, OBSERVATION_SIZE, POINTS, RIVAL, SCORE, STATE_SIZE, STEP_SIZE, describe_all
from torch import Tensor, nn

from projectl import sim
from projectl.env import PolicyBot, vector_env

MODEL_FILE = "policy.pt"
GAMES, HORIZON = 512, 32  # PPO plays this many games for this many steps, and then learns from them.
TRACE, CLIP, ENTROPY, LEARNING_RATE = 0.9, 0.2, 0.01, 2e-3
POINT = 0.2  # The reward for one point of lead.


class Batch(NamedTuple):
    """`steps` has a row for each of the `candidates`, which are indices of the action space, or -1 for none."""

    states: Tensor
    steps: Tensor
    candidates: Tensor


def describe(observations: ndarray, masks: ndarray) -> Batch:
    arrays = describe_all(np.ascontiguousarray(observations), masks.view(np.bool_))
    return Batch(*(torch.from_numpy(array.copy()) for array in arrays))  # A copy lets go of the unused room.


class Network(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.context = nn.Sequential(nn.Linear(STATE_SIZE, 64), nn.ReLU(), nn.Linear(64, 32))
        self.step = nn.Linear(STEP_SIZE, 32, bias=False)
        self.score = nn.Sequential(nn.ReLU(inplace=True), nn.Linear(32, 16), nn.ReLU(inplace=True), nn.Linear(16, 1))
        self.value = nn.Sequential(nn.Linear(STATE_SIZE, 64), nn.ReLU(), nn.Linear(64, 1))

    def forward(self, batch: Batch) -> tuple[Tensor, Tensor]:
        """The log of each candidate's chance, and each state's value."""
        games, columns = (batch.candidates >= 0).nonzero(as_tuple=True)
        scores = self.score(self.step(batch.steps).add_(self.context(batch.states).index_select(0, games)))
        logits = torch.full(batch.candidates.shape, -1e4).index_put_((games, columns), scores[:, 0])
        return logits.log_softmax(1), self.value(batch.states)[:, 0]


def descend(optimizer: torch.optim.Optimizer, loss: Tensor) -> None:
    optimizer.zero_grad()
    loss.backward()
    optimizer.step()


def lessons(file: str) -> Iterator[tuple[Batch, Tensor]]:
    """The winners' steps in the two-player games of an export: batches, and the column of each step taken."""
    try:
        with np.load(file) as data:
            observations, masks, actions, results = (data[name] for name in ("observation", "mask", "action", "result"))
    except (BadZipFile, EOFError, KeyError, TypeError, ValueError):
        raise click.ClickException(f"{file} is not a file of projectl export --steps.") from None
    rows = np.flatnonzero((results > 0) & (observations[:, 0] == 2))
    if not len(rows):
        raise click.ClickException(f"{file} has no two-player game with a winner.")
    for part in np.array_split(rows[torch.randperm(len(rows)).numpy()], 1 + len(rows) // 128):
        batch = describe(observations[part, :OBSERVATION_SIZE], masks[part])
        candidates = batch.candidates.numpy()
        matches = (GROUP[candidates] == GROUP[actions[part], None]) & (candidates >= 0)
        yield batch, torch.from_numpy(np.where(matches.any(axis=1), matches.argmax(axis=1), -1))


def imitate(network: Network, file: str, passes: int = 5) -> None:
    batches, optimizer = list(lessons(file)), torch.optim.Adam(network.parameters(), 3e-3, fused=True)
    for number in range(1, passes + 1):
        agreed = []
        for at in torch.randperm(len(batches)):
            batch, taught = batches[at]
            log_chances, _ = network(batch)
            descend(optimizer, nn.functional.nll_loss(log_chances, taught, ignore_index=-1))
            agreed += (log_chances.argmax(1) == taught).tolist()
        print(f"Imitation, pass {number}: {np.mean(agreed):.0%} of {len(agreed):,} steps as the teacher played them")


class Move(NamedTuple):
    """One step of all games. `leads` has the final lead of those that it ended."""

    batch: Batch
    columns: Tensor
    log_chances: Tensor
    values: Tensor
    rewards: Tensor
    goes_on: Tensor
    leads: ndarray


def stakes(observations: ndarray) -> ndarray:
    """The points of our unfinished puzzles, less those of the rival's."""
    mine, theirs = (observations[:, seat + POINTS] - observations[:, seat + SCORE] for seat in (ME, RIVAL))
    return mine - theirs


@torch.no_grad()
def play(network: Network, seed: int) -> Iterator[Move]:
    """Play against `greedy` without end, always with the network as it is now."""
    games = vector_env(GAMES, opponent="greedy", seat=None, reward="margin")
    (observations, info), was_over = games.reset(seed=seed), np.zeros(GAMES, bool)
    while True:
        batch, before = describe(observations, info["action_mask"]), stakes(observations)
        log_chances, values = network(batch)
        columns = torch.multinomial(log_chances.softmax(1), 1)
        observations, rewards, is_over, _, info = games.step(batch.candidates.gather(1, columns)[:, 0].numpy())
        # The score charges for a puzzle as soon as it is taken, which would teach never to take one. So that charge
        # waits for the game's end. A finished game spends one step on starting anew, which earns nothing.
        shaped = torch.tensor(POINT * (rewards + stakes(observations) * ~is_over - before) * ~was_over).float()
        goes_on, was_over = torch.from_numpy(~is_over & ~was_over), is_over
        leads = observations[is_over, ME + SCORE] - observations[is_over, RIVAL + SCORE]
        yield Move(batch, columns, log_chances.gather(1, columns)[:, 0], values, shaped, goes_on, leads)


def improve(network: Network, optimizer: torch.optim.Optimizer, moves: list[Move]) -> None:
    """One pass of PPO, because new games cost little more than a second pass. The last move gives only its values."""
    advantages = torch.zeros(HORIZON + 1, GAMES)
    for at in reversed(range(HORIZON)):
        future = moves[at + 1].values + TRACE * advantages[at + 1]
        advantages[at] = moves[at].rewards + moves[at].goes_on * future - moves[at].values
    gains = (advantages - advantages.mean(1, keepdim=True)) / (advantages.std() + 1e-6)
    for at in torch.randperm(HORIZON).tolist():
        move = moves[at]
        log_chances, values = network(move.batch)
        ratio = (log_chances.gather(1, move.columns)[:, 0] - move.log_chances).exp()
        gain = torch.minimum(ratio * gains[at], ratio.clamp(1 - CLIP, 1 + CLIP) * gains[at]).mean()
        entropy = -(log_chances.softmax(1) * log_chances).sum(1).mean()
        descend(optimizer, nn.functional.mse_loss(values, move.values + advantages[at]) - gain - ENTROPY * entropy)


def reinforce(network: Network, steps: int, seed: int) -> None:
    stream, optimizer = play(network, seed), torch.optim.Adam(network.parameters(), fused=True)
    moves, started = [next(stream)], time.process_time()
    for done in range(0, steps, GAMES * HORIZON):
        moves = moves[-1:] + [next(stream) for _ in range(HORIZON)]
        optimizer.param_groups[0]["lr"] = LEARNING_RATE * (1 - done / steps)
        improve(network, optimizer, moves)
        played, leads = done + GAMES * HORIZON, np.concatenate([move.leads for move in moves[1:]])
        results = f"won {np.mean(leads > 0):.0%}, mean lead {leads.mean():+.1f}, " if len(leads) else ""
        print(f"PPO, {played:,} steps: {results}{played / (time.process_time() - started):,.0f} steps a CPU second")


class Trained(PolicyBot):
    def __init__(self, file: str = MODEL_FILE) -> None:
        super().__init__()
        torch.set_num_threads(1)
        self.network = Network().requires_grad_(False)
        self.network.load_state_dict(torch.load(file, weights_only=True))
        # Compile now, before any clock runs.
        describe(np.zeros((0, OBSERVATION_SIZE), np.int16), np.zeros((0, sim.ACTION_COUNT), bool))

    def choose_step(self, observation: ndarray, mask: ndarray) -> int:
        if len(observation) != OBSERVATION_SIZE:
            raise ValueError("This policy plays only two-player games.")
        batch = describe(observation[None], mask[None])
        return int(batch.candidates[0, self.network(batch)[0].argmax()])


@click.command()
@click.argument("steps", type=click.IntRange(0), default=1_000_000)
@click.option("--imitate", "teacher", type=click.Path(True, dir_okay=False), help="A file of projectl export --steps.")
@click.option("--seed", type=click.IntRange(0), default=0, show_default=True)
def train(steps: int, teacher: str | None, seed: int) -> None:
    """Train a policy for about STEPS steps against greedy, by default a million, and save it as policy.pt."""
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)  # Unlikely steps have gradients so small that arithmetic on them is slow.
    torch.manual_seed(seed)
    network = Network()
    if teacher:
        imitate(network, teacher)
    reinforce(network, steps, seed)
    torch.save(network.state_dict(), MODEL_FILE)
    print(f"Saved {MODEL_FILE} after {time.process_time():.0f} s of CPU.")


if __name__ == "__main__":
    train()
