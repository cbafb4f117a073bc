"""No-guess boards need no guess, follow their seed, and fail without harm."""

import collections
import hashlib
import json
import math
import pickle

import gymnasium as gym
import minesweeper as ms
import numpy as np
import pytest
from support.brute_force import every_layout
from support.helpers import careful_actions, describe, describe_batch


def clears_by_logic(field):
    while not field.done:
        safe = np.argwhere((field.position.probabilities() == 0) & ~field.revealed)
        if not len(safe):
            return False
        for cell in safe:
            field.reveal(*cell)
    return field.status is ms.Status.WON


def opened(cell, *board, **options):
    field = ms.Minefield(*board, **options)
    field.reveal(*cell)
    return field


@pytest.mark.parametrize(
    "board", [(9, 9, 10), (16, 30, 99), (16, 30, 170), (1, 30, 5), (5, 5, 14), (60, 70, 900)]
)
def test_boards_are_cleared_by_cells_of_probability_zero(board):
    for seed in range(12):
        cell = seed % board[0], 5 * seed % board[1]
        field = opened(cell, *board, seed=seed, no_guess=True, flood=seed % 2 == 0)
        assert (field.counts[cell], field.peek_mines().sum()) == (0, board[2])
        assert clears_by_logic(field)


@pytest.mark.parametrize(
    ("board", "share", "error"),
    [((9, 9, 10), 0.918, 0.004), ((16, 16, 40), 0.724, 0.010), ((16, 30, 99), 0.161, 0.007)],
)
def test_the_share_of_ordinary_boards_that_need_no_guess(board, share, error):
    # A seed's first candidate is its ordinary board, which is kept if it needs no guess.
    layouts = []
    for no_guess in False, True:
        rules = dict(zip(("rows", "cols", "mines"), board, strict=True), no_guess=no_guess)
        batch = ms.MinefieldBatch(4000, seed=0, autoreset="disabled", **rules)
        batch.step(np.full(4000, 3 * board[1] + 3))
        layouts.append(batch.peek_mines())
    kept = (layouts[0] == layouts[1]).all(axis=(1, 2))
    assert kept.mean() == pytest.approx(
        share, abs=error + 3 * math.sqrt(share * (1 - share) / 4000)
    )
    for seed, is_kept in zip(batch.seeds[:60], kept, strict=False):
        assert clears_by_logic(opened((3, 3), *board, seed=seed)) == is_kept


def test_boards_are_uniform_among_those_that_need_no_guess():
    allowed = np.ones((4, 4), bool)
    allowed[:2, :2] = False
    clearable = set()
    for layout in every_layout(allowed, 3):
        field = ms.Minefield.from_mines(layout)
        field.reveal(0, 0)
        if clears_by_logic(field):
            clearable.add(layout.tobytes())
    size = 100 * len(clearable)
    batch = ms.MinefieldBatch(
        size, rows=4, cols=4, mines=3, seed=0, no_guess=True, autoreset="disabled"
    )
    batch.step(np.zeros(size, int))
    seen = collections.Counter(layout.tobytes() for layout in batch.peek_mines())
    assert set(seen) == clearable
    chi_square = sum((count - 100) ** 2 / 100 for count in seen.values())
    assert chi_square < len(clearable) + 5 * math.sqrt(2 * len(clearable))


def test_seeds_give_the_boards_they_always_did():
    boards = [opened((3, 3), 16, 30, 99, seed=seed, no_guess=True) for seed in range(50)]
    digest = hashlib.sha256(b"".join(field.peek_mines().tobytes() for field in boards))
    assert digest.hexdigest()[:16] == "780554cb75b4453e"


@pytest.mark.parametrize("autoreset", ["same_step", "next_step", "disabled"])
def test_a_batch_plays_the_boards_of_its_seeds(autoreset):
    rules = {"rows": 6, "cols": 6, "mines": 9, "no_guess": True}
    batch = ms.MinefieldBatch(20, seed=0, autoreset=autoreset, threads=2, **rules)
    rng, begun = np.random.default_rng(7), 0
    for _ in range(30):
        actions = careful_actions(batch, rng)
        batch = pickle.loads(pickle.dumps(batch))
        batch.step(actions)
        for index in np.flatnonzero(batch.steps == 1):
            begun += 1
            alone = opened(divmod(actions[index], 6), seed=batch.seeds[index], **rules)
            if not batch[index].done:
                assert (alone.peek_mines() == batch.peek_mines()[index]).all()
    assert begun >= 20


def test_environments_take_the_option():
    env = gym.make("Minesweeper-Expert-v0", no_guess=True)
    env.reset(seed=1)
    env.step(0)
    envs = gym.make_vec("Minesweeper-Expert-v0", 1, no_guess=True)
    envs.reset(seed=[1])
    envs.step([0])
    assert str(envs.unwrapped.batch[0]) == str(env.unwrapped.field)
    assert clears_by_logic(env.unwrapped.field)


def test_where_no_board_exists_nothing_changes():
    # On two rows, no number tells the top of a column from its bottom, so mines must come in pairs.
    field = ms.Minefield(2, 10, 5, seed=0, no_guess=True)
    before = describe(field)
    with pytest.raises(ValueError, match="1024 candidates and 2000 passes"):
        field.reveal(0, 0)
    assert describe(field) == before
    batch = ms.MinefieldBatch(3, rows=2, cols=4, mines=1, seed=0, no_guess=True)
    before = describe_batch(batch)
    with pytest.raises(ValueError, match="needs no guess"):
        batch.step([0, 1, 2])
    assert describe_batch(batch) == before


def test_the_first_click_must_be_an_opening():
    with pytest.raises(ValueError, match='needs first_click="opening"'):
        ms.Minefield(no_guess=True, first_click="safe")


def test_a_saved_game_keeps_its_own_layout():
    field = opened((3, 3), 16, 30, 170, seed=0, no_guess=True)
    assert describe(ms.loads(field.dumps())) == describe(field)
    # As if another release had repaired this seed's board in another way.
    saved = json.loads(field.dumps()) | {"seed": "1"}
    assert (ms.loads(json.dumps(saved)).peek_mines() == field.peek_mines()).all()


def test_a_saved_game_cannot_pass_off_a_board_that_needs_a_guess():
    saved = json.loads(opened((3, 3), 16, 30, 170, seed=0).dumps())
    saved["rules"]["no_guess"] = True
    with pytest.raises(ms.FormatError, match="not a no-guess board"):
        ms.loads(json.dumps(saved))
