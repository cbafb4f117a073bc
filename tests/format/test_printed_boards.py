"""Random boards, as the real numpy, pandas, tabulate and json write them, come back the same."""

import io
import json
import pprint
import sys

import minesweeper as ms
import numpy as np
import pandas as pd
import pytest
from minesweeper._text_board import labelled
from support.brute_force import numbers
from support.files import refused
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


# Each writer, and the least rows and columns with which its labels can be told from cells.
WRITERS = {
    "print": (str, 1, 1),
    "repr": (repr, 1, 1),
    "savetxt": (lambda array: saved(array, fmt="%s"), 1, 1),
    "list": (lambda array: str(array.tolist()), 1, 1),
    "list of arrays": (lambda array: str(list(array)), 1, 1),
    "list of numpy's scalars": (lambda array: str([list(row) for row in array]), 1, 1),
    "a list to a line": (lambda array: "\n".join(map(str, array.tolist())), 2, 1),
    "assignment": (lambda array: f"board = {pprint.pformat(array.tolist())}", 1, 1),
    "json": (lambda array: json.dumps(array.tolist()), 1, 1),
    "indented json": (lambda array: json.dumps(array.tolist(), indent=2), 1, 1),
    "csv": (lambda array: pd.DataFrame(array).to_csv(), 1, 1),
    "csv from 1": (lambda array: from_one(array).to_csv(sep=";"), 1, 1),
    "quoted csv": (lambda array: pd.DataFrame(array).to_csv(quoting=1), 1, 1),
    "tsv": (lambda array: pd.DataFrame(array).to_csv(sep="\t"), 1, 1),
    "csv with names": (lambda array: pd.DataFrame(array).add_prefix("c").to_csv(), 1, 1),
    "csv with a named index": (lambda array: pd.DataFrame(array).to_csv(index_label="row"), 1, 3),
    "csv with no index": (lambda array: pd.DataFrame(array).to_csv(index=False), 1, 3),
    "csv with only names": (
        lambda array: pd.DataFrame(array).add_prefix("col_").to_csv(index=False),
        1,
        1,
    ),
    "csv with no header": (lambda array: pd.DataFrame(array).to_csv(header=False), 3, 1),
    "data frame": (lambda array: pd.DataFrame(array).to_string(), 1, 1),
    "data frame from 1": (lambda array: from_one(array).to_string(), 1, 1),
    "markdown": (lambda array: pd.DataFrame(array).astype(str).to_markdown(), 1, 1),
    "markdown with no index": (
        lambda array: pd.DataFrame(array).astype(str).to_markdown(index=False),
        1,
        1,
    ),
    "the plain game": (lambda array: labelled(array.astype(str).tolist()), 1, 1),
    "size first": (lambda array: "{} {}\n".format(*array.shape) + saved(array, fmt="%s"), 1, 3),
    **{
        f"tabulate {style}": (bare_table(style), 1, 2)
        for style in ("simple", "plain", "github", "pipe", "grid", "fancy_grid", "psql", "rst")
    },
    **{
        f"tabulate {style} with labels": (table(style, headers="keys"), 1, 1)
        for style in ("simple", "plain", "github", "grid", "rounded_outline", "presto", "orgtbl")
    },
}
each_writer = pytest.mark.parametrize(
    ("write", "least_rows", "least_cols"), WRITERS.values(), ids=WRITERS
)


@pytest.fixture(autouse=True)
def whole_arrays():
    with np.printoptions(threshold=sys.maxsize):
        yield


def layouts(least_rows, least_cols):
    """Each size at which labels change their look, with at least one mine and one safe cell."""
    rng = np.random.default_rng(15)
    for rows, cols in (1, 2), (2, 1), (2, 2), (2, 3), (3, 2), (1, 12), (9, 10), (12, 11), (4, 30):
        if rows >= least_rows and cols >= least_cols:
            layout = rng.random((rows, cols)) < 0.2
            layout.flat[rng.choice(layout.size, 2, replace=False)] = True, False
            yield layout, rng


@each_writer
def test_layouts(write, least_rows, least_cols):
    for layout, rng in layouts(least_rows, least_cols):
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
            text = write(array)
            if text.startswith("9\n"):
                with refused("line 1: alone on the first line, a 9 is the mine total"):
                    ms.loads(text)
                continue
            assert ms.loads(text).peek_mines().tolist() == layout.tolist(), text


@each_writer
def test_positions(write, least_rows, least_cols):
    for layout, rng in layouts(least_rows, least_cols):
        is_open = ~layout & (rng.random(layout.shape) < 0.7)
        position = ms.Minefield.from_mines(layout, revealed=is_open).position
        counts = position.counts
        for array in counts, *(np.where(counts < 0, mark, counts.astype(str)) for mark in ".?"):
            text = write(array)
            assert ms.Position.loads(text, position.mines) == position, text
