"""How the network plays. It is shown the board and the mine total, and nothing else."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .._support.conversions import as_array
from ._graph import Integers
from ._network import Network

# A cell whose log-odds of a mine are below this is clicked without running the network further.
_SURE = -6


class Player:
    """A policy for any board and mine total, which plays by a `Network` alone.

    A safe cell stays safe, so the network runs again only when all its sure cells are open.
    """

    def __init__(self, network: Network) -> None:
        self.network = network
        # The last call's boards, their totals, and the cells that were sure to be safe on them.
        self._last_seen: tuple[NDArray[np.int8], list[int], NDArray[np.bool_]] | None = None

    def __call__(self, counts: ArrayLike, mines: ArrayLike) -> Any:
        """A flat action for each of `(n, rows, cols)` boards, or an int for one board alone.

        `mines` is one total for all the boards, or one for each.
        """
        boards, totals, shape = _checked(counts, mines)
        hidden = (boards < 0).reshape(len(boards), shape[-2] * shape[-1])
        blank = hidden.all(axis=1)
        sure = self._recall(boards, totals.tolist()) & hidden
        clicks = np.where(blank, _first_click(*shape[-2:]), sure.argmax(axis=1))
        # The first stage alone finds a safe cell on most boards, for a sixth of the work.
        for stages in {"stages": 1}, {}:
            unsure = np.flatnonzero(~blank & ~sure.any(axis=1))
            log_odds, scores = self.network.predict(boards[unsure], totals[unsure], **stages)
            sure[unsure] = found = log_odds < _SURE
            clicks[unsure] = np.where(
                found.any(axis=1), found.argmax(axis=1), scores.argmin(axis=1)
            )
        self._last_seen = boards, totals.tolist(), sure
        return clicks if len(shape) == 3 else int(clicks[0])

    def probabilities(self, counts: ArrayLike, mines: ArrayLike) -> NDArray[np.float32]:
        """The network's estimate of each cell's chance of a mine, and 0 where a cell is open."""
        boards, totals, shape = _checked(counts, mines)
        log_odds = self.network.predict(boards, totals)[0].reshape(boards.shape)
        chances = np.exp(-np.logaddexp(0, -log_odds))
        return np.where(boards < 0, chances, np.float32(0)).reshape(shape)

    def _recall(self, boards: NDArray[np.int8], totals: list[int]) -> NDArray[np.bool_]:
        """The cells that the last call was sure of, in those games that it saw too."""
        sure = np.zeros((len(boards), boards.shape[1] * boards.shape[2]), bool)
        last_seen = self._last_seen
        if last_seen is None or last_seen[0].shape[1:] != boards.shape[1:]:
            return sure
        # Games keep their order from call to call, though finished ones drop out. So each board is
        # matched with the next earlier board that has its total, and whose numbers it shows too.
        earlier = zip(last_seen[0] >> 7, *last_seen, strict=True)
        for index, (board, total) in enumerate(zip(boards, totals, strict=True)):
            # A hidden cell is -1, which has every bit set, so `|` hides the same cells again.
            for was_hidden, old, old_total, old_sure in earlier:
                if total == old_total and (board | was_hidden).tobytes() == old.tobytes():
                    sure[index] = old_sure
                    break
        return sure


def _first_click(rows: int, cols: int) -> int:
    """A cell a little way in from a corner. On a blank board the network has nothing to go by."""
    inset = 3 if rows * cols >= 400 else 2
    return min(inset, (rows - 1) // 2) * cols + min(inset, (cols - 1) // 2)


def _checked(
    counts: ArrayLike, mines: ArrayLike
) -> tuple[NDArray[np.int8], Integers, tuple[int, ...]]:
    """A copy of the boards as `(n, rows, cols)`, a total for each, and the shape that was given."""
    given, totals = as_array("counts", counts), as_array("mines", mines)
    if given.ndim not in (2, 3) or 0 in given.shape[-2:]:
        raise ValueError(
            'counts must have shape (rows, cols) or (n, rows, cols), as in the encoding "counts", '
            f"not {given.shape}"
        )
    if given.dtype.kind not in "iu":
        raise TypeError(f'counts must be integers, as in the encoding "counts", not {given.dtype}')
    boards = given.reshape(-1, *given.shape[-2:])
    if boards.size and not -1 <= boards.min() <= boards.max() <= 8:
        wrong = boards[(boards < -1) | (boards > 8)][0]
        raise ValueError(f"counts must be from 0 to 8, or -1 for a hidden cell, not {wrong}")
    if totals.dtype.kind not in "iu":
        found = type(mines).__name__ if totals.dtype == object else totals.dtype
        raise TypeError(f"mines must be an integer, or one for each board, not {found}")
    if totals.shape not in ((), (len(boards),)):
        raise ValueError(
            f"mines must be one total, or one for each of {len(boards)} boards, "
            f"not of shape {totals.shape}"
        )
    totals = np.broadcast_to(totals, len(boards))
    least, most = boards.max(axis=(1, 2), initial=0), (boards < 0).sum(axis=(1, 2))
    for index in np.flatnonzero((totals < least) | (totals > most))[:1]:
        cause = f"has {most[index]} hidden cells"
        if 0 <= totals[index] < least[index]:
            cause = f"shows a {least[index]}"
        board = f"board {index}" if given.ndim == 3 else "the board"
        raise ValueError(f"{board} {cause}, so its mine total cannot be {totals[index]}")
    return boards.astype(np.int8, order="C"), totals, given.shape
