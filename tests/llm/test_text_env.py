"""Whole games as text."""

import copy
import pickle

import gymnasium as gym
import minesweeper as ms
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from gymnasium.vector.utils import create_shared_memory
from minesweeper import llm
from support.brute_force import tangled_field
from support.helpers import fixed
from support.language import STYLES, babbling, blind, perfect, play, read_board
from support.paths import FIXTURES

REWARDS = ms.Rewards(win=2, loss=-3, progress=0.7, safe=0.01, repeat=-0.3, blunder=-0.5, risk=-1)


@pytest.mark.parametrize("options", [{}, {"style": "json", "start": (4, 4), "mines": (5, 15)}])
def test_gymnasium_accepts_it(options):
    env = gym.make("Minesweeper-Text-v0", **options).unwrapped
    assert type(env) is llm.TextEnv
    check_env(env, skip_render_check=True)


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize("board", [(1, 2, 1), (9, 9, 10), (2, 150, 20), (150, 1, 20)])
def test_the_spaces_hold_all_that_is_said(style, board):
    env = llm.TextEnv(*board, style=style, first_click="safe", max_steps=10**15)
    assert env.reset()[0] in env.observation_space
    for player in perfect, blind, babbling, lambda _: "reveal 0 " + "9" * 5000:
        assert all(step[0] in env.observation_space for step in play(env, player, seed=1))
    assert "\u2192 reveal 1 1" * 10_000 in env.action_space
    assert 3 not in env.action_space


@pytest.mark.parametrize(
    "make_options",
    [
        lambda: {"rewards": REWARDS},
        lambda: {"mines": (3, 12), "first_click": "any", "flood": False, "max_steps": 6},
        lambda: {"no_guess": True, "rewards": {"repeat": -0.7}},
        lambda: {"pool": ms.puzzles(5), "rewards": REWARDS},
    ],
)
def test_it_pays_and_ends_as_the_plain_environment_does(make_options):
    options, rng, endings = make_options(), np.random.default_rng(0), set()
    text, plain = llm.TextEnv(max_mistakes=99, **options), ms.MinesweeperEnv(**options)
    for game in range(20):
        text.reset(seed=None if game else 7)
        plain.reset(seed=None if game else 7)
        ending = False, False
        while not any(ending):
            action = int(rng.integers(81))
            if rng.random() < 0.8:
                action = plain.field.rules.action(*plain.field.position.best_move("fast"))
            verdict, risk = plain.field.position.judge(*divmod(action, 9))
            _, reward, *ending, info = plain.step(action)
            outcome = "illegal" if verdict is ms.Verdict.NO_MOVE else verdict.name.lower()
            expected = reward, *ending, info | {"outcome": outcome, "risk": risk}
            assert text.step(f"reveal {divmod(action, 9)}")[1:] == expected
        endings.add((*ending, info["is_success"]))
    assert len(endings) > 1


def test_reset_gives_the_rules_and_the_board():
    observation, info = llm.TextEnv(5, 6, 7).reset(seed=0)
    for fact in "8 cells around", "counted from 0", "reveal ROW COLUMN", "first cell", "3 turns in":
        assert fact in observation
    assert read_board(observation) == ms.Position(np.full((5, 6), -1), 7)
    assert info == {"is_success": False, "outcome": None, "risk": 0}


@pytest.mark.parametrize("style", STYLES)
def test_nothing_gives_a_hidden_mine_away(style):
    talks = []
    for layout in "*...* .....", "*.... ....*":
        env = llm.TextEnv(pool=[fixed(layout, flood=False)], style=style)
        talks.append([env.reset(seed=1), *map(env.step, ["reveal 1 1", "flag 0 4", "reveal 0 0"])])
    assert talks[0] == talks[1]
    observation, reward, terminated, _, _ = talks[0][-1]
    assert observation.startswith("(0, 0) was a mine. You lose.")
    assert (reward, terminated) == (-1, True)


@pytest.mark.parametrize(
    ("reply", "outcome", "remark"),
    [
        ("<script>", "unreadable", "Your reply names no move."),
        ("reveal 4 4", "illegal", "(4, 4) is already open."),
        ("reveal 9 0", "illegal", "That is off the board: rows run from 0 to 8, columns to 8."),
        ("flag 8 8", "illegal", "You cannot flag here: the only move is to reveal a cell."),
    ],
)
def test_a_mistake_is_told_why_and_the_third_in_a_row_loses(reply, outcome, remark):
    env = llm.TextEnv(start=(4, 4), rewards=REWARDS)
    board = read_board(env.reset(seed=4)[0])
    observation, reward, *ending, info = env.step(reply)
    assert observation.startswith(remark + "\n")
    assert read_board(observation) == board
    assert (reward, ending) == (pytest.approx(-0.3), [False, False])
    assert info == {"is_success": False, "outcome": outcome, "risk": 0}
    env.step(reply)
    env.step(perfect(observation))
    assert [env.step(reply)[2] for _ in range(2)] == [False, False]
    assert env.step(reply)[1:4] == (-3, True, False)
    with pytest.raises(gym.error.ResetNeeded):
        env.step(reply)
    env.reset()
    assert not env.step(reply)[2]


def test_a_flagged_mine_is_not_called_safe():
    env = llm.TextEnv(start=(4, 4))
    env.reset(seed=4)
    env.field.flag(0, 2)
    observation, _, terminated, _, info = env.step("reveal 0 2")
    assert observation.startswith("(0, 2) is flagged")
    assert (terminated, info["outcome"]) == (False, "illegal")


