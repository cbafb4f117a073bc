"""A puzzle's core decides its split, and a split repeats no position."""

import itertools

import minesweeper as ms
import numpy as np
import pytest
from numpy.lib.stride_tricks import sliding_window_view

KINDS = ["single", "pair", "group", "total", "guess"]


def around(cells):
    return sliding_window_view(np.pad(cells, 1), (3, 3)).sum(axis=(2, 3))


def however_turned(board):
    turned = (np.rot90(each, turns) for each in (board, board.T) for turns in range(4))
    return min((each.shape, each.tobytes()) for each in turned)


def core(counts, mines):
    hidden = counts < 0
    forced = hidden & (around(counts == around(hidden)) > 0)
    undecided = hidden & ~forced
    kept = undecided | (~hidden & (around(undecided) > 0))
    picture = np.where(kept, np.where(hidden, 9, counts - around(forced)), -1)
    rows, cols = kept.nonzero()
    box = picture[rows.min() : rows.max() + 1, cols.min() : cols.max() + 1]
    return however_turned(box), mines - forced.sum()


@pytest.mark.parametrize("kind", KINDS)
def test_no_core_is_in_both_splits_whatever_the_board_and_the_seed(kind):
    cores = {"train": [], "test": []}
    for split, (seed, (rows, cols, mines)) in itertools.product(
        cores, enumerate([(5, 6, 6), (6, 5, 6), (6, 6, 7)])
    ):
        batch = ms.puzzles(
            150, kind=kind, split=split, rows=rows, cols=cols, mines=mines, seed=seed
        )
        assert len(set(map(however_turned, batch.counts))) == 150
        cores[split] += [core(counts, mines) for counts in batch.counts]
    assert not set(cores["train"]) & set(cores["test"])
    # Cores do recur within a split, so the check above could fail.
    assert len(set(cores["test"])) < len(cores["test"])


def test_the_splits_share_out_the_puzzles_in_order_and_leave_out_only_repeats():
    options = {"kind": "total", "rows": 5, "cols": 5, "mines": 5}
    every = list(map(however_turned, ms.puzzles(1000, **options).counts))
    first_seen = list(dict.fromkeys(every))
    assert len(first_seen) < len(every)
    train, test = (
        list(map(however_turned, ms.puzzles(n, split=split, **options).counts))
        for split, n in [("train", 1000), ("test", 300)]
    )
    for split, other in (train, set(test)), (test, set(train)):
        expected = [position for position in first_seen if position not in other]
        assert split[: len(expected)] == expected


@pytest.mark.parametrize(
    ("board", "indices"),
    [
        ({}, [1, 12, 17, 18, 20, 24]),
        ({"rows": 70, "cols": 70, "mines": 700}, [9, 10, 33, 34, 42, 63]),
    ],
)
def test_a_puzzle_keeps_its_split_in_every_release(board, indices):
    every, test = ms.puzzles(indices[-1] + 1, **board), ms.puzzles(6, split="test", **board)
    assert np.array_equal(test.peek_mines(), every.peek_mines()[indices])


def test_about_one_puzzle_in_eight_is_for_testing():
    every = [counts.tobytes() for counts in ms.puzzles(3000, level="intermediate").counts]
    last = ms.puzzles(250, level="intermediate", split="test").counts[-1]
    assert 1700 < every.index(last.tobytes()) < 2300


def test_what_a_split_cannot_give_is_refused():
    with pytest.raises(ValueError, match='split must be "train" or "test", not "val"'):
        ms.puzzles(1, split="val")
    with pytest.raises(TypeError, match="split must be a string"):
        ms.puzzles(1, split=True)
    with pytest.raises(ValueError, match=r'"train" split of 2x2 .* ran out of "guess" puzzles'):
        ms.puzzles(1_000_000, kind="guess", rows=2, cols=2, mines=1, split="train")
