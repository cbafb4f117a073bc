"""The scripts in examples/recipes run, and do what they say."""

import gc

import gymnasium as gym
import minari
import minesweeper as ms
import numpy as np
import pytest
import torch
from support.manual import run_recipe


def chances_of_two_clicks(batch, clicks):
    """The exact chance of living through each game's click and the safest one after it."""
    totals = np.zeros(len(batch))
    outcomes = batch.outcomes(clicks)[:, :9]
    for game, number in zip(*outcomes.nonzero(), strict=True):
        board = batch.counts[game].copy()
        board.flat[clicks[game]] = number
        least_risk = ms.probabilities(board, 20)[board < 0].min()
        totals[game] += outcomes[game, number] * (1 if least_risk == 1 else 1 - least_risk)
    return totals


def test_the_expectimax_search_sees_further_than_the_least_risk():
    recipe = run_recipe("expectimax.py")
    assert 0.4 < recipe["searched"] < 0.65
    batch = ms.MinefieldBatch(100, mines=20, seed=1, autoreset="disabled")
    batch.step(np.full(100, 20))
    batch.open_safe()
    batch = batch[~batch.done]
    plain = chances_of_two_clicks(batch, recipe["safest_cells"](batch, 1)[:, 0])
    searched = chances_of_two_clicks(batch, recipe["expectimax"](batch))
    assert searched.mean() > plain.mean() + 0.005


def test_counts_expand_to_the_engines_planes():
    recipe = run_recipe("expand_on_gpu.py")
    assert len(np.unique(recipe["counts"])) > 5
    expected = ms.encode(recipe["counts"], "onehot")
    np.testing.assert_array_equal(recipe["planes"].cpu().numpy(), expected, strict=True)


def test_each_symmetry_keeps_the_risk_of_every_click():
    def risks(boards, actions):
        chances = ms.probabilities(boards, 9, first_click="any")
        return chances.reshape(len(boards), -1)[np.arange(len(boards)), actions]

    recipe = run_recipe("symmetries.py")
    expected = risks(recipe["seen"].counts, recipe["seen"].actions)
    assert len({boards.tobytes() for boards, _ in recipe["eight"]}) == 8
    for transitions in recipe["eight"]:
        assert risks(*transitions) == pytest.approx(expected)


def test_one_network_learns_every_size():
    torch.manual_seed(0)
    recipe = run_recipe("several_sizes.py")

    def policy(planes):
        return recipe["scores"](planes).argmax(dim=1).numpy()

    for size in recipe["sizes"]:
        same = {**ms.Rules(*size), "games": 300}
        trained, by_chance = (
            ms.collect(policy, encoding="onehot", **same),
            ms.collect("random", **same),
        )
        assert len(trained.actions) > 1.2 * len(by_chance.actions)


def test_the_window_shows_every_move(monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    monkeypatch.setitem(ms.MinesweeperEnv.metadata, "render_fps", 1000)
    import pygame

    shown = []

    def flip():
        shown.append(pygame.surfarray.array3d(pygame.display.get_surface()).swapaxes(0, 1))

    monkeypatch.setattr(pygame.display, "flip", flip)
    env = run_recipe("window.py")["env"].unwrapped
    assert len(shown) == len(env.field.moves) + 1
    assert np.array_equal(shown[-1], env.render())


# moviepy leaves its reader's pipes to the garbage collector.
@pytest.mark.filterwarnings("ignore:unclosed file:ResourceWarning")
def test_the_video_shows_the_game_to_its_end(tmp_path, monkeypatch):
    from moviepy import VideoFileClip

    monkeypatch.chdir(tmp_path)
    env = run_recipe("video.py")["env"].unwrapped
    with VideoFileClip("videos/rl-video-episode-0.mp4") as video:
        frames = np.array(list(video.iter_frames()), int)
    assert len(frames) == len(env.field.moves) + 1
    errors = np.abs(frames - env.render()).mean(axis=(1, 2, 3))
    assert errors[-1] < 5 < errors[0]


def test_the_clone_of_the_bot_wins_most_games():
    recipe = run_recipe("clone_the_bot.py")
    assert recipe["targets"].sum(axis=1).mean() > 2
    assert recipe["result"].win_rate > 0.6


@pytest.mark.filterwarnings("ignore:.* is set to None")
def test_the_minari_dataset_holds_every_step(tmp_path, monkeypatch):
    monkeypatch.setenv("MINARI_DATASETS_PATH", str(tmp_path))
    episodes = run_recipe("minari_dataset.py")["episodes"]
    dataset = minari.load_dataset("minesweeper/beginner-v0")
    games = list(dataset.iterate_episodes())
    assert len(games) == 100
    boards = np.concatenate([game.observations[:-1] for game in games])
    assert np.array_equal(boards, episodes.counts)
    assert np.array_equal(np.concatenate([game.actions for game in games]), episodes.actions)
    returns = [game.rewards.sum() for game in games]
    assert returns == pytest.approx(episodes.returns[episodes.starts], abs=1e-5)
    assert np.array_equal([game.observations[-1] for game in games], episodes.last_counts)
    assert 0 < episodes.truncated.sum() < 100
    for game, truncated in zip(games, episodes.truncated, strict=True):
        assert (game.terminations[-1], game.truncations[-1]) == (not truncated, truncated)
        assert not (game.terminations | game.truncations)[:-1].any()
    assert dataset.recover_environment().observation_space.contains(boards[-1])


# Minari leaves its temporary folders to the garbage collector.
@pytest.mark.filterwarnings("ignore:Implicitly cleaning up:ResourceWarning")
def test_minaris_collector_may_draw_its_own_seeds(tmp_path, monkeypatch):
    monkeypatch.setenv("MINARI_DATASETS_PATH", str(tmp_path))
    collector, seeds = minari.DataCollector(gym.make("Minesweeper-v0", mines=0)), []
    for _ in range(40):
        collector.reset()
        seeds.append(collector.unwrapped.np_random_seed)
        assert collector.step(40)[2]
    collector.close()
    del collector
    gc.collect()
    assert max(seeds) >= 2**63