def test_the_last_turn_truncates_unless_it_ends_the_game():
    assert play(llm.TextEnv(max_steps=2), babbling, 0)[-1][2:4] == (False, True)
    assert play(llm.TextEnv(max_steps=3), babbling, 0)[-1][1:4] == (-1, True, False)
    [(observation, _, *ending, info)] = play(llm.TextEnv(3, 3, 0, max_steps=1), blind, 0)
    assert (ending, info["is_success"]) == ([True, False], True)
    assert "You win" in observation
    assert "reveal" not in observation


def test_start_is_played_for_free(field):
    env = llm.TextEnv(start=(4, 4), max_steps=2)
    observation, _ = env.reset(seed=4)
    assert read_board(observation) == field.position
    assert "first cell" not in observation
    assert len(play(env, perfect, seed=4)) == 2


def test_a_game_that_start_ends_is_passed_over():
    env = llm.TextEnv(3, 3, 1, first_click="any", start=(0, 0))
    for seed in range(30):
        assert env.reset(seed=seed) == env.reset(seed=seed)
        assert env.field.status is ms.Status.PLAYING
    with pytest.raises(ValueError, match="ended 1000 games in a row"):
        llm.TextEnv(3, 3, 0, start=(0, 0)).reset()


def test_a_click_beyond_the_solvers_limit_is_unknown():
    env = llm.TextEnv(pool=[tangled_field()])
    env.reset()
    info = env.step("reveal 20 20")[-1]
    assert info["outcome"] == "unknown"
    assert np.isnan(info["risk"])


def test_configure_and_render():
    env = llm.TextEnv(render_mode="ansi")
    env.configure(mines=(20, 20))
    observation, info = env.reset()
    assert read_board(observation).mines == info["mines"] == 20
    assert env.render() == str(env.field)


@pytest.mark.parametrize(
    ("mode", "options"), [("sync", {}), ("async", {"shared_memory": False, "context": "spawn"})]
)
def test_a_vector_of_them(mode, options):
    envs = gym.make_vec("Minesweeper-Text-v0", 2, mode, options)
    envs.reset(seed=0)
    observations, _, _, _, info = envs.step(("reveal 4 4", "pass"))
    envs.close()
    assert observations[0].startswith("(4, 4) was safe.")
    assert info["outcome"].tolist() == ["safe", "unreadable"]


def test_shared_memory_is_refused_since_it_would_garble_the_text():
    with pytest.raises(ValueError, match="shared_memory=False"):
        create_shared_memory(llm.TextEnv().observation_space, n=2)


@pytest.mark.parametrize(
    ("options", "error", "message"),
    [
        ({"style": "csv"}, ValueError, "style must be"),
        ({"max_mistakes": 0}, ValueError, "max_mistakes must be 1 or more"),
        ({"max_mistakes": None}, TypeError, "max_mistakes must be an integer"),
        ({"max_steps": 0}, ValueError, "max_steps"),
        ({"start": 4}, TypeError, r"start must be a \(row, col\)"),
        ({"start": (9, 0)}, IndexError, "9"),
        ({"start": (0, 0), "pool": [fixed("*..")]}, ValueError, "start cannot go with a pool"),
    ],
)
def test_bad_options(options, error, message):
    with pytest.raises(error, match=message):
        llm.TextEnv(**options)


def test_a_refused_step_costs_no_turn():
    env = llm.TextEnv(max_steps=1)
    with pytest.raises(gym.error.ResetNeeded):
        env.step("reveal 0 0")
    env.reset()
    with pytest.raises(TypeError, match="a reply must be a str, not int"):
        env.step(40)
    assert env.step("pass")[3]


def played_env():
    env = llm.TextEnv(6, 8, (8, 11), rewards=REWARDS, max_steps=6, style="list", start=(2, 3))
    env.step(perfect(env.reset(seed=2026)[0]))
    env.step("pass")
    return env


@pytest.mark.parametrize(
    "duplicate",
    [
        copy.deepcopy,
        lambda env: pickle.loads(pickle.dumps(env)),
        lambda _: pickle.loads((FIXTURES / "text-env-v1.pickle").read_bytes()),
        lambda _: pickle.loads((FIXTURES / "text-env-v2.pickle").read_bytes()),
        lambda _: pickle.loads((FIXTURES / "text-env-v3.pickle").read_bytes()),
    ],
)
@pytest.mark.parametrize("players", [[babbling] * 2, [perfect, babbling] * 2])
def test_a_pickle_goes_on_as_the_original_does(duplicate, players):
    env = played_env()
    twin = duplicate(env)
    for player in players:
        reply = player(llm.describe(env.field))
        step = env.step(reply)
        assert twin.step(reply) == step
    assert step[2] or step[3]
    assert step[0] in twin.observation_space
    assert twin.action_space.sample() in twin.action_space
    assert twin.reset() == env.reset()
    assert twin.np_random.random() == env.np_random.random()


def pooled_env():
    env = llm.TextEnv(pool=ms.puzzles(3, rows=5, cols=5, mines=5), style="json", max_mistakes=1)
    env.reset(seed=1)
    return env


def test_a_stored_one_keeps_its_pool_and_its_spaces():
    stored, env = pickle.loads((FIXTURES / "text-env-pool-v1.pickle").read_bytes()), pooled_env()
    assert type(stored.observation_space) is type(env.observation_space)
    for _ in range(3):
        assert stored.step("pass") == env.step("pass")
        assert stored.reset() == env.reset()


def test_a_later_pickle_is_refused():
    with pytest.raises(ms.FormatError, match="upgrade"):
        llm.TextEnv().__setstate__((99, {}))
