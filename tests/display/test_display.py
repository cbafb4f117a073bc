"""The SVG pictures, read back as a browser would read them."""

import itertools
import re
import sys
from xml.etree import ElementTree

import minesweeper as ms
import numpy as np
import pytest
from minesweeper import display
from minesweeper.display import _art, _heat, _svg
from minesweeper.display._theme import PRINT
from support.helpers import fixed, run_python

SVG = "{http://www.w3.org/2000/svg}"


def place(element):
    return int(element.get("y")) // _art.SIZE, int(element.get("x")) // _art.SIZE


def art(markup):
    """The topmost piece of art on each cell."""
    root = ElementTree.fromstring(markup)
    defined = {f"#{group.get('id')}" for group in root.find(f"{SVG}defs")}
    uses = list(root.iter(f"{SVG}use"))
    assert {use.get("href") for use in uses} == defined
    return {place(use): use.get("href").removeprefix("#ms-") for use in uses}


def heat(markup):
    """The colour and the label of each cell that has them."""
    group = ElementTree.fromstring(markup).find(f".//{SVG}g[@font-size='10.5']")
    labels = {place(text): text.text for text in group.iter(f"{SVG}text")}
    return {place(r): (r.get("fill"), labels.get(place(r))) for r in group.iter(f"{SVG}rect")}


def captions(markup):
    groups = ElementTree.fromstring(markup).findall(f".//{SVG}g[@font-size='12']")
    return " ".join(text.text for group in groups for text in group.iter(f"{SVG}text"))


def test_every_cell_shows_what_the_player_sees():
    field = ms.Minefield.expert(seed=1)
    field.reveal(8, 15)
    field.flag(0, 0)
    names = {".": "hidden", "F": "flag"}
    assert art(display.svg(field)) == {
        (row, col): names.get(symbol, symbol)
        for row, line in enumerate(str(field).split())
        for col, symbol in enumerate(line)
    }
    assert captions(display.svg(field)) == "98 mines left"


def test_rows_and_columns_are_labelled():
    root = ElementTree.fromstring(display.svg(ms.Minefield(2, 12, 0)))
    labels = root.find(f".//{SVG}g[@font-size='10']").iter(f"{SVG}text")
    assert [int(label.text) for label in labels] == [*range(12), 0, 1]


def test_a_loss_shows_the_mines_the_fatal_one_and_wrong_flags():
    field = fixed("***..")
    field.flag(0, 0)
    field.flag(0, 4)
    field.reveal(0, 2)
    markup = display.svg(field)
    assert list(art(markup).values()) == ["flag", "mine", "exploded", "hidden", "wrong-flag"]
    assert captions(markup) == "Lost at (0, 2)"


def test_a_win_shows_the_mines():
    field = fixed("*.*")
    field.flag(0, 0)
    field.reveal(0, 1)
    markup = display.svg(field)
    assert list(art(markup).values()) == ["cleared-flag", "2", "cleared-mine"]
    assert captions(markup) == "Won"


def test_games_that_look_alike_have_the_same_markup_except_under_xray():
    games = fixed("*... ...*"), fixed("..*. *...")
    for field in games:
        field.flag(0, 0)
    values = np.arange(8)
    assert display.svg(games[0]) == display.svg(games[1])
    assert display.svg(games[0], heat=values) == display.svg(games[1], heat=values)
    shown = [art(display.svg(field, xray=True)) for field in games]
    assert [
        {cell: name for cell, name in cells.items() if name != "hidden"} for cells in shown
    ] == [
        {(0, 0): "flag", (1, 3): "mine"},
        {(0, 0): "wrong-flag", (0, 2): "mine", (1, 0): "mine"},
    ]


def test_the_markup_does_not_give_away_the_seed():
    games = [ms.Minefield(seed=seed, first_click="any") for seed in (1, 2)]
    assert display.svg(games[0]) == display.svg(games[1])


def test_xray_before_the_mines_are_laid_says_so():
    markup = display.svg(ms.Minefield(), xray=True)
    assert set(art(markup).values()) == {"hidden"}
    assert "not laid" in captions(markup)


