"""Random boards, as the real numpy, pandas, tabulate and json write them, come back the same."""

import contextlib
import functools
import io
import json
import pprint
import re
import sys

import minesweeper as ms
import numpy as np
import pandas as pd
import pytest
from minesweeper._text.board import labelled
from support.brute_force import numbers
from support.files import is_our_own, refused
from tabulate import tabulate


def saved(array, **options):
    np.savetxt(file := io.StringIO(), array, **options)
    return file.getvalue()


def from_one(array):
    rows, cols = array.shape
    return pd.DataFrame(array, index=range(1, rows + 1), columns=range(1, cols + 1))


def table(style, **options):
    return lambda array: tabulate(pd.DataFrame(array).astype(str), tablefmt=style, **options)


def bare_table(style):
    return lambda array: tabulate(array.tolist(), tablefmt=style)


WRITERS = {
    "print": str,
    "repr": repr,
    "savetxt": lambda array: saved(array, fmt="%s"),
    "list": lambda array: str(array.tolist()),
    "list of arrays": lambda array: str(list(array)),
    "list of numpy's scalars": lambda array: str([list(row) for row in array]),
    "a list to a line": lambda array: "\n".join(map(str, array.tolist())),
    "assignment": lambda array: f"board = {pprint.pformat(array.tolist())}",
    "json": lambda array: json.dumps(array.tolist()),
    "indented json": lambda array: json.dumps(array.tolist(), indent=2),
    "csv": lambda array: pd.DataFrame(array).to_csv(),
    "csv from 1": lambda array: from_one(array).to_csv(sep=";"),
    "quoted csv": lambda array: pd.DataFrame(array).to_csv(quoting=1),
    "tsv": lambda array: pd.DataFrame(array).to_csv(sep="\t"),
    "csv with names": lambda array: pd.DataFrame(array).add_prefix("c").to_csv(),
    "csv with a named index": lambda array: pd.DataFrame(array).to_csv(index_label="row"),
    "csv with no index": lambda array: pd.DataFrame(array).to_csv(index=False),
    "csv with only names": lambda array: pd.DataFrame(array).add_prefix("col_").to_csv(index=False),
    "csv with no header": lambda array: pd.DataFrame(array).to_csv(header=False),
    "data frame": lambda array: pd.DataFrame(array).to_string(),
    "data frame from 1": lambda array: from_one(array).to_string(),
    "markdown": lambda array: pd.DataFrame(array).astype(str).to_markdown(),
    "markdown with no index": lambda array: (
        pd.DataFrame(array).astype(str).to_markdown(index=False)
    ),
    "the plain game": lambda array: labelled(array.astype(str).tolist()),
    "size first": lambda array: "{} {}\n".format(*array.shape) + saved(array, fmt="%s"),
    **{
        f"tabulate {style}": bare_table(style)
        for style in ("simple", "plain", "github", "pipe", "grid", "fancy_grid", "psql", "rst")
    },
    **{
        f"tabulate {style} with labels": table(style, headers="keys")
        for style in ("simple", "plain", "github", "grid", "rounded_outline", "presto", "orgtbl")
    },
}
# These label one axis or none, so that in a table of one or two rows or columns a label could be a
# cell, or a cell a label.
MAY_BE_AMBIGUOUS = {
    *("savetxt", "size first", "markdown with no index", "csv with a named index"),
    *("csv with no index", "csv with only names", "csv with no header"),
    *(name for name in WRITERS if name.startswith("tabulate") and "labels" not in name),
}
each_writer = pytest.mark.parametrize("writer", WRITERS)


@pytest.fixture(autouse=True)
def whole_arrays():
    with np.printoptions(threshold=sys.maxsize):
        yield


def layouts():
    """Each size at which labels change their look, with at least one mine and one safe cell."""
    rng = np.random.default_rng(15)
    for shape in (1, 2), (2, 1), (2, 2), (2, 3), (3, 2), (1, 12), (9, 10), (12, 11), (4, 30):
        layout = rng.random(shape) < 0.2
        layout.flat[rng.choice(layout.size, 2, replace=False)] = True, False
        yield layout, rng


def read(loads, array, writer):
    """Reads what the writer makes of the array. Only a narrow table may need its shape told."""
    text = WRITERS[writer](array)
    try:
        return loads(text)
    except ms.FormatError as error:
        is_narrow = min(array.shape) < 3 and writer in MAY_BE_AMBIGUOUS
        if not (is_narrow and "ambiguous" in str(error)):
            raise AssertionError(text) from error
    return loads(text, shape=array.shape)


def skips(writer, layout):
    """A lone list is flat, and does not say where its rows end."""
    return writer == "a list to a line" and len(layout) == 1


@each_writer
def test_layouts(writer):
    for layout, rng in layouts():
        counts = numbers(layout)
        for array in (
            layout,
            layout.astype(rng.choice(["int8", "int64"])),
            np.where(layout, "*", "."),
            np.where(layout, "M", "E"),
            np.where(layout, "*", counts.astype(str)),
            np.where(layout, -1, counts),
            np.where(layout, 9, counts),
            # With no separator, 1.0 is three cells.
            *[layout.astype(float)] * (layout.shape[1] > 1),
        ):
            if not skips(writer, layout):
                assert read(ms.loads, array, writer).peek_mines().tolist() == layout.tolist()


def under_labels(start, separator):
    def write(array):
        labels = [str(start + col) for col in range(array.shape[1])]
        return "".join(separator.join(row) + "\n" for row in [labels, *array.tolist()])

    return write


