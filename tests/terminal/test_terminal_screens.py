"""The screens and their views, driven through the main loop's handler with no terminal."""

import random
import re
import types

import minesweeper as ms
import pytest
from minesweeper._play import playing
from minesweeper._terminal import autosave
from minesweeper._terminal.events import Pointer, Release
from minesweeper._terminal.rules import LEVELS, Level, Options, Size
from minesweeper._terminal.statistics import Tally
from minesweeper._terminal.store import Store
from support.helpers import fixed
from support.terminal_player import Player

BEGINNER = Level(LEVELS["beginner"])


@pytest.fixture
def player(tmp_path):
    """On a beginner board, after the first reveal."""
    return Player(tmp_path, ms.Minefield(seed=4)).press("space")


@pytest.fixture
def clock(monkeypatch):
    clock = types.SimpleNamespace(now=100.0, monotonic=lambda: clock.now)
    monkeypatch.setattr(playing, "time", clock)
    return clock


def test_the_clock_runs_only_while_the_game_can_be_played(clock, tmp_path):
    player = Player(tmp_path, ms.Minefield(seed=4))

    def wait(seconds):
        player.app.show()
        clock.now += seconds

    player.press("f f")
    wait(1000)
    player.press("space")
    wait(61)
    for away, back in [("p", "p"), ("?", "escape"), ("m", "enter")]:
        player.press(away)
        wait(1000)
        assert "2  1  2" not in player.text
        player.press(back)
        wait(1)
    player.size = 3, 3
    wait(1000)
    player.size = 24, 80
    assert "1:04" in player.text
    player.win()
    wait(1000)
    bbbv = player.field.metrics().bbbv
    assert f"You won in 64.00 s: 3BV {bbbv}, {bbbv / 64:.2f} 3BV/s" in player.text
    assert "1:04" in player.text


def test_the_end_gives_the_clicks_and_the_efficiency(tmp_path):
    won = Player(tmp_path, fixed("..*.")).click((0, 2), "right").click((0, 0)).click((0, 3))
    assert won.message.endswith(" 3 clicks, 67% efficiency.\nYour best time!")
    lost = Player(tmp_path, fixed("..*.")).click((0, 0)).click((0, 2))
    assert lost.message.startswith("You lost after 2 clicks. ")
    half_open = fixed("..*.", revealed=[[True, True, False, False]])
    assert " 1 click.\n" in Player(tmp_path, half_open).click((0, 3)).message


def test_the_seed_that_is_shown_deals_the_board_again(tmp_path):
    player = Player(tmp_path).press("enter enter space")
    again = ms.Minefield(seed=int(re.search(r"Beginner, seed (\d{1,9}) ", player.text)[1]))
    again.reveal(4, 4)
    assert (again.peek_mines() == player.field.peek_mines()).all()


def test_a_seed_is_shown_whole_or_not_at_all(tmp_path):
    player = Player(tmp_path, ms.Minefield(seed=2**63 - 1))
    assert f"seed {2**63 - 1} " in player.text
    player.size = 24, 40
    assert "Beginner  " in player.text


@pytest.mark.parametrize("shape", [(9, 9), (16, 30), (20, 26), (12, 38), (150, 1200)], ids=str)
@pytest.mark.parametrize("keys", ["", "end pagedown pagedown"])
def test_labels_stand_apart_and_in_line_with_their_cells(shape, keys, tmp_path):
    player = Player(tmp_path, ms.Minefield(*shape, 10)).press(keys)
    lines, rows, cols = player.text.split("\n"), player.screen.rows, player.screen.cols
    top, _ = player.place_of((rows.start, cols.start))
    labels = list(re.finditer(r"\d+", lines[top - 1]))
    assert len(labels) >= cols.length // 6
    for label in labels:
        assert player.canvas.target_at(top, label.end() - 1) == (rows.start, int(label[0]))
    if shape[1] not in (26, 38):  # Their cells fill the window.
        beside = [int(re.match(r" *(\d+)[|<]", line)[1]) for line in lines[top:][: rows.length]]
        assert beside == list(rows.visible)
    assert cols.length == min(shape[1], 38 if shape[1] < 100 else 37)