def test_probabilities_are_percentages_and_only_certainties_are_0_or_100():
    markup = display.svg(fixed("....*"), heat=[0, 1e-9, 0.5, 1 - 1e-9, 1])
    fills, labels = zip(*heat(markup).values(), strict=True)
    assert labels == ("0", "<1", "50", ">99", "100")
    assert fills == tuple(_heat.SCALE[step] for step in (0, 0, 50, 100, 100))
    assert captions(markup).startswith("0% 100%")


def test_a_distribution_uses_the_whole_scale():
    markup = display.svg(ms.Minefield(2, 10, 0), heat=np.float32([0.24] + [0.04] * 19))
    assert heat(markup)[0, 0] == (_heat.SCALE[-1], "24")
    assert captions(markup).startswith("0% 24%")


@pytest.mark.parametrize(
    ("counts", "mines", "unknown"),
    [
        ([[-1, 1, -1]], 1, []),
        ([[-1] * 5] * 4, 1, []),
        # The certain mine is left out of the heat, so one mine is left among the other cells.
        ([[1, -1, -1, -1, -1]], 2, [(0, 1)]),
    ],
)
def test_with_one_mine_left_a_chance_has_its_usual_colour(counts, mines, unknown):
    position = ms.Position(counts, mines)
    chances = position.probabilities()
    for cell in unknown:
        chances[cell] = np.nan
    usual = _heat.SCALE[round(100 * np.nanmax(chances))]
    assert {fill for fill, _ in heat(display.svg(position, heat=chances)).values()} == {usual}
    corner = display.pixels(position, heat=chances, scale=1)[-1, -1]
    assert f"#{bytes(corner).hex()}" == usual


def test_50_percent_never_has_the_colour_of_a_certain_mine():
    markup = display.svg(ms.Minefield(), heat=[0.5, 0.5] + [0] * 79)
    assert heat(markup)[0, 0] == (_heat.SCALE[50], "50")


def test_other_values_span_the_scale_without_open_masked_or_infinite_cells():
    field = fixed(".*.....")
    field.reveal(0, 0)
    field.flag(0, 3)
    values = np.ma.masked_equal([-1e9, -0.25, 7, 1e6, np.nan, -np.inf, 1e6], 7)
    markup = display.svg(field, heat=values)
    assert heat(markup) == {
        (0, 1): (_heat.SCALE[0], "-.25"),
        (0, 3): (_heat.SCALE[-1], None),
        (0, 6): (_heat.SCALE[-1], "1e6"),
    }
    assert art(markup)[0, 3] == "flag-on-heat"


@pytest.mark.parametrize("values", [[0, 0], [5, 5], [True, False], [-1.7e308, 1.7e308]])
def test_extreme_heat_draws(values):
    assert len(heat(display.svg(fixed(".*"), heat=values))) == 2


def test_heat_with_nothing_to_show_draws_the_plain_board():
    assert display.svg(fixed(".*"), heat=[np.nan, np.inf]) == display.svg(fixed(".*"))


def luminance(colour):
    channels = np.array(list(bytes.fromhex(colour[1:]))) / 255
    linear = np.where(channels <= 0.04045, channels / 12.92, ((channels + 0.055) / 1.055) ** 2.4)
    return linear @ [0.2126, 0.7152, 0.0722]


def contrast(*colours):
    darker, lighter = sorted(luminance(colour) + 0.05 for colour in colours)
    return lighter / darker


def test_the_scale_reads_without_hue_and_its_labels_stand_out():
    patches = heat(display.svg(ms.Minefield(2, 51, 0), heat=np.r_[0:101, 100] / 100)).values()
    lightness = [luminance(fill) for fill, _ in patches][:101]
    assert all(lighter > darker for lighter, darker in itertools.pairwise(lightness))
    scale = _heat.heat_map(np.arange(101.0)[None], np.ones((1, 101), bool))
    for fill, ink, _ in scale.cells.values():
        assert contrast(fill, ink) >= 4.5


@pytest.mark.parametrize(
    ("values", "error", "message"),
    [
        (np.zeros((3, 2)), ValueError, r"shape \(2, 3\) or \(6,\), not \(3, 2\)"),
        (0.5, ValueError, "shape"),
        (["<b>"] * 6, TypeError, "real numbers"),
        (np.zeros(6, complex), TypeError, "real numbers"),
    ],
)
def test_bad_heat_is_refused(values, error, message):
    with pytest.raises(error, match=message):
        display.svg(fixed("... ..*"), heat=values)


