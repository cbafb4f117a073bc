"""The manual's options for Jumanji and POPGym play as those libraries do, on their layouts."""

import re

import gymnasium as gym
import jax
import minesweeper as ms
import numpy as np
import pytest
from jumanji.environments.logic.minesweeper import Minesweeper as Jumanji
from jumanji.environments.logic.minesweeper.reward import DefaultRewardFn
from minesweeper.jax import Minesweeper
from numpy.testing import assert_array_equal
from popgym.envs.minesweeper import HiddenSquare, MineSweeper
from support.manual import run_page
from support.pages import PAGES


def clicks(layout, rng, slips):
    """Each safe cell once, in a random order, with some clicks anywhere put in among them."""
    cells = [*np.flatnonzero(~layout), *rng.integers(layout.size, size=slips)]
    return [divmod(int(cell), layout.shape[1]) for cell in rng.permutation(cells)]


def test_each_keyword_for_an_environment_of_ones_own_changes_the_game():
    def first_steps(**keywords):
        env = gym.make("Minesweeper-v0", **keywords)
        action = (4, 4) if env.action_space.shape else 40
        steps = [(env.reset(seed=seed), env.step(action)) for seed in range(5)]
        return env.action_space, [(step[0].tolist(), step[1]) for _, step in steps]

    table = re.search(r"\| if in yours.*?\n\n", PAGES["switching.md"].read_text("utf-8"), re.S)[0]
    names = {"ms": ms, "row": 0, "col": 0, "layouts": [np.eye(9, dtype=bool)]}
    advice = re.findall(r"`(\w+=.*?)`", table)
    assert len(advice) == 9
    for keywords in advice:
        assert first_steps(**eval(f"dict({keywords})", names)) != first_steps(), keywords


@pytest.mark.parametrize("terms", [None, {"safe": 0.5, "loss": -2, "repeat": -0.25}])
def test_jumanji(terms, quick_compiling):
    page = run_page("switching.md", "From Jumanji")
    options, ours, theirs = page["like_jumanji"], page["env"], Jumanji()
    if terms:
        ours = Minesweeper(**{**options, "rewards": ms.Rewards.only(**terms)})
        theirs = Jumanji(reward_function=DefaultRewardFn(*terms.values()))
    shape = theirs.num_rows, theirs.num_cols
    assert (options.rows, options.cols, options.mines) == (*shape, theirs.num_mines)
    key, their_step = jax.random.key(0), jax.jit(theirs.step)
    # Jumanji lays its mines before the first click, which may therefore hit one.
    assert ours.peek_mines(ours.reset(key)[1]).sum() == theirs.num_mines

    rng, endings = np.random.default_rng(0), set()
    for game in range(20):
        their_state, _ = theirs.reset(jax.random.PRNGKey(game))
        layout = np.isin(np.arange(100), their_state.flat_mine_locations).reshape(shape)
        states = ours.from_batch(ms.MinefieldBatch.from_mines([layout], flood=False))
        state = jax.tree.map(lambda leaf: leaf[0], states)
        for row, col in clicks(layout, rng, slips=game % 5 * 2):
            is_repeat = not ours.action_mask(state)[row * 10 + col]
            their_state, seen = their_step(their_state, np.array([row, col]))
            _, state, reward, terminated, truncated, info = ours.step(key, state, row * 10 + col)
            assert (reward, terminated or is_repeat, truncated) == (seen.reward, seen.last(), False)
            board = np.where(layout, -1, seen.observation.board)
            assert_array_equal(info["final_observation"], board)
            if seen.last():
                endings.add((is_repeat, bool(terminated), bool(info["is_success"])))
                break
    assert endings == {(True, False, False), (False, True, False), (False, True, True)}


@pytest.mark.parametrize(
    ("level", "side", "mines"), [("easy", 4, 2), ("medium", 6, 6), ("hard", 8, 10)]
)
def test_popgym(level, side, mines):
    ours = run_page("switching.md", "From POPGym")["LastNumber"](side, mines)
    theirs = MineSweeper(level)
    assert ours.action_space == theirs.action_space
    assert ours.observation_space == theirs.observation_space
    ours.reset(seed=0)
    assert ours.unwrapped.field.peek_mines().sum() == theirs.num_mines

    rng, endings = np.random.default_rng(0), set()
    for game in range(100):
        first, _ = theirs.reset(seed=game)
        layout = theirs.hidden_grid == HiddenSquare.MINE
        ours.unwrapped.configure(pool=ms.MinefieldBatch.from_mines([layout], flood=False))
        assert ours.reset()[0] == first
        for cell in clicks(layout, rng, slips=game % 4):
            number, reward, *ending, info = ours.step(np.array(cell))
            their_number, their_reward, *their_ending, _ = theirs.step(np.array(cell))
            assert number == (0 if layout[cell] else their_number)
            assert (reward, ending) == (pytest.approx(their_reward), their_ending)
            if any(ending):
                endings.add((*ending, info["is_success"]))
                break
    assert endings == {(True, False, True), (True, False, False), (False, True, False)}
