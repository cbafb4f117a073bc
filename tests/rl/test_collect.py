import concurrent.futures
import tracemalloc

import minesweeper as ms
import numpy as np
import pytest
from support.paths import FIXTURES

RULES = {"rows": 6, "cols": 7, "mines": 8}


def first_hidden(boards):
    return (boards < 0).reshape(len(boards), -1).argmax(axis=1)


def least_risk(boards, mines):
    risks = np.where(boards < 0, ms.probabilities(boards, mines), 2)
    return risks.reshape(len(boards), -1).argmin(axis=1)


def spans(episodes):
    ends = [*episodes.starts[1:], len(episodes.actions)]
    return [slice(start, end) for start, end in zip(episodes.starts, ends, strict=True)]


def assert_same(one, other):
    for name in ms.Episodes._fields:
        assert np.array_equal(getattr(one, name), getattr(other, name)), name


@pytest.mark.parametrize("policy", ["random", "fast", "best", first_hidden, least_risk])
@pytest.mark.parametrize(
    "options",
    [
        RULES,
        RULES | {"mines": (3, 9), "first_click": "any", "seed": 5},
        RULES | {"start": (2, 3), "no_guess": True},
        RULES | {"flood": False, "first_click": "safe"},
    ],
)
def test_the_games_are_the_first_of_a_batch_with_that_seed(policy, options):
    episodes = ms.collect(policy, games=60, **options)
    rules = {name: value for name, value in options.items() if name != "start"}
    batch = ms.MinefieldBatch(60, **{"seed": 0} | rules)
    for game, (field, span) in enumerate(zip(batch, spans(episodes), strict=True)):
        for counts, action in zip(episodes.counts[span], episodes.actions[span], strict=True):
            assert np.array_equal(field.counts, counts)
            field.reveal(*divmod(action, field.cols))
        assert np.array_equal(field.counts, episodes.last_counts[game])
        assert (field.done, field.status is ms.Status.WON) == (True, episodes.won[game])
    assert not episodes.truncated.any()


@pytest.mark.parametrize("seed", [0, 1])
def test_learning_the_collected_games_by_heart_wins_no_evaluation(seed):
    episodes = ms.collect("fast", games=1000)
    clicks = dict(zip(map(bytes, episodes.counts), episodes.actions, strict=True))

    def by_heart(board):
        return clicks.get(bytes(board), (board < 0).argmax())

    assert ms.evaluate(by_heart, batched=False, games=1000, seed=seed).win_rate < 0.02


@pytest.mark.parametrize("policy", ["fast", first_hidden])
@pytest.mark.parametrize("epsilon", [0, 0.2])
def test_every_step_is_what_a_batch_shows_and_pays(policy, epsilon):
    rewards = ms.Rewards(safe=0.01, blunder=-0.5, risk=-0.25)
    options = RULES | {"mines": (4, 9), "rewards": rewards}
    episodes = ms.collect(policy, games=40, epsilon=epsilon, **options)
    seeds = ms.MinefieldBatch(40, seed=0).seeds
    for seed, span, won in zip(seeds, spans(episodes), episodes.won, strict=True):
        batch = ms.MinefieldBatch(1, seed=[seed], autoreset="disabled", **options)
        for step in range(span.start, span.stop):
            assert not batch.done[0]
            assert np.array_equal(episodes.counts[step], batch.counts[0])
            assert episodes.mines[step] == batch.mine_totals[0]
            assert episodes.rewards[step] == batch.step([episodes.actions[step]])[0][0]
            to_come = episodes.rewards[step : span.stop].sum(dtype=float)
            assert episodes.returns[step] == pytest.approx(to_come, abs=1e-6)
        assert (batch.done[0], batch.won[0]) == (True, won)


@pytest.mark.parametrize("policy", ["fast", first_hidden])
def test_the_result_does_not_depend_on_how_the_games_are_shared_out(policy):
    options = RULES | {"games": 2100, "epsilon": 0.1}
    alone = ms.collect(policy, threads=1, **options)
    assert_same(alone, ms.collect(policy, threads=3, **options))
    with concurrent.futures.ThreadPoolExecutor(2) as executor:
        assert_same(alone, ms.collect(policy, executor=executor, **options))


