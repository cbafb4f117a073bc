"""`Rules`, and the facts that a game and a batch give about themselves."""

import copy
import pickle

import gymnasium as gym
import minesweeper as ms
import pytest

RULES = ms.Rules(5, 6, 7, first_click="safe", flood=False)


def test_rules_unpack_wherever_a_board_is_described():
    assert ms.Minefield(**RULES, seed=1).rules == RULES
    assert ms.MinefieldBatch(2, **RULES)[1].rules == RULES
    assert gym.make("Minesweeper-Expert-v0", **RULES).unwrapped.field.rules == RULES
    assert gym.make_vec("Minesweeper-v0", 2, **RULES).unwrapped.batch[0].rules == RULES
    assert ms.evaluate("random", games=20, **RULES).lost_games[0].rules == RULES
    assert ms.Rules() == ms.Rules(**ms.LEVELS["beginner"]) == ms.Minefield().rules


def test_rules_are_a_frozen_value():
    twins = [pickle.loads(pickle.dumps(RULES, protocol)) for protocol in range(6)]
    assert {*twins, copy.deepcopy(RULES), eval(repr(RULES), vars(ms))} == {RULES}
    assert dict(RULES.replace(mines=20)) == dict(RULES) | {"mines": 20}
    assert (RULES.mines, RULES.action(4, 5)) == (7, 29)
    with pytest.raises(AttributeError):
        RULES.mines = 8


@pytest.mark.parametrize(
    ("misuse", "error", "cause"),
    [
        (lambda: ms.Rules(3, 3, 1), ValueError, "does not fit"),
        (lambda: RULES.replace(no_guess=True), ValueError, "needs first_click"),
        (lambda: RULES.replace(seed=1), TypeError, "seed"),
        (lambda: RULES["replace"], KeyError, "replace"),
        (lambda: RULES.action(0, 6), IndexError, "outside"),
    ],
)
def test_rules_are_checked(misuse, error, cause):
    with pytest.raises(error, match=cause):
        misuse()


def test_a_game_says_whether_its_mines_are_laid():
    field = ms.Minefield()
    laid = [field.is_laid]
    for change in lambda: field.flag(0, 0), lambda: field.reveal(4, 4), field.undo:
        change()
        laid.append(field.is_laid)
    assert laid == [False, False, True, False]
    assert ms.Minefield(first_click="any").is_laid


@pytest.mark.parametrize("autoreset", ["disabled", "next_step", "same_step"])
def test_a_batch_says_which_of_the_games_shown_are_done(autoreset):
    layouts = [[[0, 0, 0, 1]], [[1, 0, 0, 0]], [[0, 1, 0, 0]]]
    batch = ms.MinefieldBatch.from_mines(layouts, max_steps=1, autoreset=autoreset)
    assert not batch.done.any()
    batch.step([0, 0, 0])
    assert batch.done.tolist() == [autoreset != "same_step"] * 3
