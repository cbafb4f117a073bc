"""What JupyterLab and Notebook 7 each do around the widget: keys, kernels and saved files."""

import base64

import minesweeper as ms
import nbformat
import pytest
from hosting import new_page
from IPython.core.formatters import DisplayFormatter
from lab import PATHS
from minesweeper.display import _snapshot
from player import Player, start
from playwright.sync_api import expect


@pytest.fixture(params=PATHS)
def notebook(notebooks, request):
    return notebooks(request.param)


@pytest.fixture
def player(notebook):
    return start(notebook)


def start_the_clock(player):
    player.cell(4, 4).click()
    expect(player.clock).not_to_have_text("0:00")


def assert_the_clock_stands(player, notebook):
    reading = player.clock.inner_text()
    notebook.page.wait_for_timeout(1500)
    assert player.clock.inner_text() == reading


def test_the_keyboard_plays_and_does_not_reach_the_notebook(player, notebook):
    player.loses_and_undoes_by_keys()
    assert notebook.ask("[tuple(move) for move in field.moves]") == (
        "[('reveal', 4, 4), ('flag', 4, 8)]"
    )
    expect(notebook.page.locator(".jp-Notebook .jp-Cell")).to_have_count(1)
    # The notebook keeps its own keys: this one runs the cell again.
    player.cell(0, 0).press("Control+Enter")
    expect(player.headline).to_have_text("Pick a cell")


def test_a_move_made_by_another_widgets_callback_is_drawn(notebook):
    output = notebook.run(
        "import ipywidgets, minesweeper as ms\n"
        "field = ms.Minefield.beginner(seed=4)\n"
        "button = ipywidgets.Button(description='Bot move')\n"
        "button.on_click(lambda _: field.flag(8, 8))\n"
        "ipywidgets.VBox([button, ms.display.widget(field)])"
    )
    # A flag does not start the clock, so no heartbeat can bring the news.
    output.get_by_role("button", name="Bot move").click()
    Player(notebook.page).sees(8, 8, "flagged")


def test_a_game_played_across_a_reload_and_a_restart_is_saved_as_last_seen(player, notebook, field):
    start_the_clock(player)
    notebook.call("context.save()")
    notebook.load()
    player.cell(4, 8).click(button="right")
    player.sees(4, 8, "flagged")
    snapshot = notebook.page.get_by_role("img", name="A Minesweeper board")
    expect(snapshot).to_be_hidden()

    notebook.call("sessionContext.restartKernel()")
    expect(player.alert).to_contain_text("Run the cell again")
    assert_the_clock_stands(player, notebook)

    notebook.call("context.save()")
    notebook.load()
    expect(notebook.page.get_by_text("model not found")).to_be_attached()
    expect(notebook.page.get_by_text("model not found")).to_be_hidden()
    expect(snapshot).to_be_visible()
    field.flag(4, 8)
    picture = base64.b64decode(snapshot.get_attribute("src").partition(",")[2]).decode()
    assert picture == ms.display.svg(field)


def test_an_untrusted_notebook_shows_its_boards(browser, jupyter, field):
    home, url_of = jupyter
    outputs = [_snapshot.snapshot(field, "name"), DisplayFormatter().format(field)[0]]
    cell = nbformat.v4.new_code_cell(
        outputs=[nbformat.v4.new_output("display_data", it) for it in outputs]
    )
    nbformat.write(nbformat.v4.new_notebook(cells=[cell]), home / "untrusted.ipynb")
    with new_page(browser) as page:
        page.goto(url_of("Notebook 7", "untrusted.ipynb"))
        of_widget, of_game = (page.locator(".jp-OutputArea-output").nth(n) for n in (0, 1))
        expect(of_game).to_be_visible()
        picture = of_widget.locator("img")
        assert picture.evaluate("async it => (await it.decode(), it.naturalWidth)") > 9 * 28
        assert str(field) in of_game.inner_text()


def test_shutting_the_kernel_down_stops_the_clock(notebooks):
    player = start(notebook := notebooks("JupyterLab"))
    start_the_clock(player)
    notebook.call("sessionContext.shutdown()")
    expect(player.alert).to_contain_text("the cell again")
    assert_the_clock_stands(player, notebook)
    notebook.call("sessionContext.changeKernel({ name: 'python3' })")
    notebook.wait_for_kernel()


def test_a_busy_kernel_is_waited_for_and_no_click_is_lost(notebooks, tmp_path):
    player = start(notebook := notebooks("Notebook 7"))
    notebook.ask(
        "None",
        after="import pathlib, time\n"
        "def hold_up(*_):\n"
        f"    while not pathlib.Path({str(tmp_path / 'free')!r}).exists(): time.sleep(0.1)\n"
        "widget.observe(hold_up)",
    )
    player.cell(4, 4).click()
    expect(player.alert).to_contain_text("not answering")
    player.cell(4, 1).click()
    (tmp_path / "free").touch()
    player.sees(4, 1, "3")
    expect(player.alert).to_be_hidden()