def test_epsilon_is_the_share_of_random_clicks():
    episodes = ms.collect(first_hidden, games=3000, epsilon=0.3, mines=3, flood=False)
    hidden = (episodes.counts < 0).reshape(len(episodes.counts), -1)
    assert hidden[np.arange(len(hidden)), episodes.actions].all()
    # A random click lands on the policy's own cell now and then.
    expected = 0.3 * (1 - 1 / hidden.sum(axis=1)).mean()
    assert (episodes.actions != first_hidden(episodes.counts)).mean() == pytest.approx(
        expected, abs=0.007
    )


def test_a_bot_explores_as_a_function_does():
    options = RULES | {"games": 50, "epsilon": 1, "start": (0, 0)}
    episodes = ms.collect("best", **options)
    assert_same(episodes, ms.collect(first_hidden, **options))
    assert (episodes.actions[episodes.starts] == 0).all()
    assert len(set(episodes.actions.tolist())) > 30


def test_a_pool_is_played_from_where_its_games_stand():
    pool = ms.puzzles(20, kind="pair")
    episodes = ms.collect("fast", pool=pool)
    assert np.array_equal(episodes.counts[episodes.starts], pool.counts)
    assert np.array_equal(episodes.won, ms.evaluate("fast", pool=pool).won)


def test_a_policy_that_stalls_is_cut_off():
    episodes = ms.collect(lambda boards: np.zeros(len(boards), int), games=3, **RULES)
    assert episodes.starts.tolist() == [0, 42, 84]
    assert episodes.rewards[1:42].tolist() == [np.float32(ms.Rewards().repeat)] * 41
    assert episodes.truncated.all()


@pytest.mark.parametrize("policy", ["fast", "random", first_hidden])
def test_max_steps_cuts_games_off(policy):
    whole, cut = (ms.collect(policy, games=50, max_steps=most, **RULES) for most in (None, 2))
    is_longer = np.diff([*whole.starts, len(whole.actions)]) > 2
    assert is_longer.sum() > 0
    assert np.array_equal(cut.truncated, is_longer)
    assert np.array_equal(cut.last_counts[is_longer], whole.counts[whole.starts[is_longer] + 2])


def test_savez_stores_it(tmp_path):
    episodes = ms.collect("fast", games=5)
    np.savez(tmp_path / "games.npz", **episodes._asdict())
    with np.load(tmp_path / "games.npz") as stored:
        assert_same(episodes, ms.Episodes(**stored))


def test_the_episodes_of_version_1_open_and_can_be_stored_again(tmp_path):
    with np.load(FIXTURES / "episodes-v1.npz") as stored:
        episodes = ms.Episodes(**stored)
    assert (episodes.counts.shape[1:], len(episodes.won)) == ((4, 5), 3)
    assert (episodes.truncated, episodes.last_counts) == (None, None)
    np.savez(tmp_path / "again.npz", **episodes._asdict())
    with np.load(tmp_path / "again.npz") as stored:
        assert_same(episodes, ms.Episodes(**stored))


def test_the_episodes_of_version_2_open():
    with np.load(FIXTURES / "episodes-v2.npz") as stored:
        episodes = ms.Episodes(**stored)
    assert episodes.last_counts.shape == (3, 4, 5)
    assert episodes.truncated.any()
    assert not (episodes.truncated & episodes.won).any()


def test_it_takes_little_more_memory_than_its_result():
    ms.collect("fast", games=1)
    tracemalloc.start()
    try:
        # The early check of the size reserves as much again, but lets go of it unwritten.
        episodes = ms.collect("fast", games=3000, **ms.LEVELS["intermediate"])
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert peak < 1.1 * sum(array.nbytes for array in episodes)


@pytest.mark.parametrize(
    ("options", "error", "cause"),
    [
        ({}, TypeError, "needs games"),
        ({"games": 0}, ValueError, "games must be from 1"),
        ({"games": 1, "epsilon": 1.5}, ValueError, "epsilon must be from 0 to 1"),
        ({"games": 1, "epsilon": float("nan")}, ValueError, "epsilon must be from 0 to 1"),
        ({"games": 1, "epsilon": "0.1"}, TypeError, "epsilon must be a number"),
        ({"games": 1, "rewards": {"win": float("inf")}}, ValueError, "reward win"),
        ({"games": 10**9, "rows": 300, "cols": 300, "mines": 9000}, MemoryError, "fewer at a time"),
    ],
)
def test_bad_input_is_refused(options, error, cause):
    with pytest.raises(error, match=cause):
        ms.collect("fast", **options)
