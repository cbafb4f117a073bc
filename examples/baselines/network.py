"""The network that both baselines train.

A board is a graph in which each number is joined to the hidden cells that it touches. Numbers
and cells take turns to update a vector from the sum of their neighbours'. No weight depends on a
direction or on the board's size, so a lesson from a small board holds on a large one.
"""

import math
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

DEVICE = "cuda" if torch.cuda.is_available() else "cpu"
CHANNELS, WIDTH, STAGES, ROUNDS = 32, 64, 5, 2

# The neighbours of all the nodes in one list, and the index at which each node's neighbours begin.
Links = tuple[Tensor, Tensor]


def tensor(array: np.ndarray) -> Tensor:
    return torch.from_numpy(array).to(DEVICE, non_blocking=True)


class Graph:
    """Boards and their mine totals, as one graph. Its cells are the hidden ones, in array order."""

    def __init__(self, counts: np.ndarray, mines: np.ndarray) -> None:
        self.shape = len(counts), counts[0].size
        padded = np.pad(counts, ((0, 0), (1, 1), (1, 1))).ravel()
        stride = counts.shape[2] + 2
        around = np.array([i * stride + j for i in (-1, 0, 1) for j in (-1, 0, 1) if i or j])

        def link(nodes: np.ndarray, others: np.ndarray) -> tuple[Links, np.ndarray]:
            """Joins each of `nodes` to the `others` around it, and counts those for each node."""
            ids = np.full(len(padded), -1, np.int32)
            ids[others] = np.arange(len(others))
            near = ids[nodes[:, None] + around]
            linked = near >= 0
            degrees = np.einsum("ij->i", linked.view(np.int8))
            starts = degrees.cumsum(dtype=np.int32) - degrees
            return (tensor(np.compress(linked.ravel(), near)), tensor(starts)), degrees

        cells, numbers = np.flatnonzero(padded < 0), np.flatnonzero(padded > 0)
        self.cells_of_numbers, cells_touched = link(numbers, cells)
        self.numbers_of_cells, numbers_touched = link(cells, numbers)
        self.cells_of_cells, hidden_around = link(cells, cells)
        self.number_inputs = tensor(np.stack([padded[numbers], cells_touched], axis=1))
        self.cell_inputs = tensor(np.stack([numbers_touched, hidden_around], axis=1))
        self.places = tensor(np.flatnonzero(counts < 0))
        self.boards = self.places // self.shape[1]
        self.mines = tensor(mines.astype(np.float32))

    def spread(self, values: Tensor) -> Tensor:
        """Lays a value for each hidden cell out as flat boards, with infinity on the open cells."""
        boards = values.new_full((math.prod(self.shape),), math.inf)
        return boards.index_put((self.places,), values).view(self.shape)


class NeighbourSum(torch.autograd.Function):
    """Sums each node's neighbours. Its gradient is the same sum along the reversed links."""

    @staticmethod
    def forward(context: Any, vectors: Tensor, links: Links, reverse: Links) -> Tensor:
        context.reverse = reverse
        return functional.embedding_bag(links[0], vectors.detach(), links[1], mode="sum")

    @staticmethod
    def backward(context: Any, gradient: Tensor) -> tuple[Tensor, None, None]:
        neighbours, starts = context.reverse
        return functional.embedding_bag(neighbours, gradient, starts, mode="sum"), None, None


class Net(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        # Each update is a residual block of two layers. The blocks' weights are stacked, so that
        # the optimiser handles them all in one operation.
        blocks = 2 * ROUNDS * STAGES + 2
        self.inner = nn.Parameter(torch.randn(blocks, 2 * CHANNELS, WIDTH) / (2 * CHANNELS) ** 0.5)
        self.bias = nn.Parameter(torch.zeros(blocks, WIDTH))
        self.outer = nn.Parameter(torch.randn(blocks, WIDTH, CHANNELS) * 0.2 / WIDTH**0.5)
        self.embed_number, self.embed_cell = nn.Linear(18, CHANNELS), nn.Linear(18, CHANNELS)
        self.embed_total = nn.Sequential(
            nn.Linear(4, CHANNELS), nn.ReLU(), nn.Linear(CHANNELS, CHANNELS)
        )
        self.log_odds, self.reluctance = nn.Linear(CHANNELS, 1), nn.Linear(CHANNELS, 1, bias=False)
        # A cell's score is its log-odds plus this reluctance to click it, which starts at zero.
        nn.init.zeros_(self.reluctance.weight)

    def forward(self, graph: Graph, stages: int = STAGES) -> tuple[Tensor, Tensor]:
        """Each stage's log-odds of a mine in each cell, and scores. The lowest is clicked."""
        blocks = zip(self.inner, self.bias, self.outer, strict=True)

        def update(own: Tensor, others: Tensor, links: Links, reverse: Links) -> Tensor:
            inner, bias, outer = next(blocks)
            heard = NeighbourSum.apply(others, links, reverse)
            return own.addmm(bias.addmm(torch.cat([own, heard], dim=1), inner).relu_(), outer)

        numbers = self.embed_number(thresholds(graph.number_inputs))
        cells = self.embed_cell(thresholds(graph.cell_inputs))
        log_odds: list[Tensor] = []
        for _ in range(stages):
            if log_odds:
                total = self.embed_total(total_features(graph, log_odds[-1].detach().sigmoid()))
                cells = cells + total.index_select(0, graph.boards)
            for _ in range(ROUNDS):
                # tanh caps each cell's message at 1, so that a sum of messages can count mines.
                numbers = update(
                    numbers, cells.tanh(), graph.cells_of_numbers, graph.numbers_of_cells
                )
                cells = update(cells, numbers / 2, graph.numbers_of_cells, graph.cells_of_numbers)
            # The factor lets even a short training reach log-odds that are near certainty.
            log_odds.append(3 * self.log_odds(cells)[:, 0])
        score = log_odds[-1]
        if stages == STAGES:
            # What a guess may show depends on the hidden cells around it.
            for _ in range(2):
                cells = update(cells, cells.tanh(), graph.cells_of_cells, graph.cells_of_cells)
            score = score + self.reluctance(cells)[:, 0]
        return torch.stack(log_odds), score


def thresholds(counts: Tensor) -> Tensor:
    """Each count as nine inputs, "at least 0" to "at least 8", so that near counts look alike."""
    return 2.0 * (counts[..., None] >= torch.arange(9, device=DEVICE)).flatten(1)


def total_features(graph: Graph, chances: Tensor) -> Tensor:
    """For each board, how far the chances' sum is from the mine total, and how uncertain."""
    doubts = chances * (1 - chances)
    terms = torch.stack([chances, doubts, doubts * chances], dim=1)
    expected, doubt, skew = terms.new_zeros(len(graph.mines), 3).index_add(0, graph.boards, terms).T
    missing = graph.mines - expected
    return torch.stack([2 * missing, 2 * missing / (doubt + 0.25), doubt, 2 * skew], dim=1).asinh()
