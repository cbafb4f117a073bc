"""What a player remembers from one call to the next, to spare most runs of its network.

A network can be sure of a cell that later numbers show to be a mine. So a remembered cell is
clicked only where the numbers prove the network right, and only while the weights stay the same.
"""

from typing import NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray

from ._network import Network

Boards = NDArray[np.int8]
Mask = NDArray[np.bool_]


class Memory(NamedTuple):
    """The last call's weights, boards and totals, and the cells that the network was sure of."""

    weights: list[bytes]
    boards: Boards
    totals: list[int]
    sure: Mask

    def recall(self, weights: list[bytes], boards: Boards, totals: list[int]) -> Mask:
        """The remembered cells, for each board that goes on from one of the last call's."""
        sure = np.zeros((len(boards), boards.shape[1] * boards.shape[2]), bool)
        if self.boards.shape[1:] != boards.shape[1:] or self.weights != weights:
            return sure
        # Games keep their order from call to call, though finished ones drop out. So each board is
        # matched with the next earlier board that has its total, and whose numbers it shows too.
        earlier = zip(self.boards >> 7, self.boards, self.totals, self.sure, strict=True)
        for index, (board, total) in enumerate(zip(boards, totals, strict=True)):
            # A hidden cell is -1, which has every bit set, so `|` hides the same cells again.
            for was_hidden, old, old_total, old_sure in earlier:
                if total == old_total and (board | was_hidden).tobytes() == old.tobytes():
                    sure[index] = old_sure
                    break
        return sure


def weights_of(network: Network) -> list[bytes]:
    """A copy of the weights. PyTorch's own count of changes misses those made through `.data`."""
    tensors = *network.parameters(), *network.buffers()
    return [each.detach().reshape(-1).view(torch.uint8).cpu().numpy().tobytes() for each in tensors]


def proven_safe(boards: Boards) -> Mask:
    """Cells beside a number whose mines are all plain to see. No later number can undo that."""
    hidden = boards < 0
    mines = hidden & (_around(boards == _around(hidden)) > 0)
    safe: Mask = hidden & ~mines & (_around(boards == _around(mines)) > 0)
    return safe


def _around(marked: Mask) -> NDArray[np.int8]:
    """How many marked cells there are in each cell's square of nine."""
    ones = marked.view(np.int8)
    columns = ones.copy()
    columns[:, 1:] += ones[:, :-1]
    columns[:, :-1] += ones[:, 1:]
    sums = columns.copy()
    sums[:, :, 1:] += columns[:, :, :-1]
    sums[:, :, :-1] += columns[:, :, 1:]
    return sums
