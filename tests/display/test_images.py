"""Pictures made of pixels: arrays, PNG files and animations."""

import base64
import errno
import functools
import hashlib
import io
import os
import re
import sys

import minesweeper as ms
import numpy as np
import pytest
import resvg_py
from minesweeper import display
from minesweeper.display import _animation, _heat
from minesweeper.display._theme import SCREEN
from PIL import Image, ImageDraw, ImageSequence
from support.helpers import describe, fixed, run_python


def rgb(colour):
    return list(bytes.fromhex(colour[1:]))


def cells(image, scale=24):
    """As (rows, cols, scale, scale, 3)."""
    return image.reshape(len(image) // scale, scale, -1, scale, 3).swapaxes(1, 2)


def changed(before, after):
    return [tuple(cell) for cell in np.argwhere(cells(before != after).any((2, 3, 4))).tolist()]


def gif(animation):
    data = re.search(r"data:image/gif;base64,([^\"]+)", animation._repr_html_())[1]
    return ImageSequence.Iterator(Image.open(io.BytesIO(base64.b64decode(data))))


def frames(animation):
    return np.array([np.array(frame.convert("RGB")) for frame in gif(animation)])


def opened():
    field = ms.Minefield(6, 9, 10, seed=4)
    field.reveal(3, 4)
    return field


def test_the_environments_frames_are_those_of_the_first_release():
    digest = hashlib.sha256()
    for rows, cols in (24, 24), (3, 300), (2, 1000):
        rules = {"first_click": "any", "flood": False, "render_mode": "rgb_array"}
        env = ms.MinesweeperEnv(rows, cols, rows * cols // 2, **rules)
        env.reset(seed=1)
        mines = env.field.peek_mines()
        for cell in np.argwhere(~mines)[1:]:
            env.field.reveal(*cell)
        env.field.flag(*np.argwhere(mines)[0])
        env.field.reveal(*np.argwhere(mines)[1])
        digest.update(env.render().tobytes())
    assert digest.hexdigest()[:16] == "4fa0377d92b54359"


def test_a_game_in_progress_looks_like_its_position_and_the_environments_frame():
    env = ms.MinesweeperEnv(6, 9, 10, render_mode="rgb_array")
    env.reset(seed=4)
    env.step(31)
    image = display.pixels(env.field)
    assert (image.shape, image.dtype) == ((144, 216, 3), np.uint8)
    assert np.array_equal(image, env.render())
    assert np.array_equal(image, display.pixels(env.field.position))


@pytest.mark.parametrize("scale", [1, 2, 9, 10, 23, 49, 256])
def test_any_scale_draws_everything_and_leaves_the_next_picture_alone(scale):
    field = fixed("*.* ...")
    field.flag(0, 0)
    plain = display.pixels(field, scale=scale).copy()
    image = display.pixels(field, heat=np.arange(6) * -1e300, mark=(1, 2), scale=scale)
    assert image.shape == (2 * scale, 3 * scale, 3)
    assert cells(image != plain, scale).any((2, 3, 4)).ravel()[1:].all()
    image[:] = 0
    assert np.array_equal(display.pixels(field, scale=scale), plain)


def test_a_lost_game_shows_its_mines_the_fatal_one_and_wrong_flags():
    field = fixed("***..")
    field.flag(0, 0)
    field.flag(0, 4)
    field.reveal(0, 2)
    assert len({tile.tobytes() for tile in cells(display.pixels(field))[0]}) == 5


def test_heat_colours_and_labels_the_hidden_cells_and_keeps_a_flag_in_sight():
    field = fixed("..*...")
    field.reveal(0, 1)
    field.flag(0, 2)
    tiles = cells(display.pixels(field, heat=[np.nan, 1, 1, 0, 0.5, 0.501]))[0]
    plain = cells(display.pixels(field))[0]
    assert np.array_equal(tiles[:2], plain[:2])
    assert tiles[2:, 1, 1].tolist() == [rgb(_heat.SCALE[step]) for step in (100, 0, 50, 50)]
    assert rgb(SCREEN.flag) in tiles[2].reshape(-1, 3).tolist()
    assert np.array_equal(tiles[4], tiles[5])
    inked = (tiles == 0).all(-1)
    assert 0 < inked[3].sum() < inked[4].sum()


def test_a_mark_rings_one_cell():
    field = opened()
    assert changed(display.pixels(field), display.pixels(field, mark=np.array([1, 7]))) == [(1, 7)]


@pytest.mark.parametrize(
    ("options", "error", "message"),
    [
        ({"scale": 0}, ValueError, "from 1 to 256"),
        ({"scale": 10**9}, ValueError, "from 1 to 256"),
        ({"scale": 2.5}, TypeError, "scale must be an integer"),
        ({"mark": (-1, 0)}, IndexError, "off the 6x9 board"),
        ({"mark": (6, 0)}, IndexError, "off the 6x9 board"),
        ({"mark": 7}, TypeError, "row, col"),
        ({"heat": np.zeros((9, 6))}, ValueError, "shape"),
    ],
)
def test_bad_options_are_refused(options, error, message):
    with pytest.raises(error, match=message):
        display.pixels(opened(), **options)


def test_a_huge_board_is_told_the_scale_that_fits():
    with pytest.raises(ValueError, match="from 1 to 8 on a 1000x1000 board, not 24"):
        display.pixels(ms.Minefield(1000, 1000, 1))


@pytest.mark.parametrize("heat", [None, "probabilities", lambda position: position.probabilities()])
def test_an_animation_rings_each_move_and_ends_on_the_mines(heat):
    field, expected = ms.Minefield(6, 9, 10, seed=4), []
    mines = np.argwhere(opened().peek_mines()).tolist()
    for move in ("reveal", 3, 4), ("flag", *mines[0]), ("unflag", *mines[0]), ("reveal", *mines[1]):
        chances = heat and field.position.probabilities()
        expected.append(display.pixels(field, heat=chances, mark=move[1:]))
        field.play(ms.Move(*move))
    before = describe(field)
    shown = frames(display.animate(field, heat=heat))[:, : 6 * 24]
    assert describe(field) == before
    assert np.array_equal(shown, [*expected, display.pixels(field)])
    if heat is None:
        assert changed(shown[-2], shown[-1]) == [tuple(mine) for mine in mines]


def test_a_game_with_no_moves_is_one_frame():
    field = ms.Minefield.from_mines([[0, 1, 0]], revealed=[[1, 0, 0]])
    [frame] = frames(display.animate(field))
    # The board is narrower than the key, so it is centred over it.
    assert np.array_equal(frame[:24, 14:-14], display.pixels(field))


def test_an_animation_takes_a_scale_and_a_time_for_each_move():
    field = opened()
    animation = display.animate(field, scale=np.int64(40), seconds=1.25)
    assert np.array_equal(frames(animation)[-1, : 6 * 40], display.pixels(field, scale=40))
    assert [frame.info["duration"] for frame in gif(animation)] == [1250, 3000]


@pytest.mark.parametrize(
    ("heat", "words"),
    [
        (None, []),
        ("probabilities", ["Chance of a mine", "0%", "100%"]),
        (lambda _: np.arange(54.0), ["Value of each cell", "0", "53"]),
    ],
)
def test_the_key_under_an_animation_says_what_its_colours_mean(heat, words, monkeypatch):
    field, written, write = opened(), [], ImageDraw.ImageDraw.text
    field.reveal(*np.argwhere(field.peek_mines())[0])

    def record(pen, place, text, *others, **options):
        written.append(text)
        write(pen, place, text, *others, **options)

    monkeypatch.setattr(ImageDraw.ImageDraw, "text", record)
    key = frames(display.animate(field, heat=heat))[0, 6 * 24 :].reshape(-1, 3).tolist()
    assert written[: len(words) + 1] == ["Next move", *words]
    assert written[-1] == f"Lost at {field.exploded}"
    assert rgb(SCREEN.guess) in key
    assert rgb(SCREEN.caption) in key
    assert [rgb(_heat.SCALE[end]) in key for end in (0, -1)] == [bool(heat)] * 2


def test_a_long_animation_gets_smaller_tiles_and_then_is_refused(monkeypatch):
    field = fixed("*...")
    field.flag(0, 0)
    # Two frames have room for cells of 10 pixels, over a key of 100 by 20.
    monkeypatch.setattr(_animation, "_MOST_PIXELS", 2 * 100 * 30)
    assert frames(display.animate(field)).shape == (2, 30, 100, 3)
    with pytest.raises(ValueError, match="from 1 to 10 for 1 move on a 1x4 board, not 11"):
        display.animate(field, scale=11)
    monkeypatch.setattr(_animation, "_MOST_PIXELS", 100 * 30)
    with pytest.raises(ValueError, match="up to 0 moves, not 1"):
        display.animate(field)


def test_bad_animations_are_refused():
    with pytest.raises(TypeError, match="Minefield, which has moves"):
        display.animate(opened().position)
    with pytest.raises(ValueError, match='"probabilities" or a function'):
        display.animate(opened(), heat="risk")
    with pytest.raises(TypeError, match='"probabilities" or a function'):
        display.animate(opened(), heat=np.zeros(54))
    with pytest.raises(ValueError, match="shape"):
        display.animate(opened(), heat=lambda _: [1, 2])
    with pytest.raises(ValueError, match="scale must be from 1 to 256"):
        display.animate(opened(), scale=0)
    with pytest.raises(TypeError, match="seconds must be a number, not str"):
        display.animate(opened(), seconds="1")
    for seconds in 0, 400, np.nan:
        with pytest.raises(ValueError, match=r"seconds must be from 0\.02 to 60"):
            display.animate(opened(), seconds=seconds)


def test_an_animation_is_saved_as_a_gif_that_loops(tmp_path):
    animation = display.animate(opened())
    animation.save(str(tmp_path / "game.GIF"))
    with Image.open(tmp_path / "game.GIF") as image:
        assert (image.format, image.n_frames, image.info["loop"]) == ("GIF", 2, 0)
    with pytest.raises(ValueError, match=r"must end in \.gif"):
        animation.save(tmp_path / "game.mp4")


def test_a_picture_is_saved_by_its_suffix(tmp_path):
    picture = display.svg(opened(), hint=ms.Hint((0, 0), False, 0.0, (), "Zoë → <b>"))
    picture.save(tmp_path / "board.svg")
    assert (tmp_path / "board.svg").read_text("utf-8") == picture
    with pytest.raises(ValueError, match=r"\.svg or \.png, not 'board\.pdf'"):
        picture.save(tmp_path / "board.pdf")
    assert len(list(tmp_path.iterdir())) == 1


@pytest.mark.parametrize("theme", ["screen", "print"])
def test_a_png_paints_each_piece_of_art_where_the_svg_has_it(theme, tmp_path):
    field = fixed("***.... .......")
    field.flag(0, 0)
    field.flag(0, 6)
    for cell in (0, 3), (1, 0), (1, 1), (1, 2), (0, 2):
        field.reveal(*cell)
    heat = np.full(field.shape, np.nan)
    heat[0, 0], heat[1, 4:] = 1, [0, 0.5, 1]
    picture = display.svg(
        field, theme=theme, heat=heat, hint=ms.Hint((0, 5), True, 1, ((1, 2),), "")
    )
    picture.save(tmp_path / "board.png")
    with Image.open(tmp_path / "board.png") as image:
        painted = np.array(image.convert("RGB"))
        assert round(image.info["dpi"][0]) == 288
    width, height = map(int, re.search(r'width="(\d+)" height="(\d+)"', picture).groups())
    assert painted.shape == (3 * height, 3 * width, 3)
    left, top = (3 * int(at) for at in re.search(r"translate\((\d+) (\d+)", picture).groups())
    tiles = cells(painted[top : top + 2 * 84, left : left + 7 * 84], 84)[:, :, 6:-6, 6:-6]
    # Only the two plain hidden cells look alike.
    assert len({tile.tobytes() for row in tiles for tile in row}) == 13
    assert np.array_equal(tiles[0, 4], tiles[1, 3])
    assert (np.ptp(painted, axis=2) == 0).all() == (theme == "print")


def test_a_png_has_its_numbers_on_a_machine_with_no_fonts(tmp_path, monkeypatch):
    without_fonts = functools.partial(resvg_py.svg_to_bytes, skip_system_fonts=True)
    monkeypatch.setattr(resvg_py, "svg_to_bytes", without_fonts)
    display.svg(opened()).save(tmp_path / "board.png")
    with Image.open(tmp_path / "board.png") as image:
        colours = [list(colour[:3]) for _, colour in image.getcolors(2**16)]
    assert rgb(SCREEN.numbers[0]) in colours
    assert rgb(SCREEN.label) in colours


@pytest.mark.parametrize("name", ["board.svg", "board.png", "game.gif"])
def test_a_failed_write_keeps_the_old_file_and_names_it(name, tmp_path, monkeypatch):
    def full_disk(_descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    (path := tmp_path / name).write_text("old")
    monkeypatch.setattr(os, "fsync", full_disk)
    with pytest.raises(OSError, match=f"No space left.*{name}"):
        (display.animate if name == "game.gif" else display.svg)(opened()).save(path)
    assert [file.read_text() for file in tmp_path.iterdir()] == ["old"]


def test_pillow_is_needed_only_for_files_of_pixels(monkeypatch, tmp_path):
    code = """
        import sys, minesweeper as ms
        ms.display.pixels(ms.Minefield(), heat=range(81))
        print("PIL" in sys.modules)
    """
    assert run_python(code) == "False"
    monkeypatch.setitem(sys.modules, "PIL", None)
    monkeypatch.delitem(sys.modules, "minesweeper.display._png", raising=False)
    with pytest.raises(ImportError, match="pip install pillow"):
        display.animate(opened())
    with pytest.raises(ImportError, match="pip install pillow"):
        display.svg(opened()).save(tmp_path / "board.png")
    assert list(tmp_path.iterdir()) == []