def test_odds_do_not_run_together_on_expert_at_80_columns(tmp_path):
    player = Player(tmp_path, ms.Minefield.expert(seed=4)).press("space o")
    rows = "\n".join(re.findall(r"[|<](.*)[|>]", player.text))
    assert re.search(r"\d\d%\d\d%", rows)
    assert not re.search(r"\d{3}", rows)
    assert player.press("o").screen.cols.total == len(player.board.split()[0])


def test_a_slow_save_is_put_off_but_not_dropped(monkeypatch):
    clock = types.SimpleNamespace(now=0, monotonic=lambda: clock.now)
    monkeypatch.setattr(autosave, "time", clock)
    saver = autosave.Autosave(lambda: setattr(clock, "now", clock.now + 1))
    for now, wait in [(0, None), (5, 16), (21, None)]:
        clock.now, saver.is_needed = now, True
        saver.save_if_due()
        assert saver.seconds_to_save == wait


def test_help_is_saved_as_soon_as_it_is_given(player, tmp_path):
    player.press("x ?").store.drop_claim(player.stack.screens[1].game.name)
    assert Store(tmp_path).waiting_games()[0].is_helped


def test_a_win_in_one_click_has_no_speed(tmp_path):
    assert (
        "You won in 0.00 s: 3BV 1." in Player(tmp_path, ms.Minefield(3, 3, 0)).press("space").text
    )


def test_moves_are_ignored_while_they_cannot_be_seen(player):
    player.press("p H f p")
    player.size = 5, 5
    player.press("H f")
    assert len(player.field.moves) == 1


@pytest.mark.parametrize("keys", ["H f u", "x x"])
def test_a_win_with_help_sets_no_record(keys, player):
    player.press(keys).press("m enter").win()
    assert "sets no record" in player.text
    assert player.store.statistics() == {BEGINNER: Tally(games=1, wins=1)}


@pytest.mark.parametrize("key", ["u", "r"])
def test_a_board_counts_once_when_it_first_ends(key, player):
    mines = player.field.peek_mines()
    player.click((0, 2)).press(key).click((8, 8), "right").click((8, 8), "right").win()
    assert (player.field.peek_mines() == mines).all()
    assert "sets no record" in player.text
    assert player.store.statistics() == {BEGINNER: Tally(games=1)}


@pytest.mark.parametrize(("first_click", "kept"), [("opening", 1), ("safe", 1), ("any", 0)])
def test_a_retry_keeps_a_first_reveal_that_laid_the_mines(first_click, kept, tmp_path):
    player = Player(tmp_path, ms.Minefield(seed=4, first_click=first_click)).press("space")
    mines, moves = player.field.peek_mines(), player.win().field.moves
    assert player.press("r").field.moves == moves[:kept]
    assert (player.field.peek_mines() == mines).all()


def test_a_game_won_by_its_first_reveal_can_be_retried(tmp_path):
    assert Player(tmp_path, ms.Minefield(3, 3, 0)).press("space r").board == "...\n...\n..."


def test_a_new_game_after_a_retry_is_a_new_deal(player):
    player.press("r y n")
    assert player.field.seed not in (None, 4)
    assert player.field.first_click == "opening"
    assert not player.game.is_helped


def test_giving_up_asks_first_and_ends_the_streak(player):
    player.win().press("n")
    (field := player.field).reset(seed=4)
    player.click((4, 4))
    assert "Give up" in player.press("n").text
    assert player.press("escape").field is field
    assert player.press("m enter n n").field.status is ms.Status.READY
    tally = player.store.statistics()[BEGINNER]
    assert (tally.games, tally.wins, tally.streak, tally.best_streak) == (2, 1, 0, 1)
    assert player.store.waiting_games() == []


def test_xray_shows_the_mines_once_they_are_laid(tmp_path):
    player = Player(tmp_path, ms.Minefield(seed=4))
    assert "no mine is laid yet" in player.press("x").text
    assert player.press("space").board.count("*") == 10
    assert "*" not in player.press("x").board


