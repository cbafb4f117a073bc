"""`estimate` and `guesses_only`, held against playing every layout."""

import functools
import pickle
from concurrent.futures import ThreadPoolExecutor

import minesweeper as ms
import numpy as np
import pytest
from support.brute_force import every_layout, layouts_avoiding
from support.helpers import fixed
from support.paths import FIXTURES

SMALL = {"rows": 3, "cols": 5, "mines": 4, "first_click": "any"}


def first_hidden(boards):
    return (boards < 0).reshape(len(boards), -1).argmax(axis=1)


def safest(boards, mines):
    risks = np.where(boards < 0, ms.probabilities(boards, mines, first_click="any"), 2)
    return risks.round(9).reshape(len(boards), -1).argmin(axis=1)


def fast(board, mines):
    return ms.Position(board, mines, first_click="opening").best_move("fast")


@functools.cache
def exact(policy, guesses_only=False):
    pool = ms.MinefieldBatch.from_mines(every_layout(np.ones((3, 5), bool), 4))
    return ms.evaluate(policy, pool=pool, guesses_only=guesses_only).win_rate


def is_near(result, truth):
    return abs(result.win_rate - truth) < 4 * result.chances.std() / result.games**0.5


@pytest.mark.parametrize(
    ("policy", "guesses_only"),
    [("fast", False), (safest, False), (first_hidden, False), (first_hidden, True)],
)
def test_it_equals_the_win_rate_over_every_layout(policy, guesses_only):
    result = ms.estimate(policy, games=20_000, guesses_only=guesses_only, **SMALL)
    assert is_near(result, exact(policy, guesses_only))
    assert result.chances.var() < 0.6 * result.win_rate * (1 - result.win_rate)


def test_a_policy_whose_games_get_hopeless_is_estimated_without_bias():
    # With no flood, a random player must pick the 6 safe cells of 10, which is 1 choice in 210.
    result = ms.estimate(
        "random", rows=2, cols=5, mines=4, first_click="any", games=20_000, flood=False
    )
    assert is_near(result, 1 / 210)


def test_a_policy_that_loses_its_first_hundred_games_is_simply_played_after_them():
    options = {"rows": 5, "cols": 5, "mines": 7, "first_click": "safe", "games": 20_000}
    with ThreadPoolExecutor(2) as executor:
        result = ms.estimate("random", **options, executor=executor)
    assert not result.chances[:100].any()
    assert result.chances.any()
    assert (result.chances[100:] == ms.evaluate("random", **options).won[100:]).all()


def test_a_protected_start_and_a_range_of_mines_are_estimated_without_bias():
    rates = []
    for mines in 2, 3:
        pool = [ms.Minefield.from_mines(it) for it in layouts_avoiding((3, 4), mines, (1, 1))]
        assert all(field.reveal(1, 1) for field in pool)
        unfinished = [field for field in pool if not field.done]
        rates.append(1 - (~ms.evaluate("fast", pool=unfinished).won).sum() / len(pool))
    options = {"rows": 3, "cols": 4, "mines": (2, 3), "first_click": "safe", "start": (1, 1)}
    assert is_near(ms.estimate("fast", games=10_000, **options), np.mean(rates))


def test_the_intervals_cover_the_truth_about_95_times_in_100():
    covered = []
    for seed in range(300):
        a, b = (ms.estimate(it, games=100, seed=seed, **SMALL) for it in ("fast", first_hidden))
        truths = exact("fast"), exact(first_hidden), exact("fast") - exact(first_hidden)
        intervals = a.interval, b.interval, ms.compare(a, b).interval
        covered.append(
            [low <= it <= high for it, (low, high) in zip(truths, intervals, strict=True)]
        )
    assert np.mean(covered, axis=0) == pytest.approx([0.95] * 3, abs=0.04)


def test_no_game_of_a_bot_ends_on_a_guess():
    result = ms.estimate("fast", level="expert", first_click="safe", games=100)
    assert result.chances.dtype == np.float64
    assert 0 < result.chances.min() < 0.1
    assert result.win_rate == result.chances.mean()


def test_policies_that_agree_stay_paired_however_the_games_are_split():
    options = {"rows": 6, "cols": 6, "mines": 10, "games": 130, "seed": 3}
    bot = ms.estimate("fast", **options, threads=1)
    with ThreadPoolExecutor(2) as executor:
        others = [
            ms.estimate("fast", **options, threads=3),
            ms.estimate("fast", **options, executor=executor),
            ms.estimate("fast", **options, guesses_only=True),
            ms.estimate(fast, **options, batched=False, executor=executor),
            ms.estimate(fast, **options, batched=False, guesses_only=True),
        ]
    for other in others:
        np.testing.assert_allclose(other.chances, bot.chances, rtol=1e-12)
        comparison = ms.compare(bot, other)
        assert (comparison.only_a, comparison.only_b) == (None, None)
        assert comparison.p_value == pytest.approx(1)
        assert comparison.interval[0] < 0 < comparison.interval[1]


