"""The verdict on a click, and the batch's quick way to the same answers as a `Position`."""

import minesweeper as ms
import numpy as np
import pytest
from support.brute_force import grid, random_position, tangled_field
from support.helpers import careful_actions, describe_batch
from support.model_batch import judgement


def test_a_verdict_follows_from_the_probabilities():
    rng, seen = np.random.default_rng(0), set()
    for _ in range(200):
        counts, mines = random_position(rng, 14)
        position = ms.Position(counts, mines)
        for cell in np.ndindex(counts.shape):
            verdict, risk = position.judge(*cell)
            assert (verdict, risk) == judgement(counts, mines, cell)
            seen.add(verdict)
    assert [type(verdict) for verdict in seen] == [ms.Verdict] * 4


def test_the_first_click_and_the_end():
    blank = np.full((4, 4), -1)
    assert ms.Position(blank, 4, first_click="safe").judge(0, 0) == (ms.Verdict.SAFE, 0)
    assert ms.Position(blank, 4).judge(0, 0) == (ms.Verdict.FORCED, 0.25)
    assert ms.Position(grid("1."), 1).judge(0, 1) == (ms.Verdict.NO_MOVE, 0)
    with pytest.raises(ms.InconsistentPositionError):
        ms.Position(grid("1.. ... 1.."), 0).judge(0, 1)


@pytest.mark.parametrize(
    "board",
    [*(level.values() for level in ms.LEVELS.values()), (40, 1, 8), (1, 30, 6), (8, 31, 50)],
)
def test_a_batch_gives_exactly_the_answers_of_its_positions(board):
    options = dict(zip(("rows", "cols", "mines"), board, strict=True))
    batch, rng = ms.MinefieldBatch(8, seed=0, threads=2, **options), np.random.default_rng(0)
    for turn in range(150):
        positions, actions = [field.position for field in batch], careful_actions(batch, rng)
        odds = batch.probabilities()
        assert (odds == [position.probabilities() for position in positions]).all()
        assert (odds == ms.probabilities(batch.counts, batch.mines, first_click="opening")).all()
        cells = np.transpose(np.divmod(actions, batch.cols))
        expected = [position.judge(*cell) for position, cell in zip(positions, cells, strict=True)]
        assert list(zip(*batch.judge(actions), strict=True)) == expected
        batch.step(actions if turn % 10 == 9 else batch.best_moves("fast"))


def test_beyond_the_limit_a_pair_of_numbers_gives_the_verdict_that_a_review_does():
    tangle = tangled_field()
    layout, revealed = (
        np.pad(it, ((2, 0), (0, 0))) for it in (tangle.peek_mines(), tangle.revealed)
    )
    # In the corner, the two 1s of the top row show that (0, 2) and (1, 2) are safe.
    layout[1, 0] = revealed[0, :2] = True
    field = ms.Minefield.from_mines(layout, revealed=revealed, flood=False)
    assert field.position.judge(0, 2) == (ms.Verdict.SAFE, 0)
    field.reveal(0, 2)
    assert ms.review(field).moves[0].verdict is ms.Verdict.SAFE


def test_beyond_the_limit_only_what_is_settled_has_a_verdict():
    field = tangled_field()
    zero_row, zero_col = np.argwhere(field.counts == 0)[0]
    safe, tangled = (zero_row - 1, zero_col), (20, 20)
    assert field.position.judge(*safe) == (ms.Verdict.SAFE, 0)
    verdict, risk = field.position.judge(*tangled)
    assert (verdict, np.isnan(risk)) == (ms.Verdict.UNKNOWN, True)

    rewards = ms.Rewards(win=0, loss=0, progress=0, blunder=-1, risk=-1)
    batch = ms.MinefieldBatch(2, pool=[field], rewards=rewards, flood=False)
    actions, before = [row * 40 + col for row, col in (safe, tangled)], describe_batch(batch)
    np.testing.assert_equal(batch.judge(actions), ([0, 4], [0, np.nan]))
    with pytest.raises(ms.SolverLimitError):
        batch.resample()
    assert describe_batch(batch) == before
    assert batch.step(actions)[0].tolist() == [0, 0]
    assert np.isnan(ms.probabilities(field.counts, field.mines, on_limit="nan")).all()
    with pytest.raises(ms.SolverLimitError):
        ms.probabilities(field.counts, field.mines)


def test_totals_broadcast_over_stored_boards():
    boards = np.broadcast_to(grid("1... ...."), (2, 3, 2, 4))
    odds = ms.probabilities(boards, [1, 2, 3])
    np.testing.assert_allclose(odds.sum(axis=(2, 3)), [[1, 2, 3]] * 2)
    assert ms.probabilities(boards[:0], 1).shape == (0, 3, 2, 4)
    with pytest.raises(ms.InconsistentPositionError, match=r"board 2, .* too many"):
        ms.probabilities(boards[0], [1, 2, 6])
