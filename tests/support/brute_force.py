"""Answers about small positions, found by trying every layout."""

import itertools

import minesweeper as ms
import numpy as np


def numbers(layouts):
    """The count at every cell of each layout."""
    padded = np.pad(layouts, [(0, 0)] * (layouts.ndim - 2) + [(1, 1), (1, 1)]).astype(np.int8)
    windows = np.lib.stride_tricks.sliding_window_view(padded, (3, 3), axis=(-2, -1))
    return windows.sum(axis=(-2, -1)) - layouts


def every_layout(hidden, mines=None):
    """Every way to put that many mines, or any number, on the hidden cells."""
    cells = np.flatnonzero(hidden)
    choices = (np.arange(2 ** len(cells))[:, None] >> np.arange(len(cells))) & 1
    if mines is not None:
        choices = choices[choices.sum(axis=1) == mines]
    layouts = np.zeros((len(choices), hidden.size), bool)
    layouts[:, cells] = choices
    return layouts.reshape(-1, *hidden.shape)


def fitting(counts, mines):
    layouts = every_layout(counts < 0, mines)
    return layouts[((numbers(layouts) == counts) | (counts < 0)).all(axis=(1, 2))]


def layouts_avoiding(shape, mines, cell):
    cells = [other for other in np.ndindex(shape) if other != cell]
    for chosen in itertools.combinations(cells, mines):
        layout = np.zeros(shape, bool)
        layout[tuple(zip(*chosen, strict=True))] = True
        yield layout


def random_position(rng, most_hidden=12):
    """Counts and a mine total, with cells opened at random and no flood."""
    rows, cols = rng.integers(1, 7, 2)
    layout = rng.random((rows, cols)) < rng.uniform(0.05, 0.5)
    hidden = layout | (rng.random((rows, cols)) < rng.uniform(0.1, 0.6))
    if hidden.sum() > most_hidden or layout.sum() == hidden.sum():
        return random_position(rng, most_hidden)
    return np.where(hidden, -1, numbers(layout)), int(layout.sum())


def grid(rows):
    """Counts from a picture such as "1. ..", with . for a hidden cell."""
    return np.array([[-1 if c == "." else int(c) for c in row] for row in rows.split()], np.int8)


def tangled_field(side=40):
    """A game beyond the solver's limit: a lattice of numbers that all bear on each other."""
    layout = np.random.default_rng(0).random((side, side)) < 0.4
    lattice = np.zeros((side, side), bool)
    lattice[1::2, 1::2] = True
    return ms.Minefield.from_mines(layout & ~lattice, revealed=lattice, flood=False)
