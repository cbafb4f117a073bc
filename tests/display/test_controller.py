"""The widget's controller, which needs neither anywidget nor a browser."""

import gc
import weakref

import minesweeper as ms
import numpy as np
import pytest
from minesweeper import _playing
from minesweeper.display._controller import Controller


def send(controller, do, *cell, **details):
    controller.handle({"do": do, **dict(zip(("row", "col"), cell, strict=False)), **details})
    return controller.view()


def follow(controller, question, *cursor):
    """The view at each step of the answer."""
    views = [send(controller, question, *cursor)]
    for _ in range(views[0]["advice"]["steps"] - 1):
        views.append(send(controller, question, *cursor))
    return views


def test_the_levels_are_the_engines(field):
    assert Controller(field).view()["levels"] == ms.LEVELS


def test_a_flag_on_a_number_does_nothing(field):
    field.flag(5, 2)
    send(Controller(field), "flag", 4, 3)
    assert len(field.moves) == 2
    assert send(Controller(field), "open", 4, 3)["status"] == "lost"


def test_undo_leaves_a_move_that_is_not_shown(field):
    controller = Controller(field)
    send(controller, "open", 4, 1)
    send(controller, "review", move=1)
    view = send(controller, "undo")
    assert (view["move"], view["moves"], "Slide to the end" in view["message"]) == (1, 2, True)


@pytest.mark.parametrize(
    ("first_click", "size", "ending"),
    [
        ("opening", (9, 9, 80), "an opening at the first click (at most 72); try fewer mines"),
        ("safe", (9, 9, 81), "with a safe first click (at most 80)"),
        ("any", (9, 9, 81), "with one cell left safe (at most 80)"),
        ("opening", (9, 0, 1), "columns must be from 1 to"),
    ],
)
def test_an_error_speaks_of_what_the_page_can_set(first_click, size, ending):
    controller = Controller(ms.Minefield(first_click=first_click))
    view = send(controller, "new", **dict(zip(("rows", "cols", "mines"), size, strict=True)))
    assert ending in view["message"]
    assert "first_click" not in view["message"]


def test_a_new_size_says_that_the_game_is_another_object(field):
    controller = Controller(field)
    assert send(controller, "new", **ms.LEVELS["beginner"])["message"] == ""
    assert "new Minefield" in send(controller, "new", **ms.LEVELS["expert"])["message"]
    assert controller.field is not field


def test_controllers_of_one_game_share_its_clock(monkeypatch):
    now = 0
    monkeypatch.setattr(_playing.time, "monotonic", lambda: now)
    first = Controller(field := ms.Minefield(seed=4))
    send(first, "open", 4, 4)
    now = 7
    second = Controller(field)
    send(second, "open", 4, 2)
    now = 20
    assert first.catch_up()
    assert first.view() == second.view()
    assert first.time() == {"seconds": 7, "running": False}
    send(first, "retry")
    assert second.catch_up()
    assert second.time() == {"seconds": 0, "running": False}


def test_the_shared_clock_does_not_keep_a_game_alive():
    game = weakref.ref(Controller(ms.Minefield()).field)
    gc.collect()
    assert game() is None


@pytest.mark.parametrize("flags", [False, True])
def test_hints_alone_win_a_game_that_needs_no_guess(flags):
    field = ms.Minefield.intermediate(seed=1, no_guess=True)
    controller, cursor = Controller(field), (8, 8)
    field.reveal(*cursor)
    while not field.done:
        *_, last = views = follow(controller, "hint", *cursor)
        cells = [view["advice"]["cell"] for view in views]
        rings = [last["marks"][str(row * 16 + col)] for row, col in cells]
        assert rings == [f"hint-{'mine' if field.peek_mines()[c] else 'safe'}" for c in cells]
        assert rings[-1] == "hint-safe"
        for cell, ring in zip(cells, rings, strict=True):
            if flags and ring == "hint-mine":
                field.flag(*cell)
        field.reveal(*(cursor := cells[-1]))
    assert field.status is ms.Status.WON


def test_the_hint_is_near_the_cursor():
    mines, revealed = np.zeros((2, 5, 30), bool)
    mines[0, 15] = revealed[2, 2] = revealed[2, 27] = True
    controller = Controller(ms.Minefield.from_mines(mines, revealed=revealed, flood=False))
    for col in 0, 29:
        assert abs(send(controller, "hint", 2, col)["advice"]["cell"][1] - col) == 1


def test_a_hint_goes_on_from_anywhere_and_an_explanation_only_at_its_cell(field):
    controller = Controller(field)
    for question, second_step in ("hint", 2), ("explain", 1):
        assert send(controller, question, 5, 8)["advice"]["steps"] > 1
        assert send(controller, question, 0, 2)["advice"]["step"] == second_step


@pytest.mark.parametrize("question", ["hint", "explain"])
def test_a_safe_cell_under_a_flag_says_to_lift_it(question):
    field = ms.Minefield.from_mines([[0, 0, 0, 1]], revealed=[[1, 0, 0, 0]], flood=False)
    assert "flag" not in send(Controller(field), question, 0, 1)["message"]
    field.flag(0, 1)
    assert send(Controller(field), question, 0, 1)["message"].count("Lift its flag") == 1


def test_with_no_safe_cell_the_hint_is_a_guess_though_mines_are_unflagged():
    field = ms.Minefield.from_mines([[0, 1, 0, 0, 1]], revealed=[[1, 0, 0, 0, 0]], flood=False)
    view = send(Controller(field), "hint", 0, 1)
    assert list(view["marks"].values()) == ["hint-guess"]
    assert "flagged" not in view["message"]


def test_explain_answers_for_every_kind_of_cell(field):
    controller = Controller(field)
    proof = field.position.explain((5, 8))
    assert [view["message"] for view in follow(controller, "explain", 5, 8)] == [
        step.text for step in proof
    ]
    assert "(4, 4) is open" in send(controller, "explain", 4, 4)["message"]
    chance = field.position.probabilities()[8, 8]
    assert send(controller, "explain", 8, 8)["message"].endswith(f"a mine is {chance:.0%}.")
    assert "outside the 9x9 board" in send(controller, "explain", 9, 0)["message"]
    assert "always safe" in send(Controller(ms.Minefield()), "explain", 0, 0)["message"]
    assert len(field.moves) == 1
