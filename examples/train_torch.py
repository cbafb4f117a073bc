"""PPO in plain PyTorch, on the vector environment. The engine then judges the agent.

pip install . torch
python examples/train_torch.py
"""

import argparse
import time
from typing import Any, NamedTuple

import gymnasium as gym
import minesweeper as ms
import numpy as np
import torch
from torch import Tensor, nn
from tqdm import trange

RULES = ms.Rules(level="beginner")
DEVICE = "cuda" if torch.cuda.is_available() else "cpu"
CHANNELS, LAYERS = 24, 5
# An update plays BOARDS games for TURNS clicks, and learns from those in MINIBATCHES parts.
BOARDS, TURNS, MINIBATCHES = 128, 8, 8
# A small discount lets a click answer for itself, and hardly for the luck of later clicks.
LEARNING_RATE, GAMMA, GAE_LAMBDA, CLIP = 5e-3, 0.2, 0.9, 0.2
VALUE_WEIGHT, ENTROPY_WEIGHT = 0.5, 0.1


class Clicks(NamedTuple):
    """What was played. Each field has the shape `(turns, boards, ...)`."""

    boards: Tensor
    actions: Tensor
    log_chances: Tensor
    values: Tensor
    rewards: Tensor
    ended: Tensor


class Network(nn.Module):
    """From counts to a choice among the hidden cells, and a value."""

    def __init__(self) -> None:
        super().__init__()
        self.embedding = nn.Embedding(10, CHANNELS)
        self.layers = nn.ModuleList(nn.Linear(2 * CHANNELS, CHANNELS) for _ in range(LAYERS))
        self.score, self.value = nn.Linear(CHANNELS, 1), nn.Linear(CHANNELS, 1)

    def forward(self, boards: Tensor) -> tuple[torch.distributions.Categorical, Tensor]:
        cells = self.embedding(boards.long() + 1) / 3
        for layer in self.layers:
            # The rules treat a cell's eight neighbours alike, so a layer sees it and their sum.
            around = nn.functional.avg_pool2d(cells.permute(0, 3, 1, 2), 3, 1, 1) * 9
            around = around.permute(0, 2, 3, 1) - cells
            cells = cells + layer(torch.cat([cells, around / 3], dim=-1)).relu()
        scores = self.score(cells)[..., 0].masked_fill(boards >= 0, -1e9).flatten(1)
        values = self.value(cells.mean(dim=(1, 2)))[:, 0]
        return torch.distributions.Categorical(logits=scores), values


def make_envs(**options: Any) -> gym.vector.VectorEnv:
    # In Gymnasium's default mode, the step after an ending only starts the next game, and ignores
    # its action. Here about one step in six would be such a dummy, and PPO would learn from it.
    # In same-step mode every step is a real click.
    return gym.make_vec(
        "Minesweeper-v0",
        BOARDS,
        autoreset_mode=gym.vector.AutoresetMode.SAME_STEP,
        rewards=ms.Rewards.only(loss=-1),
        **options,
    )


def tensor(array: np.ndarray) -> Tensor:
    return torch.from_numpy(array).to(DEVICE)


@torch.no_grad()
def play(net: Network, envs: gym.vector.VectorEnv, boards: Tensor) -> tuple[Clicks, Tensor]:
    """Plays on from these boards. Also gives the boards that come next."""
    turns = []
    for _ in range(TURNS):
        choice, values = net(boards)
        actions = choice.sample()
        shown, rewards, terminated, truncated, info = envs.step(actions.cpu().numpy())
        rewards, ended = tensor(rewards), tensor(terminated | truncated)
        if (cut_off := truncated & ~terminated).any():
            # Such a game had a future. `shown` is already the next game, so its board is in `info`.
            last_boards = tensor(np.stack(info["final_obs"][cut_off]))
            rewards[tensor(cut_off)] += GAMMA * net(last_boards)[1]
        turns.append((boards, actions, choice.log_prob(actions), values, rewards, ended))
        boards = tensor(shown)
    return Clicks(*map(torch.stack, zip(*turns, strict=True))), boards


def advantages_of(clicks: Clicks, last_values: Tensor) -> Tensor:
    """Nothing flows back across an ending, since the next board belongs to another game."""
    advantages, future = torch.zeros_like(clicks.values), last_values
    for turn in reversed(range(TURNS)):
        target = clicks.rewards[turn] + GAMMA * ~clicks.ended[turn] * future
        advantages[turn] = target - clicks.values[turn]
        future = clicks.values[turn] + GAE_LAMBDA * advantages[turn]
    return advantages


def loss(net: Network, clicks: Clicks, advantages: Tensor) -> Tensor:
    choice, values = net(clicks.boards)
    ratios = (choice.log_prob(clicks.actions) - clicks.log_chances).exp()
    scaled = (advantages - advantages.mean()) / (advantages.std() + 1e-8)
    gain = torch.minimum(ratios * scaled, ratios.clamp(1 - CLIP, 1 + CLIP) * scaled)
    value_error = (values - (clicks.values + advantages)) ** 2
    return (VALUE_WEIGHT * value_error - ENTROPY_WEIGHT * choice.entropy() - gain).mean()


def train(steps: int, seed: int) -> Network:
    torch.manual_seed(seed)
    net, envs = Network().to(DEVICE), make_envs(**RULES)
    updates = -(-steps // (TURNS * BOARDS))
    optimiser = torch.optim.Adam(net.parameters(), LEARNING_RATE)
    schedule = torch.optim.lr_scheduler.LinearLR(optimiser, 1, 0, updates)
    boards = tensor(envs.reset(seed=seed)[0])
    for _ in trange(updates, unit="update"):
        clicks, boards = play(net, envs, boards)
        advantages = advantages_of(clicks, net(boards)[1].detach()).flatten()
        # Fresh games cost far less than the network does, so no click is learnt from twice.
        for part in torch.randperm(TURNS * BOARDS).chunk(MINIBATCHES):
            minibatch = Clicks(*(field.flatten(0, 1)[part] for field in clicks))
            optimiser.zero_grad()
            loss(net, minibatch, advantages[part]).backward()
            nn.utils.clip_grad_norm_(net.parameters(), 0.5)
            optimiser.step()
        schedule.step()
    return net


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--steps", type=int, default=200_000, help="clicks to learn from")
    parser.add_argument("--games", type=int, default=2000, help="games to judge the agent on")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    if min(options.steps, options.games) < 1:
        parser.error("--steps and --games must be at least 1")
    net = train(options.steps, options.seed)
    print(f"trained in {time.process_time():.0f} s of CPU time")

    @torch.no_grad()
    def policy(boards: np.ndarray) -> np.ndarray:
        return net(tensor(boards))[0].logits.argmax(dim=1).cpu().numpy()

    print(ms.evaluate(policy, **RULES, games=options.games))


if __name__ == "__main__":
    main()
