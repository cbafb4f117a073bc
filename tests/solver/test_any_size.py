"""Windows, memos and kept memory change how long an answer takes, and never the answer."""

import gymnasium as gym
import minesweeper as ms
import numpy as np
import pytest
from support.brute_force import grid, tangled_field
from support.helpers import careful_actions

REWARDS = ms.Rewards.only(blunder=-1, risk=-0.5)
# Rows that end on each side of a word's end, boards with several windows, and thin ones.
BOARDS = [(17, 30, 105), (5, 63, 60), (13, 64, 160), (12, 65, 150), (3, 200, 90), (300, 2, 80)]
BOARDS += [(1, 700, 100), (60, 60, 650)]


def part_played(board, size, seed=0, **options):
    rows, cols, mines = board
    batch = ms.MinefieldBatch(size, rows=rows, cols=cols, mines=mines, seed=seed, **options)
    rng = np.random.default_rng(seed)
    for _ in range(min(rows * cols // 25, 200)):
        safe = batch.action_masks() & ~batch.peek_mines().reshape(size, -1)
        batch.step(np.argmax(rng.random(safe.shape) + safe, axis=1))
    return batch


def by_the_count(position, risks, cell):
    """The verdict on a hidden cell that follows from the whole board's probabilities."""
    risk, is_any_safe = risks[cell], (risks[position.counts < 0] == 0).any()
    if risk == 0:
        return ms.Verdict.SAFE, risk
    return ms.Verdict.NEEDLESS if risk == 1 or is_any_safe else ms.Verdict.FORCED, risk


@pytest.mark.parametrize("board", BOARDS, ids=str)
def test_the_verdict_on_each_cell_is_that_of_the_whole_count(board):
    field = part_played(board, 1)[0]
    position, risks = field.position, field.position.probabilities()
    cells = np.flatnonzero(position.counts < 0)[:: 1 + risks.size // 1000]
    verdicts = ms.MinefieldBatch(len(cells), pool=[field]).judge(cells)
    expected = [by_the_count(position, risks, divmod(cell, board[1])) for cell in cells]
    assert list(zip(*verdicts, strict=True)) == expected
    assert {risk for _, risk in expected} > {0, 1}
    # The tiers and the number of layouts come from a cell-by-cell loading that uses no planes.
    assert ((position.tiers() > 0) == np.isin(risks, (0, 1)) & (position.counts < 0)).all()


@pytest.mark.parametrize("board", [(9, 9, 10), (16, 30, 99), *BOARDS[:-1]], ids=str)
def test_probabilities_do_not_depend_on_what_was_asked_before(board):
    batch, rng = part_played(board, 4), np.random.default_rng(0)
    for turn in range(60):
        fresh = [field.position.probabilities() for field in batch]
        assert (batch.probabilities() == fresh).all()
        assert (ms.probabilities(batch.observe(), board[2]) == fresh).all()
        if turn % 20 == 7:
            batch[:] = batch[::-1]
        elif turn % 20 == 17:
            batch.resample(seed=turn)
        batch.step(batch.best_moves("fast") if turn % 3 else careful_actions(batch, rng))


def test_stored_boards_are_not_taken_for_the_last_ones():
    boards = ["1... ....", "2... ....", "12.. ....", "1... .2..", ".... .2..", "1... ...."]
    for before in boards:
        for after in boards:
            for mines in 2, 3:
                ms.probabilities(grid(before), 2)
                expected = ms.Position(grid(after), mines).probabilities()
                assert (ms.probabilities(grid(after), mines) == expected).all()


def test_a_stored_board_that_no_layout_fits_is_refused_as_its_position_is():
    rng, refused = np.random.default_rng(0), 0
    for field in part_played((6, 7, 9), 300):
        counts = field.position.counts
        ms.probabilities(counts, 9)
        counts[rng.integers(6), rng.integers(7)] = rng.integers(5)
        try:
            position = ms.Position(counts, 9)
            position.count_layouts()
        except ms.InconsistentPositionError:
            refused += 1
            with pytest.raises(ms.InconsistentPositionError):
                ms.probabilities(counts, 9)
        else:
            assert (ms.probabilities(counts, 9) == position.probabilities()).all()
    assert 50 < refused < 280


def test_a_chain_of_deductions_is_followed_to_its_end():
    # The 0 clears its neighbour, so the first 1's mine is on its far side, and so on along the row.
    layout = np.arange(4000)[None] % 4 == 3
    field = ms.Minefield.from_mines(layout, revealed=np.arange(4000)[None] % 2 == 0, flood=False)
    assert (field.position.probabilities() == layout).all()
    verdicts, risks = ms.MinefieldBatch(2, pool=[field]).judge([3997, 3999])
    assert (verdicts.tolist(), risks.tolist()) == ([ms.Verdict.SAFE, ms.Verdict.NEEDLESS], [0, 1])


@pytest.mark.parametrize("luck", [True, False])
@pytest.mark.parametrize("board", [(16, 30, 99), (40, 40, 300), (130, 130, 2500)], ids=str)
def test_every_interface_pays_for_the_same_verdict(board, luck):
    options = dict(zip(("rows", "cols", "mines"), board, strict=True), rewards=REWARDS, luck=luck)
    batch, rng = ms.MinefieldBatch(1, seed=[5], **options), np.random.default_rng(0)
    env, paid = gym.make("Minesweeper-v0", **options), set()
    env.reset(seed=5)
    for turn in range(120):
        actions = batch.best_moves("fast") if turn % 8 else careful_actions(batch, rng)
        verdict, risk = batch[0].position.judge(*divmod(int(actions[0]), board[1]))
        _, reward, is_over, _, _ = env.step(actions[0])
        expected = np.float32(-0.5 * risk - (verdict is ms.Verdict.NEEDLESS))
        assert reward == batch.step(actions)[0][0] == expected
        paid.add(verdict)
        if is_over:
            env.reset()
        assert (env.unwrapped.field.counts == batch.counts[0]).all()
    assert paid >= {ms.Verdict.SAFE, ms.Verdict.NEEDLESS}


def test_the_bot_moves_alike_in_a_batch_and_in_a_position():
    batch = part_played((17, 33, 110), 6)
    for _ in range(40):
        moves = batch.best_moves("fast")
        assert [divmod(move, 33) for move in moves] == [
            it.position.best_move("fast") for it in batch
        ]
        batch.step(moves)


def test_beyond_the_limit_a_cell_that_its_own_region_proves_safe_has_a_verdict():
    tangle = tangled_field()
    puzzles = (
        game for game in ms.puzzles(20, kind="group", seed=0) if not game.revealed[-2:].any()
    )
    puzzle = next(puzzles)
    safe = (puzzle.position.probabilities() == 0) & ~puzzle.revealed
    row, col = map(int, np.argwhere(safe)[0])
    layout, revealed = (
        np.pad(it, ((9, 0), (0, 0))) for it in (tangle.peek_mines(), tangle.revealed)
    )
    layout[:9, :9], revealed[:9, :9] = puzzle.peek_mines(), puzzle.revealed
    # Open cells wall the puzzle off, as the edge of its board did.
    revealed[:9, 9:] = True
    field = ms.Minefield.from_mines(layout, revealed=revealed, flood=False)
    with pytest.raises(ms.SolverLimitError):
        field.position.probabilities()
    assert field.position.judge(row, col) == (ms.Verdict.SAFE, 0)
    assert ms.MinefieldBatch(1, pool=[field]).judge([row * 40 + col])[0] == ms.Verdict.SAFE
    field.reveal(row, col)
    assert ms.review(field).moves[0].verdict is ms.Verdict.SAFE


def test_a_long_review_equals_judging_each_position_afresh():
    field, rng, expected = ms.Minefield(30, 40, 220, seed=1), np.random.default_rng(0), []
    field.reveal(15, 20)
    while not field.done:
        position = field.position
        risks = position.probabilities()
        hidden = np.where(field.revealed, 2, risks)
        choices = ~field.revealed & ~field.peek_mines()
        if rng.random() < 0.9 and (hidden == 0).any():
            choices = hidden == 0
        cell = tuple(rng.choice(np.argwhere(choices)))
        expected.append((*by_the_count(position, risks, cell), hidden.min()))
        field.reveal(*cell)
    reviewed = ms.review(field).moves[1:]
    assert [(move.verdict, move.risk, move.least_risk) for move in reviewed] == expected
