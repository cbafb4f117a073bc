"""The bots: perfect where few layouts remain, and the same whether asked or left to play."""

import minesweeper as ms
import numpy as np
import pytest
from support.brute_force import fitting, layouts_avoiding, random_position


@pytest.mark.parametrize(
    ("side", "mines", "wins", "total"),
    [
        (3, 2, 24, 28),
        (3, 3, 33, 56),
        (4, 2, 102, 105),
        (4, 3, 400, 455),
        (4, 4, 961, 1365),
        (5, 3, 1798, 2024),
    ],
)
def test_best_wins_as_often_as_perfect_play(side, mines, wins, total):
    blank = ms.Minefield(side, side, mines, first_click="safe").position
    assert blank.win_chances().max() == wins / total
    start = blank.best_move()
    moves, results = {}, []
    for layout in layouts_avoiding((side, side), mines, start):
        field = ms.Minefield.from_mines(layout)
        field.reveal(*start)
        while not field.done:
            position = field.position
            if position not in moves:
                moves[position] = position.best_move()
            field.reveal(*moves[position])
        results.append(field.status is ms.Status.WON)
    assert (sum(results), len(results)) == (wins, total)


@pytest.mark.parametrize("strength", ["fast", "best"])
def test_a_bot_never_guesses_needlessly_or_hopelessly(strength):
    rng = np.random.default_rng(6)
    for _ in range(500):
        counts, mines = random_position(rng)
        risk = fitting(counts, mines).mean(axis=0)
        cell = ms.Position(counts, mines).best_move(strength)
        assert counts[cell] == -1
        assert risk[cell] == 0 if risk[counts < 0].min() == 0 else risk[cell] < 1


@pytest.mark.parametrize("strength", ["fast", "best"])
@pytest.mark.parametrize("flood", [True, False])
def test_whole_games_go_as_they_do_move_by_move(strength, flood):
    rules = {"rows": 12, "cols": 14, "mines": 35, "first_click": "safe", "flood": flood}

    def move_by_move(boards):
        positions = (ms.Position(counts, 35, first_click="safe") for counts in boards)
        return [np.ravel_multi_index(each.best_move(strength), (12, 14)) for each in positions]

    native, asked = (ms.evaluate(policy, games=60, **rules) for policy in (strength, move_by_move))
    assert native == asked
    assert 0 < native.wins < 60
    assert [str(game) for game in native.lost_games] == [str(game) for game in asked.lost_games]


@pytest.mark.parametrize(("strength", "least"), [("fast", 0.90), ("best", 0.905)])
def test_bots_win_most_beginner_games(strength, least):
    result = ms.evaluate(strength, games=5000, first_click="safe")
    assert result.win_rate > least
    assert result.forced_losses == result.games - result.wins


def test_best_wins_clearly_more_than_fast():
    board = {"rows": 8, "cols": 8, "mines": 18, "first_click": "safe", "games": 4000}
    assert ms.compare(ms.estimate("best", **board), ms.estimate("fast", **board)).interval[0] > 0


def test_a_remembered_opening_is_not_taken_for_another_total():
    batch = ms.MinefieldBatch(300, mines=(5, 35), first_click="safe", start=(0, 0), seed=1)
    alone = [np.ravel_multi_index(game.position.best_move(), (9, 9)) for game in batch]
    assert batch.best_moves("best").tolist() == alone
    after_a_one = (batch.counts >= 0).sum(axis=(1, 2)) == batch.counts[:, 0, 0]
    assert len({alone[index] for index in np.flatnonzero(after_a_one)}) > 1
