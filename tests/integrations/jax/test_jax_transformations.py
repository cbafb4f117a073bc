"""A key gives the same game, and a board the same probabilities, under every transformation."""

import jax
import jax.numpy as jnp
import minesweeper as ms
import numpy as np
import pytest
from jax.sharding import Mesh, NamedSharding, PartitionSpec
from minesweeper.jax import FiveValueWrapper, Minesweeper, probabilities
from numpy.testing import assert_allclose, assert_array_equal

pytestmark = pytest.mark.usefixtures("quick_compiling")

GAMES, TURNS = 8, 12
ENV = Minesweeper(5, 6, (6, 9))
KEYS = jax.random.split(jax.random.key(0), (GAMES, TURNS + 1))
ACTIONS = np.random.default_rng(0).integers(30, size=(GAMES, TURNS), dtype=np.int32)
BY_GAME = PartitionSpec("games")


def play(keys, actions):
    """All that each step of one environment returns."""

    def step(state, turn):
        stepped = ENV.step(turn[0], state, turn[1])
        return stepped[1], stepped

    return jax.lax.scan(step, ENV.reset(keys[0])[1], (keys[1:], actions))[1]


def stack(trees):
    return jax.tree.map(lambda *leaves: np.stack(leaves), *trees)


def assert_same_array(actual, expected):
    if actual.dtype == np.float32:
        # A reward's last digit may differ, because XLA sometimes divides by multiplying.
        assert_allclose(actual, expected, rtol=3e-7, strict=True)
    else:
        assert_array_equal(actual, expected, strict=True)


def assert_same(actual, expected):
    jax.tree.map(assert_same_array, actual, expected)


@pytest.fixture(scope="module")
def played():
    """The games, stepped one at a time from Python."""
    games = []
    for keys, actions in zip(KEYS, ACTIONS, strict=True):
        steps = [ENV.reset(keys[0])]
        for key, action in zip(keys[1:], actions, strict=True):
            steps.append(ENV.step(key, steps[-1][1], action))
        games.append(stack(steps[1:]))
    games = stack(games)
    assert games[3].sum() > GAMES, "too few games ended for the resets to be tested"
    return games


def test_jit_and_scan_with_keys_of_the_old_kind(played):
    keys = jax.random.key_data(KEYS)
    assert_same(stack(map(jax.jit(play), keys, ACTIONS)), played)


def test_vmap_within_vmap_with_64_bits_enabled(played):
    jax.config.update("jax_enable_x64", True)
    try:
        actions = ACTIONS.reshape(2, 4, -1).astype(np.int64)
        games = jax.jit(jax.vmap(jax.vmap(play)))(KEYS.reshape(2, 4, -1), actions)
    finally:
        jax.config.update("jax_enable_x64", False)
    assert_same(jax.tree.map(np.concatenate, games), played)


@pytest.mark.parametrize("by_hand", [False, True], ids=["jit", "shard_map"])
def test_sharding_over_devices(played, by_hand):
    mesh = Mesh(jax.devices("cpu"), ["games"])
    play_all = jax.vmap(play)
    if by_hand:
        play_all = jax.shard_map(play_all, mesh=mesh, in_specs=BY_GAME, out_specs=BY_GAME)
    games = jax.jit(play_all)(*jax.device_put((KEYS, ACTIONS), NamedSharding(mesh, BY_GAME)))
    assert [shard.data.shape[0] for shard in games[0].addressable_shards] == [2] * 4
    assert_same(games, played)


def test_under_vmap_rbg_keys_deal_games_that_differ_but_are_not_each_keys_own():
    keys = jax.random.split(jax.random.key(0, impl="rbg"), 4)
    together = jax.vmap(ENV.reset)(keys)[1].seed
    assert len(np.unique(together, axis=0)) == 4
    assert (together[-1] != ENV.reset(keys[-1])[1].seed).all()


def test_vmap_over_the_actions_of_one_state():
    _, state = ENV.reset(KEYS[0, 0])
    together = jax.vmap(ENV.step, (None, None, 0))(KEYS[0, 1], state, jnp.arange(30))
    assert_same(together, stack([ENV.step(KEYS[0, 1], state, action) for action in range(30)]))


