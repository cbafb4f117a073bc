"""How the network plays. It is shown the board and the mine total, and nothing else."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._graph import Integers
from ._inputs import Input, checked
from ._memory import Memory, proven_safe, weights_of
from ._network import Network

# A cell whose log-odds of a mine are below this is clicked without running the network further.
_SURE = -6


class Player:
    """A policy for any board and mine total, all of whose clicks a `Network` picks.

    Call it as `player(counts, mines)`, with one total for all the boards or one for each. It
    returns a flat action for each of `(n, rows, cols)` boards, or an int for one board alone. So it
    can be given to `ms.evaluate` as it is.

    Its first click is fixed, a little way in from a corner. To save time, it skips the network's
    later stages when the first is sure of a safe cell. One run of the network is often sure of
    several cells. A later call clicks one of those with no further run, but only if single numbers
    on its board prove that cell safe and the weights have not changed.

    Attributes:
        network: The `Network` that it was given.
    """

    _memory: Memory | None = None

    def __init__(self, network: Network) -> None:
        self.network = network

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_memory": None}

    def __call__(self, counts: Input, mines: Input) -> Any:
        """A flat action for each of `(n, rows, cols)` boards, or an int for one board alone.

        `mines` is one total for all the boards, or one for each.
        """
        boards, totals, shape = checked(counts, mines)
        hidden = (boards < 0).reshape(len(boards), shape[-2] * shape[-1])
        blank = hidden.all(axis=1)
        weights, sure = weights_of(self.network), np.zeros_like(hidden)
        if memory := self._memory:
            sure = memory.recall(weights, boards, totals.tolist())
        safe = sure & proven_safe(boards).reshape(hidden.shape)
        clicks = np.where(blank, _first_click(*shape[-2:]), safe.argmax(axis=1))
        if len(asked := np.flatnonzero(~blank & ~safe.any(axis=1))):
            clicks[asked], sure[asked] = self._ask(boards[asked], totals[asked])
        self._memory = Memory(weights, boards, totals.tolist(), sure)
        return clicks if len(shape) == 3 else int(clicks[0])

    def probabilities(self, counts: Input, mines: Input) -> NDArray[np.float32]:
        """The network's estimate of each cell's chance of a mine, and 0 where a cell is open.

        The arguments are those of a call, and the result has the shape of `counts`.
        """
        boards, totals, shape = checked(counts, mines)
        log_odds = self.network.predict(boards, totals)[0].reshape(boards.shape)
        chances = np.exp(-np.logaddexp(0, -log_odds))
        return np.where(boards < 0, chances, np.float32(0)).reshape(shape)

    def _ask(self, boards: Integers, totals: Integers) -> tuple[Integers, NDArray[np.bool_]]:
        """The network's click on each board, and all the cells that it is sure are safe."""
        # The first stage alone finds a safe cell on most boards, for a sixth of the work.
        log_odds, scores = self.network.predict(boards, totals, stages=1)
        if len(hard := np.flatnonzero(log_odds.min(axis=1) >= _SURE)):
            log_odds[hard], scores[hard] = self.network.predict(boards[hard], totals[hard])
        sure = log_odds < _SURE
        return np.where(sure.any(axis=1), sure.argmax(axis=1), scores.argmin(axis=1)), sure


def _first_click(rows: int, cols: int) -> int:
    """A cell a little way in from a corner. On a blank board the network has nothing to go by."""
    inset = 3 if rows * cols >= 400 else 2
    return min(inset, (rows - 1) // 2) * cols + min(inset, (cols - 1) // 2)
