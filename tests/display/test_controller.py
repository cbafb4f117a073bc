"""The widget's controller, which needs neither anywidget nor a browser."""

import gc
import re
import weakref

import minesweeper as ms
import numpy as np
import pytest
from minesweeper._play import playing
from minesweeper.display._controller import Controller
from support.helpers import fixed


def send(controller, do, *cell, **details):
    controller.handle({"do": do, **dict(zip(("row", "col"), cell, strict=False)), **details})
    return controller.view()


def follow(controller, question, *cursor):
    """The view at each page of the answer."""
    views = [send(controller, question, *cursor)]
    while views[-1]["proof"]["hasNext"]:
        views.append(send(controller, question, *cursor))
    return views


def marks(view):
    return {divmod(int(at), view["size"]["cols"]): mark for at, mark in view["marks"].items()}


def text(view):
    return view["proof"]["text"]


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


def test_outside_a_notebook_a_new_game_is_a_new_board_under_the_pages_own_rules():
    controller = Controller(
        layout := ms.Minefield.from_mines(np.eye(5, dtype=bool)), in_notebook=False
    )
    assert send(controller, "new", rows=5, cols=5, mines=5)["message"] == ""
    assert controller.field is not layout
    assert controller.field.rules == ms.Rules(5, 5, 5)


def test_the_rule_is_chosen_with_a_new_game_and_then_stays():
    controller = Controller(ms.Minefield(first_click="safe"))
    assert (
        send(controller, "new", **ms.LEVELS["beginner"], rule="No guessing")["rule"]
        == "No guessing"
    )
    send(controller, "new", **ms.LEVELS["expert"])
    assert controller.field.rules == ms.Rules(**ms.LEVELS["expert"], no_guess=True)
    assert "unknown rule" in send(controller, "new", **ms.LEVELS["expert"], rule="Easy")["message"]


def test_a_loss_without_luck_shows_mines_that_fit_and_proves_a_safe_cell():
    controller = Controller(ms.Minefield())
    assert send(controller, "new", **ms.LEVELS["beginner"], rule="No luck")["rule"] == "No luck"
    (field := controller.field).reset(seed=4)
    send(controller, "open", 4, 4)
    chances = field.position.probabilities()
    view = send(controller, "open", *np.argwhere((chances > 0) & ~field.peek_mines())[0].tolist())
    assert view["verdict"].endswith("Without luck, a needless risk is always a mine.")
    mines = np.isin(view["tiles"], ["mine", "exploded"]).reshape(9, 9)
    shown = ms.Minefield.from_mines(mines, revealed=field.revealed)
    assert (mines.sum(), shown.counts.tolist()) == (10, field.counts.tolist())
    while view["proof"]["hasNext"]:
        view = send(controller, "next")
    assert [chances[cell] for cell, mark in marks(view).items() if mark == "hint-safe"][-1] == 0


def test_after_a_loss_the_probabilities_are_those_that_the_last_move_had(field):
    controller = Controller(field)
    before = send(controller, "probabilities")["heat"]
    after = send(controller, "open", 4, 2)
    del before[str(4 * 9 + 2)]
    assert (after["status"], after["heat"]) == ("lost", before)


def test_controllers_of_one_game_share_its_clock(monkeypatch):
    now = 0
    monkeypatch.setattr(playing.time, "monotonic", lambda: now)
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
        rings = marks(follow(controller, "hint", *cursor)[-1])
        mines, safe = ([c for c in rings if rings[c] == f"hint-{k}"] for k in ("mine", "safe"))
        assert all(field.peek_mines()[cell] for cell in mines)
        for cell in mines if flags else ():
            field.flag(*cell)
        field.reveal(*(cursor := safe[-1]))
    assert field.status is ms.Status.WON


def test_the_hint_is_near_the_cursor():
    mines, revealed = np.zeros((2, 5, 30), bool)
    mines[0, 15] = revealed[2, 2] = revealed[2, 27] = True
    controller = Controller(ms.Minefield.from_mines(mines, revealed=revealed, flood=False))
    for col in 0, 29:
        assert abs(send(controller, "hint", 2, col)["proof"]["cell"][1] - col) == 1


def test_a_hint_goes_on_from_anywhere_and_an_explanation_only_at_its_cell(field):
    controller = Controller(field)
    for question, goes_on in ("hint", True), ("explain", False):
        assert send(controller, question, 5, 8)["proof"]["hasNext"]
        assert send(controller, question, 0, 2)["proof"]["hasPrevious"] == goes_on


@pytest.mark.parametrize("question", ["hint", "explain"])
def test_a_safe_cell_under_a_flag_says_to_lift_it(question):
    field = ms.Minefield.from_mines([[0, 0, 0, 1]], revealed=[[1, 0, 0, 0]], flood=False)
    assert "flag" not in text(send(Controller(field), question, 0, 1))
    field.flag(0, 1)
    assert text(send(Controller(field), question, 0, 1)).count("Lift its flag") == 1


def test_with_no_safe_cell_the_hint_is_a_guess_though_mines_are_unflagged():
    field = ms.Minefield.from_mines([[0, 1, 0, 0, 1]], revealed=[[1, 0, 0, 0, 0]], flood=False)
    view = send(Controller(field), "hint", 0, 1)
    assert list(view["marks"].values()) == ["hint-guess"]
    assert "flagged" not in text(view)