def test_question_marks_and_the_limit_on_flags(tmp_path):
    Store(tmp_path).change_options(question_marks=True, limit_flags=True)
    player = Player(tmp_path, fixed("*.."))
    assert [player.press("f").board for _ in range(4)] == [".F.", ".?.", "...", ".F."]
    assert "as many flags as mines" in player.press("left f").text
    assert player.press("right f left f").board == "F?."
    assert player.press("right space").board == "F1."


def test_options_are_remembered_and_used(tmp_path):
    Player(tmp_path).press("down down down enter enter end enter")
    assert Store(tmp_path).options() == Options(first_click="safe", ascii_only=True)
    player = Player(tmp_path, has_unicode=True).press("enter down down enter")
    assert (player.field.shape, player.field.first_click) == ((16, 30), "safe")
    assert player.text.isascii()
    assert "> Expert" in Player(tmp_path).press("enter").text


def test_a_custom_board_is_checked_as_it_is_typed(tmp_path):
    player = Player(tmp_path).press("enter end enter")
    assert "The width must be from 1 to 4096, not 5000" in player.press("5 0 0 0").text
    assert "Type the width" in player.press("backspace " * 4).text
    assert "at most 51" in player.press("1 2 enter 5 tab 5 2").text
    assert "Custom board" in player.press("enter enter").text
    assert "25% of the cells" in player.press("up 1 5").text
    player.press("enter enter")
    assert player.game.level == Level(Size(5, 12, 15))


def test_statistics_are_cleared_only_on_confirmation(player):
    player.win().press("m down down enter c n")
    assert player.store.statistics()
    assert "Best times" not in player.press("c y").text
    assert player.store.statistics() == {}


def test_a_large_board_scrolls_with_the_cursor_and_the_wheel(tmp_path):
    player = Player(tmp_path, ms.Minefield(100, 200, 4000))
    player.press("end " + "pagedown " * 4 + "f")
    assert player.field.flagged[99, 199]
    assert player.board.endswith("F")
    assert "F" not in player.press("wheel-up").board
    _, x = player.find("[.]")
    for event in Pointer(2, x), Pointer(2, x), Pointer(2, x + 1, "right"):
        player.app.handle(event)
        player.app.show()
    assert player.field.moves[-1] == ("flag", 97 - len(player.board.split()), 199)


def test_each_number_has_a_colour_of_its_own():
    pytest.importorskip("curses")
    from minesweeper._terminal import theme

    inks = [theme.INKS[str(number)] for number in range(1, 9)]
    assert len({ink.rich for ink in inks}) == len({(ink.basic, ink.emphasis) for ink in inks}) == 8


def test_an_export_overwrites_nothing(player, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert "minesweeper-2.json" in player.press("e H f e").text
    assert [len(ms.load(f"minesweeper-{number}.json").moves) for number in (1, 2)] == [1, 2]


def test_a_damaged_file_is_reported_on_the_first_screen(tmp_path):
    (tmp_path / "options.json").write_text("{")
    player = Player(tmp_path)
    assert "A damaged file was set aside" in player.text
    assert "damaged" not in player.press("down").text


@pytest.mark.parametrize("seed", range(6))
def test_any_input_at_any_size(seed, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    rng = random.Random(seed)
    keys = ["space", "space", "enter", "escape", "up", "down", "left", "right", "end", "pageup"]
    keys += [*"fcunrpxvytiobL?3", "wheel-up", "wheel-right", "backspace", "shift-up"]
    player = Player(tmp_path, ms.Minefield(rng.randint(4, 25), rng.randint(4, 45), 5, seed=seed))
    for _ in range(400):
        if not player.stack.screens:
            player = Player(tmp_path)
        if rng.random() < 0.04:
            player.size = rng.randint(1, 30), rng.randint(1, 100)
        place = [rng.randrange(side) for side in player.size]
        click = Pointer(*place, rng.choice(["left", "middle", "right", None]))
        player.app.handle(click if rng.random() < 0.3 else rng.choice(keys))
        if player.stack.screens and rng.random() < 0.8:
            player.app.handle(Release(*place))
        if player.stack.screens and rng.random() < 0.5:
            player.screen.tick()
            assert player.text.strip()
    assert player.session.notices == []