def test_a_finished_game_is_replaced_by_the_reset_of_the_steps_key(played):
    for game, turn in np.argwhere(played[3]):
        shown = jax.tree.map(lambda leaf, at=(game, turn): leaf[at], played[:2])
        assert_same(shown, ENV.reset(KEYS[game, turn + 1]))


@pytest.mark.parametrize("is_started", [False, True])
def test_an_action_off_the_board_is_a_step_that_opens_nothing(is_started):
    key = KEYS[0, 0]
    obs, state = ENV.reset(key)
    if is_started:
        obs, state, *_ = ENV.step(key, state, 0)
        assert (obs >= 0).any()
    beyond_int32 = [2**32 + 17, np.int64(2**32 + 17), np.int64(17 - 2**32), 2**70]
    in_jax = [jnp.int32(action) for action in (-1, -6, -30, 30, 35, 2**31 - 1, -(2**31))]
    for action in [-1, 30, *beyond_int32, *in_jax]:
        info = dict.fromkeys(["terminated", "truncated", "is_success"], np.False_)
        info["final_observation"] = obs
        counted = state._replace(steps=state.steps + 1)
        expected = (obs, counted, np.float32(-0.1), np.False_, np.False_, info)
        assert_same(ENV.step(key, state, action), expected)


def test_the_five_value_step_is_done_at_a_mine_or_at_the_limit_in_params():
    assert ENV.default_params.max_steps_in_episode == 30
    key = KEYS[0, 0]
    state = ENV.step(key, ENV.reset(key)[1], 0)[1]
    mine = np.argmax(ENV.peek_mines(state))
    for action, limit, endings in (-1, 9, (0, 0)), (mine, 2, (1, 0)), (-1, 2, (0, 1)):
        params = ENV.default_params.replace(max_steps_in_episode=limit)
        *stepped, done, info = FiveValueWrapper(ENV).step(key, state, action, params)
        assert (info["terminated"], info["truncated"], done) == (*endings, any(endings))
        assert set(info) == {"terminated", "truncated", "is_success"}
        assert_same(tuple(stepped), ENV.step(key, state, action, params)[:3])


def test_to_batch_holds_the_games_whether_or_not_their_mines_are_laid(played):
    boards, states = played[0].reshape(-1, 5, 6), played[1]
    batch = ENV.to_batch(states)
    assert_array_equal(batch.counts, boards)
    assert_array_equal(batch.mine_totals, states.mines.ravel())
    assert_array_equal(batch.peek_mines(), ENV.peek_mines(states).reshape(-1, 5, 6))
    is_blank = (boards < 0).all(axis=(1, 2))
    assert 0 < is_blank.sum() < len(batch)
    # The first click is still protected.
    assert not batch.probabilities()[is_blank].any()
    assert len(ENV.to_batch(ENV.reset(KEYS[0, 0])[1])) == 1


def scanned(boards, totals):
    return jax.lax.scan(lambda _, turn: (None, probabilities(*turn)), None, (boards, totals))[1]


@pytest.mark.parametrize(
    "solve",
    [probabilities, jax.jit(probabilities), jax.vmap(jax.vmap(probabilities)), jax.vmap(scanned)],
    ids=["plain", "jit", "vmap", "scan"],
)
def test_probabilities_are_the_engines(played, solve):
    boards, states = played[:2]
    exact = ENV.to_batch(states).probabilities().reshape(boards.shape)
    assert_array_equal(solve(boards, states.mines), exact.astype(np.float32), strict=True)


def test_probabilities_take_one_total_for_all_and_the_engines_options():
    boards = np.array([[[-1, -1, -1, -1]], [[-1, 1, -1, -1]]], np.int8)
    solved = jax.vmap(lambda board: probabilities(board, 1, first_click="any"))(boards)
    assert_array_equal(solved, ms.probabilities(boards, 1, first_click="any"))
    assert (solved[0] == 0.25).all()