def test_explain_answers_for_every_kind_of_cell(field):
    controller = Controller(field)
    proof = field.position.explain((5, 8))
    assert [text(view) for view in follow(controller, "explain", 5, 8)] == [
        step.text for step in proof
    ]
    view = send(controller, "explain", 4, 4)
    assert (view["message"][:18], view["isWarning"]) == ("Pick a hidden cell", False)
    chance = field.position.probabilities()[8, 8]
    assert text(send(controller, "explain", 8, 8)).endswith(f"a mine is {chance:.0%}.")
    assert "outside the 9x9 board" in send(controller, "explain", 9, 0)["message"]
    assert "always safe" in text(send(Controller(ms.Minefield()), "explain", 0, 0))
    assert len(field.moves) == 1


def test_with_flag_on_a_click_flags_a_hidden_cell_and_chords_a_number(field):
    controller = Controller(field)
    for cell in (4, 8), (4, 7):
        send(controller, "flag-or-chord", *cell)
    assert [move.kind for move in field.moves] == ["reveal", "flag", "chord"]


def test_a_won_game_has_no_mines_left():
    assert send(Controller(fixed("*.*")), "open", 0, 1)["minesLeft"] == 0


@pytest.mark.parametrize("question", ["hint", "explain"])
def test_a_proof_marks_its_goal_at_once_and_stops_at_both_ends(field, question):
    controller = Controller(field)
    first, *_, last = follow(controller, question, 5, 8)
    [goal] = [cell for cell, mark in marks(first).items() if mark == "goal"]
    assert marks(last)[goal] == "hint-safe"
    assert send(controller, question, 5, 8) | {"seconds": 0} == last | {"seconds": 0}
    assert send(controller, "next")["proof"] == last["proof"]
    for _ in range(9):
        view = send(controller, "previous")
    assert (view["proof"], view["marks"]) == (first["proof"], first["marks"])


def test_a_proof_outlasts_new_flags_but_not_the_loss_of_one_that_it_may_use(field):
    controller = Controller(field)
    send(controller, "flag", 0, 2)
    proof = send(controller, "explain", 5, 8)["proof"]
    for cell in (4, 8), (8, 8), (8, 8):
        assert send(controller, "flag", *cell)["proof"] == proof
    assert send(controller, "flag", 0, 2)["proof"] is None
    send(controller, "explain", 5, 8)
    assert send(controller, "open", 4, 1)["proof"] is None


def test_a_hard_step_comes_in_short_parts_whose_cells_are_marked():
    parted = 0
    for puzzle in (*ms.puzzles(8, kind="group"), *ms.puzzles(4, kind="total")):
        proof = puzzle.position.explain()
        views = follow(Controller(puzzle), "explain", *proof[-1].cell)
        assert " ".join(map(text, views)) == " ".join(step.text for step in proof)
        for view in views:
            named = [tuple(map(int, cell)) for cell in re.findall(r"\((\d), (\d)\)", text(view))]
            assert 0 < len(set(named)) == len(set(named) & set(marks(view)))
            assert (marks(view)[proof[-1].cell] == "goal") == view["proof"]["hasNext"]
            assert sum("(" in sentence for sentence in text(view).split(". ")) <= 4
            parted += bool(view["proof"]["earlier"])
    assert parted


def test_a_loss_gives_the_risk_the_luck_and_the_proof_of_a_safe_cell(field):
    controller, chance = Controller(field), field.position.probabilities()[8, 0]
    send(controller, "flag", 0, 2)
    assert send(controller, "open", 8, 0)["verdict"] == ""
    before = field.position
    end = send(controller, "open", 4, 2)
    safe = ms.review(field).moves[-1].safe_cell
    assert end["verdict"] == (
        f"Reveal (4, 2): a needless risk, a certain mine, while {safe} was safe. "
        f"You had a {ms.percent(1 - chance)} chance to get this far."
    )
    steps = before.explain(safe, flags=field.flagged)
    assert text(end) == steps[0].text
    assert marks(follow(controller, "hint", 4, 2)[-1])[safe] == "hint-safe"
    assert marks(follow(controller, "explain", 4, 2)[-1])[4, 2] == "hint-mine"

    # The slider judges the move that comes next, on the board as it was.
    fatal, lucky, flag = (send(controller, "review", move=move) for move in (3, 2, 1))
    assert (fatal["verdict"], fatal["proof"]) == (end["verdict"], end["proof"])
    assert f"(8, 0): a needless risk, {ms.percent(chance)} to be a mine" in lucky["verdict"]
    assert (marks(lucky)[8, 0], flag["verdict"]) == ("next-move", "")


def test_a_no_guess_game_has_no_luck_figure():
    (field := ms.Minefield(seed=4, no_guess=True)).reveal(4, 4)
    mine = np.argwhere(field.peek_mines())[0].tolist()
    assert send(Controller(field), "open", *mine)["verdict"].endswith(" was safe.")


def test_undoing_a_loss_keeps_its_proof_and_retrying_does_not(field):
    controller = Controller(field)
    proof = send(controller, "open", 4, 2)["proof"]
    view = send(controller, "undo")
    assert (view["proof"]["text"], view["verdict"]) == (proof["text"], "")
    assert send(controller, "retry")["proof"] is None


def test_looking_back_at_a_game_in_progress_gives_nothing_away(field):
    controller = Controller(field)
    send(controller, "open", 8, 0)
    view = send(controller, "review", move=1)
    assert (view["verdict"], view["proof"]) == ("", None)


def test_a_guess_that_could_not_be_avoided_is_not_blamed():
    revealed = [[0, 1, 1, 1, 0, 0]] * 2
    field = ms.Minefield.from_mines([[0, 0, 0, 0, 1, 0], [1, 0, 0, 0, 1, 0]], revealed=revealed)
    view = send(Controller(field), "open", 1, 0)
    assert "could not be avoided, 50% to be a mine" in view["verdict"]
    assert ("needless" in view["verdict"], view["proof"]) == (False, None)
