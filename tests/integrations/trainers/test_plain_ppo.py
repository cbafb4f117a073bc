"""The PPO in plain PyTorch learns, and learns only from real clicks."""

import re
import runpy
import sys

import minesweeper as ms
import pytest
import torch
from support.paths import ROOT


@pytest.fixture
def ppo():
    """The example's variables, which its functions read."""
    return runpy.run_path(str(ROOT / "examples/train_torch.py"))["main"].__globals__


def test_it_learns_a_small_board(ppo, monkeypatch, capsys):
    monkeypatch.setattr(sys, "argv", ["train_torch.py", "--steps", "24000", "--games", "500"])
    rules = ms.Rules(5, 5, 4)
    ppo.update(RULES=rules, CHANNELS=12, LAYERS=2, LEARNING_RATE=3e-2)
    ppo["main"]()
    wins = int(re.search(r"(\d+) won", capsys.readouterr().out)[1])
    assert wins > 8 * ms.evaluate("random", **rules, games=500).wins


def test_every_step_is_a_click_and_only_a_game_that_is_cut_off_has_a_future(ppo):
    torch.manual_seed(0)
    ppo.update(BOARDS=16, GAE_LAMBDA=1, DEVICE="cpu")
    options = {"rows": 5, "cols": 5, "mines": 5, "max_steps": 3}
    net, envs = ppo["Network"]().requires_grad_(False), ppo["make_envs"](**options)
    boards = torch.from_numpy(envs.reset(seed=0)[0])
    seeds = envs.unwrapped.batch.seeds
    clicks, boards = ppo["play"](net, envs, boards)
    targets = ppo["advantages_of"](clicks, net(boards)[1]) + clicks.values

    endings = set()
    for game, seed in enumerate(seeds):
        env = ms.MinesweeperEnv(**options, rewards=ms.Rewards.only(loss=-1))
        board, steps = env.reset(seed=seed)[0], []
        for seen, action in zip(clicks.boards[:, game], clicks.actions[:, game], strict=True):
            assert (seen.numpy() == board).all()
            board, reward, terminated, truncated, _ = env.step(action.item())
            value = 0 if terminated else net(torch.from_numpy(board)[None])[1].item()
            steps.append((reward, terminated or truncated, value))
            endings.add((terminated, truncated))
            if terminated or truncated:
                board = env.reset()[0]
        future = steps[-1][2]
        for turn, (reward, ended, value) in reversed(list(enumerate(steps))):
            future = reward + ppo["GAMMA"] * (value if ended else future)
            assert targets[turn, game].item() == pytest.approx(future, abs=1e-5)
    assert endings == {(False, False), (True, False), (False, True)}
