"""Boards as a graph, in which each number is joined to the hidden cells that it touches."""

from functools import cached_property
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor
from torch.nn import functional

Integers = NDArray[np.integer[Any]]
# The neighbours of all the nodes in one list, and the index at which each node's neighbours begin.
Links = tuple[Tensor, Tensor]

# The steps from a cell to the 8 cells around it, and to the 24 that share a neighbour with it.
AROUND = np.array([(i, j) for i in range(-1, 2) for j in range(-1, 2) if i or j])
NEARBY = np.array([(i, j) for i in range(-2, 3) for j in range(-2, 3) if i or j])
_HIDDEN, _ABSENT = -1, -2


class Graph:
    """Some boards of one shape as one graph. Its cells are the hidden ones, in array order.

    The numbers say the same about every cell that touches none of them. So a board's such cells
    share one *group* if they have equally many neighbours. Any other cell is a group by itself.
    Where `keys` is given, the cells with equal keys make a group instead.
    """

    def __init__(
        self, counts: Integers, mines: Integers, device: torch.device, keys: Integers | None = None
    ) -> None:
        boards, rows, cols = counts.shape
        self._mines, self._device = mines, device
        self._padded = np.full((boards, rows + 4, cols + 4), _ABSENT, np.int8)
        self._padded[:, 2:-2, 2:-2] = counts
        padded, self._strides = self._padded.ravel(), np.array([cols + 4, 1])
        hidden = padded == _HIDDEN
        hidden_around = self._count_around(hidden)
        is_number = (padded >= 0) & (hidden_around > 0)
        numbers_around = self._count_around(is_number)
        self._cells, self._numbers = cells, numbers = hidden.nonzero()[0], is_number.nonzero()[0]

        places = np.flatnonzero(counts == _HIDDEN)
        board_of_cells = places // (rows * cols)
        if keys is None:
            is_far = numbers_around[cells] == 0
            keys = np.where(is_far, -1 - 9 * board_of_cells - hidden_around[cells], cells)
        self._keys = keys
        _, firsts, group_of_cells = np.unique(keys, return_index=True, return_inverse=True)
        self._groups = groups = cells[firsts]

        self.groups_of_numbers = self._link(numbers, groups)
        self.numbers_of_groups = self._link(groups, numbers)
        self.number_inputs = self.tensor(np.stack([padded[numbers], hidden_around[numbers]], 1))
        self.group_inputs = self.tensor(
            np.stack([numbers_around[groups], hidden_around[groups]], 1)
        )
        self.group_of_cells = self.tensor(group_of_cells)
        self.group_sizes = self.tensor(np.bincount(group_of_cells))
        self.board_of_groups = self.tensor(board_of_cells[firsts])
        self._places = self.tensor(places)
        self.mines = self.tensor(mines.astype(np.int64))

    def without(self, settled: NDArray[np.bool_]) -> tuple["Graph", Tensor, Tensor]:
        """The graph less its finished parts, and the old indices of its numbers and its groups.

        `settled` says which cells are taken for mines. A number is finished if it touches no other
        cell, and a settled cell is finished if all its numbers are.
        """
        smaller = self._padded.copy()
        flat, in_doubt = smaller.ravel(), np.zeros(smaller.size, bool)
        in_doubt[self._cells[~settled]] = True
        flat[(flat >= 0) & (self._count_around(in_doubt) == 0)] = _ABSENT
        finished = self._cells[settled & (self._count_around(flat >= 0)[self._cells] == 0)]
        flat[finished] = _ABSENT
        taken = np.bincount(finished // np.prod(smaller.shape[1:]), minlength=len(smaller))
        # A cell that has lost neighbours keeps its group, because its vector belongs to the group.
        keys = self._keys[flat[self._cells] == _HIDDEN]
        graph = Graph(smaller[:, 2:-2, 2:-2], self._mines - taken, self._device, keys)
        numbers = self.tensor(self._numbers.searchsorted(graph._numbers))
        cells = self.tensor(self._cells.searchsorted(graph._groups))
        return graph, numbers, self.group_of_cells[cells]

    @cached_property
    def cells_of_cells(self) -> Links:
        return self._link(self._cells, self._cells)

    def cells_around_cells(self) -> Tensor:
        """For each cell and each step of `AROUND`, the cell there, or -1."""
        return self.tensor(self._find(self._cells, AROUND, self._cells))

    def cells_around_numbers(self) -> Tensor:
        return self.tensor(self._find(self._numbers, AROUND, self._cells))

    def numbers_near_cells(self) -> Tensor:
        """For each cell and each step of `NEARBY`, the number there, or -1."""
        return self.tensor(self._find(self._cells, NEARBY, self._numbers))

    def spread(self, values: Tensor, boards: Tensor) -> Tensor:
        """A copy of some flat boards, with a value written on each of this graph's cells."""
        return boards.flatten().index_copy(0, self._places, values).view_as(boards)

    def tensor(self, array: NDArray[Any]) -> Tensor:
        return torch.from_numpy(array).to(self._device)

    def _count_around(self, marked: NDArray[np.bool_]) -> NDArray[np.int8]:
        stride, ones = self._strides[0], marked.view(np.int8)
        in_rows = ones[:-2] + ones[1:-1] + ones[2:]
        sums = -ones
        sums[stride + 1 : -stride - 1] += (
            in_rows[: -2 * stride] + in_rows[stride:-stride] + in_rows[2 * stride :]
        )
        return sums

    def _find(self, nodes: Integers, steps: Integers, others: Integers) -> NDArray[np.int32]:
        indices = np.full(self._padded.size, -1, np.int32)
        indices[others] = np.arange(len(others))
        places: Integers = nodes[:, None] + steps @ self._strides
        return indices.take(places)

    def _link(self, nodes: Integers, others: Integers) -> Links:
        """Joins each of `nodes` to those of `others` that are around it."""
        found = self._find(nodes, AROUND, others)
        linked = found >= 0
        degrees = np.einsum("ij->i", linked.view(np.int8))
        starts = degrees.cumsum(dtype=np.int32) - degrees
        return self.tensor(np.compress(linked.ravel(), found)), self.tensor(starts)


class NeighbourSum(torch.autograd.Function):
    """Sums each node's neighbours. The gradient is the same sum along the reversed links."""

    @staticmethod
    def forward(context: Any, vectors: Tensor, links: Links, reverse: Links) -> Tensor:
        context.reverse = reverse
        return functional.embedding_bag(links[0], vectors.detach(), links[1], mode="sum")

    @staticmethod
    def backward(context: Any, gradient: Tensor) -> tuple[Tensor, None, None]:
        neighbours, starts = context.reverse
        return functional.embedding_bag(neighbours, gradient, starts, mode="sum"), None, None