WITH_EDGES = {
    **{name: write for name, write in WRITERS.items() if re.match("tabulate (?!plain$)", name)},
    **{f"{n} {gap!r}": under_labels(n, gap) for n in (0, 1) for gap in ("", " ", "  ", ",")},
}


@pytest.mark.parametrize("writer", WITH_EDGES)
@pytest.mark.parametrize("rows", [[0, 0, 1, 2], [2, 1, 0], [0, 1, 2, 1, 0, 0]])
def test_blank_rows_are_read_or_refused(rows, writer):
    counts = np.array([[0, 0, 0], [1, 1, 1], [-1, -1, -1]])[rows]
    text = WITH_EDGES[writer](np.array([" ", "1", "?"])[counts])
    for shape in None, counts.shape:
        with contextlib.suppress(ms.FormatError):
            assert ms.Position.loads(text, 1, shape=shape).counts.tolist() == counts.tolist(), text


def test_blank_rows_under_labels_are_read_with_their_shape():
    text = "0 1 2\n     \n     \n1 1 1\n? ? ?\n"
    with pytest.raises(ms.FormatError, match="4x3 if blanks are cells"):
        ms.Position.loads(text, 1)
    assert str(ms.Position.loads(text, 1, shape=(4, 3))) == "000\n000\n111\n..."


def test_a_blank_line_in_a_frame_is_named_unless_zeros_are_written():
    text = "-  -  -\n\n1  1  1\n?  ?  ?\n-  -  -"
    with pytest.raises(ms.FormatError, match=r"line 2: this blank line could be a row.*\(2, 3\)"):
        ms.Position.loads(text, 1)
    assert str(ms.Position.loads(text, 1, shape=(2, 3))) == "111\n..."
    assert str(ms.Position.loads(text.replace("\n\n", "\n\n0  0  0\n"), 1)) == "000\n111\n..."


def test_a_blank_last_column_is_not_lost_under_its_label():
    text = WRITERS["tabulate presto with labels"](np.array([["?", "2", "", ""]] * 2))
    with pytest.raises(ms.FormatError):
        ms.Position.loads(text, 2)


def test_rows_are_not_slid_together_over_their_blank_cells():
    rows = [["", "1", "*", "1"], ["", "1", "1", "1"], ["1", "1", "1", ""], ["1", "*", "1", ""]]
    with pytest.raises(ms.FormatError, match="line 1: this rule has more columns"):
        ms.loads(tabulate(rows))


@each_writer
def test_positions(writer):
    for layout, rng in layouts():
        is_open = ~layout & (rng.random(layout.shape) < 0.7)
        position = ms.Minefield.from_mines(layout, revealed=is_open).position
        counts = position.counts
        loads = functools.partial(ms.Position.loads, mines=position.mines)
        for array in counts, *(np.where(counts < 0, mark, counts.astype(str)) for mark in ".?"):
            if not skips(writer, layout):
                loaded = read(loads, array, writer)
                assert loaded == position or is_our_own(WRITERS[writer](array), loaded)


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        ([" 1*", " 11"], "line 1: the spaces beside the rows could be a column"),
        (["  ", "11", "*1"], "line 1: this blank line could be a row"),
        (["*1", "11", "  ", "  "], "line 3: this blank line could be a row"),
        (["*1 1*", "11 11"], "line 1: the uneven spaces in this row could hold cells"),
        (["*1  ", "11  ", "  11", "  1*"], "line 3: the uneven spaces in this row"),
        (["**", "  "], "line 1: the spaces are ambiguous"),
        (["* *", "   "], "line 1: blanks are cells here, so the board's edges are ambiguous"),
    ],
)
def test_tabulates_blank_edges_are_not_lost(rows, cause):
    with refused(cause):
        ms.loads(tabulate(list(map(list, rows)), tablefmt="plain"))


@pytest.mark.parametrize("text", ["  1  ?\n  1  ?", "?  1   \n?  1   ", "1  ?\n1  1\n\n"])
def test_a_shape_says_that_the_blanks_beside_a_table_are_a_margin(text):
    with refused("if it is one 2x2 board, give shape=(2, 2)"):
        ms.Position.loads(text, 1)
    cells = "".join(text.split()).replace("?", ".")
    assert str(ms.Position.loads(text, 1, shape=(2, 2))) == f"{cells[:2]}\n{cells[2:]}"


@pytest.mark.parametrize(
    "text",
    [
        "\n1 2 1\n? ? ?\n\n",
        "```\n1  2  1\n?  ?  ?\n```",
        "\n  1   2   1\n -1  -1  -1\n",
        "    1  2  1\n    ?  ?  ?\n\n",
    ],
)
def test_blanks_that_cannot_be_zeros_are_a_margin(text):
    assert str(ms.Position.loads(text, 2)) == "121\n..."


@pytest.mark.parametrize("gap", ["", " ", "  "], ids=repr)
def test_a_stated_size_with_unpadded_blanks_is_read_or_refused(gap):
    rng, read = np.random.default_rng(37), 0
    for _ in range(600):
        layout = rng.random(rng.integers(3, 7, 2)) < 0.15
        lines = (gap.join(row).rstrip() + "\n" for row in np.where(layout, "*", " "))
        text = "{} {}\n".format(*layout.shape) + "".join(lines)
        with contextlib.suppress(ms.FormatError):
            assert ms.loads(text).peek_mines().tolist() == layout.tolist(), text
            read += 1
    # Cells two spaces apart are read only where no cell is blank.
    assert read > 40 or gap == "  "