def test_a_few_equal_chances_claim_no_certainty():
    for policy, mines, rate in ("fast", 0, 1), ("fast", 1, 0.5), (lambda b: [0] * len(b), 0, 0):
        options = {"rows": 1, "cols": 2, "first_click": "any", "flood": False, "games": 10}
        result = ms.estimate(policy, mines=mines, **options)
        low, high = result.interval
        assert low <= result.win_rate == rate <= high
        assert high - low > 0.15


def test_what_cannot_be_estimated_or_compared_is_refused():
    with pytest.raises(ValueError, match=r"no_guess=True.*equally likely"):
        ms.estimate("fast", no_guess=True)
    with pytest.raises(ValueError, match=r"pool.*use evaluate"):
        ms.estimate("fast", pool=[fixed("*..")])
    with pytest.raises(ValueError, match="estimate counts wins"):
        ms.estimate("fast", rewards={"win": 2})
    with pytest.raises(TypeError, match="guesses_only"):
        ms.estimate("fast", guesses_only="yes")
    estimate = ms.estimate("fast", games=5)
    with pytest.raises(TypeError, match="two of one kind"):
        ms.compare(estimate, ms.evaluate("fast", games=5))
    with pytest.raises(ValueError, match="luck=False"):
        ms.compare(estimate, ms.estimate("fast", games=5, luck=False))


def test_it_shows_progress_and_reports_its_rules(capsys):
    result = ms.estimate("fast", games=50, guesses_only=True, progress=True)
    assert "/50" in capsys.readouterr().err
    assert "guesses_only=True" in str(result)
    assert "9x9/10, first_click=opening" in str(result)
    copy = pickle.loads(pickle.dumps(result))
    assert copy == result != ms.estimate("random", games=50, guesses_only=True)
    assert copy.chances.flags.writeable is result.chances.flags.writeable is False


def test_the_first_stored_estimate_opens_whole():
    result = pickle.loads((FIXTURES / "estimate-v1.pickle").read_bytes())
    assert (type(result), result.games, result.guesses_only) == (ms.Estimate, 6, True)
    assert result.interval[0] < result.win_rate == result.chances.mean() < result.interval[1]
    assert ms.compare(result, result).difference == 0


def test_with_guesses_only_a_policy_is_asked_for_nothing_else():
    def guesser(boards):
        is_begun = (boards >= 0).any(axis=(1, 2))
        assert (ms.probabilities(boards, 16)[(boards < 0) & is_begun[:, None, None]] > 0).all()
        return first_hidden(boards)

    result = ms.evaluate(guesser, mines=16, games=200, guesses_only=True)
    assert "guesses_only=True" in str(result)
    assert ms.compare(result, ms.evaluate(first_hidden, mines=16, games=200)).only_b == 0
    assert len(result.lost_games) > 20
    for game in result.lost_games:
        *lived, fatal = ms.review(game).moves
        assert (game.status, fatal.safe_cell) == (ms.Status.LOST, None)
        assert ms.Verdict.NEEDLESS not in [move.verdict for move in lived]


@pytest.mark.parametrize(
    "options", [{}, {"luck": False}, {"max_steps": 2}, {"epsilon": 0.3, "start": (0, 0)}]
)
def test_collect_records_the_guesses_and_pays_them_for_what_follows(options):
    options = {"rows": 6, "cols": 6, "mines": 9, "games": 40, "guesses_only": True, **options}
    episodes = ms.collect("fast", **options)
    np.testing.assert_equal(ms.collect(fast, batched=False, **options), episodes)
    begun = np.delete(episodes.counts, episodes.starts, axis=0)
    assert (ms.probabilities(begun, 9)[begun < 0] > 0).all()
    assert episodes.won.any()
    assert episodes.returns[episodes.starts[episodes.won]] == pytest.approx(2)


def test_a_pool_that_needs_no_guess_is_won_without_the_policy():
    pool = [fixed("*...", revealed=[[0, 0, 1, 0]])]
    assert ms.evaluate(pytest.fail, pool=pool, guesses_only=True).wins == 1
    episodes = ms.collect(pytest.fail, pool=pool, guesses_only=True)
    assert (len(episodes.actions), episodes.won.tolist()) == (0, [True])


def test_a_loss_to_a_formed_coin_flip_is_forced():
    flip = fixed(
        "....*...*.*.*....... *...*..*.*.*.*......",
        revealed=np.tile(np.isin(range(20), [1, 2, 3]), (2, 1)),
    )
    flip.reveal(0, 5)
    result = ms.evaluate(lambda boards: [20] * len(boards), pool=[flip])
    assert (result.forced_losses, result.avoidable_losses) == (1, 0)
    assert flip.position.judge(1, 0) == (ms.Verdict.NEEDLESS, pytest.approx(0.5))

    result = ms.evaluate("random", pool=[flip] * 100)
    flips = sum(game.exploded == (1, 0) and not game.revealed[0, 0] for game in result.lost_games)
    assert result.forced_losses >= flips > 0
