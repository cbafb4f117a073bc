"""Boards in words."""

import json
import re

import minesweeper as ms
import numpy as np
import pytest
from minesweeper import llm
from support.helpers import fixed
from support.language import STYLES, read_board


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize("board", [(9, 9, 10), (16, 30, 99), (1, 12, 2), (12, 1, 1)])
def test_a_description_holds_the_whole_position(style, board):
    field = ms.Minefield(*board, seed=3, first_click="safe")
    field.reveal(0, 0)
    text = llm.describe(field.position, style=style)
    assert read_board(text) == ms.Position(field.counts, field.mines)
    assert field.done or llm.describe(field, style=style) == text


@pytest.mark.parametrize("style", STYLES)
def test_games_that_look_alike_are_described_alike_even_once_lost(style):
    texts = []
    for layout in "*...* .....", "*.... ....*":
        field = fixed(layout, flood=False)
        field.reveal(1, 1)
        field.flag(0, 4)
        playing = llm.describe(field, style=style)
        field.reveal(0, 0)
        texts.append((playing, llm.describe(field, style=style)))
    assert texts[0] == texts[1]
    playing, lost = (text.lower() for text in texts[0])
    assert "flagged" in playing
    assert "exploded" not in playing
    assert "exploded" in lost


def test_the_grid_is_labelled_and_parts_its_cells_by_one_space():
    counts = np.full((2, 12), -1)
    counts[1, 10] = 1
    assert llm.describe(ms.Position(counts, 1)).splitlines() == [
        'The board has 2 rows, 12 columns and 1 mine in all. A cell marked "." is hidden.',
        "cols:  0 1 2 3 4 5 6 7 8 9 10 11",
        "row 0: . . . . . . . . . . . .",
        "row 1: . . . . . . . . . . 1 .",
    ]


def test_the_list_names_every_cell_once(field):
    cells = re.findall(r"\(\d, \d\)", llm.describe(field, style="list"))
    assert sorted(cells) == [str(cell) for cell in np.ndindex(9, 9)]


def test_json_is_json(field):
    described = json.loads(llm.describe(field, style="json"))
    assert (described["rows"], described["cols"], described["mines"]) == (9, 9, 10)


def test_bad_arguments(field):
    with pytest.raises(ValueError, match=r"style must be .* not 'table'"):
        llm.describe(field, style="table")
    with pytest.raises(TypeError, match="a Minefield or a Position, not ndarray"):
        llm.describe(field.counts)