@pytest.mark.parametrize("board", [None, np.zeros((2, 2)), ms.MinefieldBatch(2)])
def test_only_games_and_positions_are_drawn(board):
    with pytest.raises(TypeError, match="Minefield or a Position"):
        display.svg(board)


def test_a_huge_board_is_cropped_around_the_last_move():
    field = ms.Minefield(2000, 4096, 4_000_000, seed=0, first_click="any")
    field.flag(1999, 1000)
    markup = display.svg(field, heat=np.broadcast_to(0.5, field.shape), xray=True)
    assert len(markup) < 700_000
    assert "Rows 1936 to 1999 and columns 968 to 1031 of 2000x4096" in captions(markup)
    mines = field.peek_mines()[1936:, 968:1032]
    mines[63, 32] = False
    drawn = {cell for cell, name in art(markup).items() if name == "mine-on-heat"}
    assert drawn == set(map(tuple, np.argwhere(mines).tolist()))


def test_an_expert_board_is_small_with_everything_on():
    field = ms.Minefield.expert(seed=0, first_click="any")
    markup = display.svg(field, heat=np.full(field.shape, 0.2), xray=True)
    assert len(markup.encode()) < 100_000


@pytest.mark.parametrize(("size", "side", "shown"), [(2, 9, 2), (1000, 9, 6), (3, 500, 1)])
def test_a_batch_shows_its_first_boards(size, side, shown):
    batch = ms.MinefieldBatch(size, rows=side, cols=side, seed=0)
    markup = _svg.batch_svg(batch)
    assert captions(markup).count(f" of {size:,}: ") == shown
    assert set(art(markup).values()) == {"hidden"}


def test_the_markup_is_a_str_that_notebooks_draw():
    markup = display.svg(fixed(".*"))
    assert isinstance(markup, str)
    assert markup._repr_svg_() == markup


def test_pictures_need_no_notebook_library():
    code = """
        import sys, minesweeper as ms
        ms.display.svg(ms.Minefield())
        print([name for name in ("anywidget", "ipywidgets", "IPython") if name in sys.modules])
    """
    assert run_python(code) == "[]"


def test_games_positions_and_batches_draw_themselves():
    field = ms.Minefield(seed=4)
    field.reveal(4, 4)
    assert field._repr_svg_() == display.svg(field)
    assert art(field.position._repr_svg_()) == art(display.svg(field))
    assert captions(field.position._repr_svg_()) == "10 mines"
    assert captions(ms.MinefieldBatch(1)._repr_svg_()) == "Game 0 of 1: 10 mines left"


def test_a_position_has_no_xray():
    with pytest.raises(ValueError, match="xray needs a Minefield"):
        display.svg(ms.Minefield().position, xray=True)


@pytest.mark.parametrize(
    ("counts", "mines", "mark"),
    [([0, -1, -1], 1, "hint-safe"), ([1, -1, -1], 2, "hint-mine"), ([-1, 1, -1], 1, "hint-guess")],
)
def test_a_hint_marks_its_cells_and_gives_its_reason(counts, mines, mark):
    position = ms.Position([counts], mines)
    hint = position.hint()
    markup = display.svg(position, hint=hint)
    marks = {cell: name for cell, name in art(markup).items() if name in _art.MARKS}
    assert marks == {hint.cell: mark} | dict.fromkeys(hint.because, "because")
    assert captions(markup).endswith(hint.text)


def test_a_users_text_stays_text_and_is_bounded():
    text = """</text><script>alert("&amp;")</script> ]]> 'é'"""
    hint = ms.Hint((0, 0), False, 0.0, (), text + " \0\x1b\ud800")
    markup = display.svg(ms.Minefield.expert(), hint=hint)
    assert ElementTree.fromstring(markup.encode()).find(f".//{SVG}script") is None
    assert captions(markup).endswith(text + " \ufffd\ufffd\ufffd")
    assert len(display.svg(fixed(".*"), hint=hint._replace(text="<" * 10**6))) < 10_000


