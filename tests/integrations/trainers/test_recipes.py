"""The recipes that need PyTorch or Minari run as shown, and do what the manual says."""

import minari
import numpy as np
import pytest
from support.manual import run_snippet


def test_the_expectimax_search_beats_the_least_risk():
    recipe = run_snippet("An expectimax search", "recipes.md")
    assert recipe["searched"] > recipe["plain"] + 0.01


def test_the_clone_of_the_bot_wins_most_games():
    recipe = run_snippet("Cloning the bot", "recipes.md")
    assert recipe["targets"].sum(axis=1).mean() > 2
    assert recipe["result"].win_rate > 0.6


@pytest.mark.filterwarnings("ignore:.* is set to None")
def test_the_minari_dataset_holds_every_step(tmp_path, monkeypatch):
    monkeypatch.setenv("MINARI_DATASETS_PATH", str(tmp_path))
    episodes = run_snippet("A Minari dataset", "recipes.md")["episodes"]
    dataset = minari.load_dataset("minesweeper/beginner-v0")
    games = list(dataset.iterate_episodes())
    assert len(games) == 100
    boards = np.concatenate([game.observations[:-1] for game in games])
    assert np.array_equal(boards, episodes.counts)
    assert np.array_equal(np.concatenate([game.actions for game in games]), episodes.actions)
    returns = [game.rewards.sum() for game in games]
    assert returns == pytest.approx(episodes.returns[episodes.starts], abs=1e-5)
    assert all(game.terminations.tolist().index(True) == len(game) - 1 for game in games)
    assert dataset.recover_environment().observation_space.contains(boards[-1])
