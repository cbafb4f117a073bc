"""The manual's examples and the trainers' recipes run as shown, on the real libraries."""

import re

import gymnasium as gym
import minesweeper as ms
import numpy as np
import pytest
import torch
from support.manual import run_page, run_recipe
from torchrl.envs import GymWrapper
from torchrl.envs.utils import check_env_specs


def test_the_tutorials_agent_learns_and_is_drawn(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    tutorial = run_page("tutorial.md")
    # Random clicks win fewer than one game in a hundred.
    assert 0.7 < tutorial["result"].win_rate < tutorial["bot"].win_rate
    assert tutorial["heat"][0, 0, 2] > 0.8
    labels = re.findall(r">(\d\d)<", (tmp_path / "agent.svg").read_text("utf-8"))
    assert len(set(labels)) > 3


def test_a_baseline_plays_and_predicts():
    snippet = run_page("guides/training.md", "Use a pretrained baseline")
    assert snippet["result"].win_rate > 0.6
    assert np.abs(snippet["chances"] - snippet["field"].position.probabilities()).mean() < 0.02


def test_stable_baselines3():
    snippet = run_page("guides/training.md", "Train with Stable-Baselines3")
    model = snippet["model"]
    assert model.num_timesteps == 4096
    assert (snippet["result"].games, snippet["result"].stalled) == (200, 0)
    # The snippet judges the model on the first two games in each of 64 places. Here the engine
    # plays them with no adapter, and the third column takes the rewards of any later games.
    batch = ms.MinefieldBatch(64, rows=6, cols=6, mines=4, seed=1)
    returns, ended = np.zeros((64, 3)), np.zeros(64, int)
    while ended.min() < 2:
        boards, masks = batch.observe(), batch.action_masks()
        actions, _ = model.predict(boards, action_masks=masks, deterministic=True)
        rewards, terminated, truncated = batch.step(actions)
        returns[np.arange(64), ended.clip(max=2)] += rewards
        ended += terminated | truncated
    assert snippet["mean_return"] == pytest.approx(returns[:, :2].mean(), abs=1e-5)
    assert snippet["deviation"] == pytest.approx(returns[:, :2].std(), abs=1e-5)


def test_torchrl():
    torch.manual_seed(0)
    rewards = run_recipe("train_torchrl.py")["mean_rewards"]
    assert np.mean(rewards[-5:]) > np.mean(rewards[:5]) + 0.03


@pytest.mark.parametrize("encoding", ["counts", "onehot"])
@pytest.mark.parametrize("mode", ["disabled", "same_step"])
def test_torchrl_records_the_games_that_were_played(mode, encoding):
    options = {"rows": 4, "cols": 5, "mines": 3, "encoding": encoding}
    envs = gym.make_vec("Minesweeper-v0", 4, autoreset_mode=mode, **options)
    env = GymWrapper(envs, categorical_action_encoding=True)
    start = env.reset(seed=1)
    seeds = envs.unwrapped.batch.seeds
    rollout = env.rollout(40, break_when_any_done=False, auto_reset=False, tensordict=start)
    assert rollout["next", "done"].sum() > 8
    for seed, steps in zip(seeds, rollout, strict=True):
        single = ms.MinesweeperEnv(**options)
        observation, _ = single.reset(seed=seed)
        for step in steps:
            np.testing.assert_array_equal(step["observation"].numpy(), observation)
            observation, reward, terminated, truncated, _ = single.step(step["action"].item())
            np.testing.assert_array_equal(step["next", "observation"].numpy(), observation)
            assert step["next", "reward"].item() == reward
            assert step["next", "terminated"].item() == terminated
            if terminated or truncated:
                observation, _ = single.reset()
    check_env_specs(env)


@pytest.mark.filterwarnings("ignore::DeprecationWarning:skrl")
def test_skrl_learns_from_real_clicks_and_can_render(tmp_path, monkeypatch):
    from skrl import logger
    from skrl.envs.wrappers.torch import wrap_env
    from skrl.utils import set_seed

    monkeypatch.chdir(tmp_path)
    # At exit skrl would log to a stream that pytest has closed by then.
    logger.disabled = True
    set_seed(0)
    agent = run_recipe("train_skrl.py")["agent"]
    seen, actions = (agent.memory.get_tensor_by_name(name) for name in ("observations", "actions"))
    assert (seen.view(16, 64, 10, 81)[:, :, 9].gather(2, actions.long()) == 1).all()

    def policy(planes):
        return agent.policy.compute({"observations": torch.from_numpy(planes)})[0].argmax(1).numpy()

    trained = ms.collect(policy, encoding="onehot", games=300)
    assert len(trained.actions) > 1.5 * len(ms.collect("random", games=300).actions)

    env = wrap_env(gym.make_vec("Minesweeper-v0", 2, rows=1, cols=9, mines=1, render_mode="ansi"))
    env.reset()
    assert env.render() == ("." * 9,) * 2