@pytest.mark.parametrize("sentences", [30, 3000])
def test_a_long_hint_keeps_its_start_and_its_conclusion(sentences):
    text = f"Suppose (0, 0) were a mine. {'Then another would be safe. ' * sentences}So it is safe."
    shown = captions(display.svg(fixed(".*"), hint=ms.Hint((0, 0), False, 0.0, (), text)))
    assert "Suppose (0, 0) were a mine. Then" in shown
    assert shown.endswith("would be safe. So it is safe.")
    assert ("safe … Then" in shown, text in shown) == (sentences > 30, sentences == 30)


@pytest.mark.parametrize(
    ("hint", "error"),
    [
        (True, TypeError),
        (ms.Hint(('"/><script>', 0), False, 0.0, (), ""), TypeError),
        (ms.Hint((0, 2), False, 0.0, (), ""), IndexError),
        (ms.Hint((0, 0), False, 0.0, ((-1, 0),), ""), IndexError),
    ],
)
def test_a_bad_hint_is_refused(hint, error):
    with pytest.raises(error):
        display.svg(fixed(".*"), hint=hint)


def test_the_widget_says_how_to_install_it(monkeypatch):
    monkeypatch.setitem(sys.modules, "anywidget", None)
    monkeypatch.delitem(sys.modules, "minesweeper.display._widget", raising=False)
    with pytest.raises(ImportError, match="pip install anywidget"):
        display.widget()


def test_flags_are_drawn_on_a_position_and_in_place_of_a_games_own():
    field = fixed("*.*.")
    field.reveal(0, 1)
    field.flag(0, 3)
    for board, summary in (field, "0 mines left"), (field.position, "2 mines"):
        markup = display.svg(board, flags=[[True, False, True, False]])
        assert list(art(markup).values()) == ["flag", "2", "flag", "hidden"]
        assert captions(markup) == summary
    assert field.flagged.tolist() == [[False, False, False, True]]


@pytest.mark.parametrize(
    ("options", "error", "message"),
    [
        ({"flags": [(0, 1)]}, ValueError, r"shape \(1, 3\), not \(1, 2\)"),
        ({"flags": [[0, 0.5, 1]]}, ValueError, "true or false, not 0.5"),
        ({"flags": [["", "F", ""]]}, TypeError, "bools"),
        ({"flags": [[1, 0, 0]]}, ValueError, r"\(0, 0\), which is open"),
        ({"theme": "dark"}, ValueError, '"screen" or "print"'),
    ],
)
def test_bad_flags_and_themes_are_refused(options, error, message):
    with pytest.raises(error, match=message):
        display.svg(ms.Position([[1, -1, -1]], 1), **options)


def test_the_print_theme_is_grey_and_can_share_a_page_with_the_other():
    field = ms.Minefield(seed=4)
    field.reveal(4, 4)
    options = {"heat": np.linspace(0, 1, 81), "hint": field.position.hint(), "xray": True}
    screen, paper = (display.svg(field, theme=theme, **options) for theme in ("screen", "print"))
    assert art(paper) == {cell: f"print-{name}" for cell, name in art(screen).items()}
    colours = set(re.findall(r'"#([0-9a-f]{6})"', paper))
    assert len(colours) > 20
    assert all(colour == colour[:2] * 3 for colour in colours)


def test_labels_stand_out_on_the_print_scale():
    scale = _heat.heat_map(np.arange(101.0)[None], np.ones((1, 101), bool), theme=PRINT)
    assert min(contrast(fill, ink) for fill, ink, _ in scale.cells.values()) >= 4.5


@pytest.mark.parametrize("shape", [(1, 6), (1, 2, 3), (1, 1, 2, 3)])
def test_heat_may_be_a_batch_of_one(shape):
    field, values = fixed("... ..*"), np.ma.masked_equal(np.arange(6), 2)
    assert display.svg(field, heat=values.reshape(shape)) == display.svg(field, heat=values)
    with pytest.raises(ValueError, match="shape"):
        display.svg(field, heat=np.zeros((2, *shape[1:])))


def test_the_end_of_the_scale_gives_a_value_too_small_for_a_label():
    assert captions(display.svg(fixed(".*"), heat=[0, 0.0025])).startswith("0% 0.25%")
