"""What a seed stands for. Users rely on the pinned values here: they may never change."""

import hashlib
import math

import minesweeper as ms
import numpy as np
import pytest
from support.helpers import describe

# Boards on both sides of each choice that the laying of mines makes.
BOARDS = [(1, 1, 0), (1, 40, 9), (9, 9, 10), (12, 12, 30), (16, 16, 40), (18, 18, 50), (19, 27, 99)]
BOARDS += [(16, 30, mines) for mines in (1, 50, 80, 99, 140, 170, 200, 240, 241, 400, 471)]
BOARDS += [(300, 301, 20_000)]


@pytest.mark.parametrize(
    ("first_click", "digest"),
    [("opening", "a74ed953554a316d"), ("safe", "2e8d5fc14adb93ba"), ("any", "c8150f21ae632e8e")],
)
def test_a_seed_gives_the_same_board_for_good(first_click, digest):
    layouts = hashlib.sha256()
    for rows, cols, mines in BOARDS:
        for seed in 0, 1, 2**63 - 1:
            for cell in (0, 0), (rows // 2, cols // 2):
                field = ms.Minefield(rows, cols, mines, seed=seed, first_click=first_click)
                field.reveal(*cell)
                layouts.update(field.peek_mines().tobytes())
    assert layouts.hexdigest()[:16] == digest


def test_derived_seeds_are_the_same_for_good():
    field = ms.Minefield(seed=0)
    field.reset()
    assert field.seed == 1517046713075839355
    assert ms.MinefieldBatch(2, seed=0).seeds.tolist() == [5264384329188510519, 1751819341884830557]


def test_any_game_of_a_sequence_can_be_made_again():
    field = ms.Minefield()
    assert field.seed != ms.Minefield().seed
    for _ in range(5):
        field.flag(0, 0)
        field.reset()
        again = ms.Minefield(seed=field.seed)
        assert field.reveal(3, 3) == again.reveal(3, 3)
        assert describe(field) == describe(again)


def test_batches_with_neighbouring_seeds_share_no_game():
    seeds = []
    for seed in range(8):
        batch = ms.MinefieldBatch(500, seed=seed)
        for _ in range(8):
            seeds += batch.seeds.tolist()
            batch.reset()
    assert len(set(seeds)) == len(seeds)
    assert min(seeds) >= 0


def test_neighbouring_seeds_share_no_more_mines_than_chance_has_it():
    options = {"rows": 16, "cols": 30, "mines": 99, "first_click": "any"}
    layouts = ms.MinefieldBatch(5000, seed=range(5000), **options).peek_mines()
    shared = (layouts[1:] & layouts[:-1]).sum(axis=(1, 2))
    assert shared.mean() == pytest.approx(99 * 99 / 480, abs=4 * shared.std() / math.sqrt(5000))


# Mean 3BV and its standard error, from an independent count over 200,000 boards or more.
@pytest.mark.parametrize(
    ("level", "first_click", "mean", "error"),
    [
        ("beginner", "safe", 15.790, 0.011),
        ("beginner", "opening", 14.794, 0.011),
        ("beginner", "any", 15.595, 0.007),
        ("intermediate", "safe", 65.186, 0.026),
        ("intermediate", "opening", 63.818, 0.026),
        ("intermediate", "any", 64.936, 0.017),
        ("expert", "safe", 173.877, 0.043),
        ("expert", "opening", 171.273, 0.043),
        ("expert", "any", 173.573, 0.028),
    ],
)
def test_mean_3bv_is_the_known_one(level, first_click, mean, error):
    field = getattr(ms.Minefield, level)(seed=0, first_click=first_click)
    cell = (3, 3) if first_click == "opening" else (0, 0)
    bbbv = np.empty(50_000)
    for game in range(len(bbbv)):
        field.reset()
        field.reveal(*cell)
        bbbv[game] = field.metrics().bbbv
    our_error = bbbv.std() / math.sqrt(len(bbbv))
    assert bbbv.mean() == pytest.approx(mean, abs=3.5 * math.hypot(error, our_error))
