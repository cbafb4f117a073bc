"""What each of the widget's commands does to the game, without a browser."""

import json

import minesweeper as ms
import numpy as np
import pytest
from IPython.core.interactiveshell import InteractiveShell
from minesweeper import display
from minesweeper._play import playing


def send(widget, do, *cell, **details):
    """Delivers a command as the browser would, and gives the view that it would get back."""
    command = {"do": do, **dict(zip(("row", "col"), cell, strict=False)), **details}
    widget._handle_custom_msg(command, [])
    return json.loads(json.dumps(widget.get_state("_view")["_view"]))


def under_way(**options):
    field = ms.Minefield(seed=4, **options)
    field.reveal(4, 4)
    return field


def lose(widget):
    return send(widget, "open", *np.argwhere(widget.field.peek_mines())[-1].tolist())


def from_a_batch():
    batch = ms.MinefieldBatch(1, seed=0)
    batch.step([40])
    return batch[0]


@pytest.mark.parametrize(
    ("make", "kept"),
    [
        (under_way, 1),
        (lambda: under_way(first_click="safe"), 1),
        (lambda: under_way(no_guess=True), 1),
        (lambda: under_way(first_click="any"), 0),
        (lambda: ms.Minefield.from_mines(np.eye(3, dtype=bool)), 0),
        (from_a_batch, 0),
    ],
)
def test_retry_keeps_the_object_and_the_layout(make, kept):
    field = make()
    widget, mines = display.widget(field), field.peek_mines()
    assert lose(widget)["status"] == "lost"
    view = send(widget, "retry")
    assert (view["moves"], view["seconds"], field.done) == (kept, 0, False)
    send(widget, "open", *np.argwhere(~mines)[-1].tolist())
    assert widget.field is field
    assert np.array_equal(field.peek_mines(), mines)


def test_undoing_the_first_reveal_says_that_the_mines_will_move():
    widget = display.widget(under_way())
    lose(widget)
    assert send(widget, "undo")["message"] == ""
    assert "laid anew" in send(widget, "undo")["message"]


def test_looking_back_never_changes_the_game():
    widget = display.widget(under_way())
    before = send(widget, "redraw")["tiles"]
    ending = lose(widget)["tiles"]
    saved = widget.field.dumps()
    assert send(widget, "review", move=1)["tiles"] == before
    assert "Slide to the end" in send(widget, "open", 8, 0)["message"]
    live = display.widget(under_way())
    assert send(widget, "explain", 5, 8)["proof"] == send(live, "explain", 5, 8)["proof"]
    assert set(send(widget, "review", move=-5)["tiles"]) == {"hidden"}
    assert send(widget, "review", move=99)["tiles"] == ending
    assert widget.field.dumps() == saved


def test_the_object_changes_only_with_the_size_and_the_rules_carry_over():
    field = under_way(flood=False, no_guess=True)
    widget = display.widget(field)
    send(widget, "new", rows=9, cols=9, mines=10)
    assert widget.field is field
    assert (field.status, field.seed == 4) == (ms.Status.READY, False)
    send(widget, "new", rows=5, cols=7, mines=3)
    assert (widget.field.shape, widget.field.flood, widget.field.no_guess) == ((5, 7), False, True)
    assert field.shape == (9, 9)


@pytest.mark.parametrize(
    ("rows", "mines", "message"), [(9, 80, "at most 72"), (101, 1, "up to 100"), (0, 1, "rows")]
)
def test_a_bad_size_is_explained_and_the_game_goes_on(rows, mines, message):
    widget = display.widget(field := under_way())
    assert message in send(widget, "new", rows=rows, cols=9, mines=mines)["message"]
    assert widget.field is field
    assert len(field.moves) == 1


def test_what_cannot_be_played_is_refused():
    with pytest.raises(TypeError, match="Minefield, not Position"):
        display.widget(under_way().position)
    with pytest.raises(ValueError, match="up to 100, not 9x101"):
        display.widget(ms.Minefield(9, 101))


def test_the_browser_learns_nothing_of_hidden_mines():
    first, second = (display.widget(ms.Minefield(seed=s, first_click="any")) for s in (1, 2))
    for command in "probabilities", "hint":
        assert send(first, command) == send(second, command)


def test_probabilities_colour_doubtful_flags_but_not_proven_ones():
    widget = display.widget(under_way())
    send(widget, "flag", 0, 2)
    send(widget, "flag", 5, 2)
    heat = send(widget, "probabilities")["heat"]
    assert ("2" in heat, heat[str(5 * 9 + 2)][-1]) == (False, "0")
    assert send(widget, "probabilities")["heat"] == {}


def test_a_first_click_with_no_no_guess_board_is_explained():
    widget = display.widget(ms.Minefield(2, 10, 5, seed=0, no_guess=True))
    view = send(widget, "open", 0, 0)
    assert (view["status"], view["isWarning"]) == ("ready", True)
    assert "needs no guess" in view["message"]


def test_the_solvers_limit_is_explained_and_the_game_goes_on():
    layout = np.random.default_rng(0).random((41, 41)) < 0.4
    layout[1::2, 1::2] = False
    # A lattice of numbers that all bear on each other, less those that settle a cell simply.
    around = np.lib.stride_tricks.sliding_window_view(layout, (3, 3))[::2, ::2].sum(axis=(2, 3))
    revealed = np.zeros_like(layout)
    revealed[1::2, 1::2] = (around >= 2) & (around <= 6)
    widget = display.widget(ms.Minefield.from_mines(layout, revealed=revealed, flood=False))
    assert send(widget, "hint")["message"].startswith("No hint")
    view = send(widget, "probabilities")
    assert (view["message"].startswith("No probabilities"), view["heat"]) == (True, {})
    assert send(widget, "flag", 0, 0)["tiles"][0] == "flag"


def test_the_clock_runs_from_the_first_reveal_to_the_end(monkeypatch):
    now = 0
    monkeypatch.setattr(playing.time, "monotonic", lambda: now)
    widget = display.widget(ms.Minefield(seed=4))
    readings = []
    for command in ("flag", 0, 2), ("open", 4, 4), ("open", 8, 8), ("hint",), ("undo",), ("hint",):
        now += 10
        readings.append(send(widget, *command)["seconds"])
    assert readings == [0, 0, 10, 10, 10, 20]


def test_it_follows_later_cells_until_it_is_closed():
    shell = InteractiveShell.instance()
    widget = display.widget()
    shell.user_ns["field"] = widget.field
    shell.run_cell("field.flag(0, 0)")
    assert widget._view["minesLeft"] == 9
    widget.close()
    shell.run_cell("field.flag(0, 1)")
    assert widget._view["minesLeft"] == 9


def test_a_closed_widget_is_left_out_when_another_plays_its_game(field):
    playing, watching, closed = (display.widget(field) for _ in range(3))
    closed.close()
    lose(playing)
    assert [widget._view["status"] for widget in (watching, closed)] == ["lost", "playing"]
