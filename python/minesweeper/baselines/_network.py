"""The network that both baselines train. Stored weights depend on the names of its layers.

Numbers and hidden cells take turns to update a vector from the sum of their neighbours'. No weight
depends on a direction or on the board's size, so a lesson from a small board holds on a large one.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn
from torch.nn import functional

from ._graph import AROUND, NEARBY, Graph, Integers, Links, NeighbourSum
from ._inputs import Input, checked

CHANNELS, WIDTH, STAGES, ROUNDS, GUESS_BLOCKS = 32, 64, 5, 2, 3
# A processor is fastest on as many cells as fit its cache, and a GPU on far more.
_CELLS_AT_ONCE = {"cpu": 2**14}
# Whether a number at each step of NEARBY from a cell touches each neighbour of that cell.
_SHARED = np.abs(AROUND[:, None] - NEARBY).max(axis=2) == 1
_ADJACENT = np.abs(NEARBY).max(axis=1) == 1

Block = tuple[Tensor, Tensor, Tensor]


class Prediction(NamedTuple):
    """What a `Network` returns: tensors with gradients, of its dtype and on its device.

    Each board is flat, so a cell's index is its action, `row * cols + col`. Open cells hold
    infinity, so take a loss over the hidden ones alone.

    Attributes:
        log_odds: `(stages, boards, cells)`. The log-odds of a mine after each stage. The last
            stage's are the best, and their `sigmoid()` is the chance of a mine.
        trouble: `(boards, cells)`. Minus the logarithm of how safe the next click is expected to
            be, if a click here is survived. Infinity also marks a cell already taken for a mine.
        scores: `(boards, cells)`. The cell with the lowest score is the one to click.
    """

    log_odds: Tensor
    trouble: Tensor
    scores: Tensor


class Network(nn.Module):
    """A PyTorch module that predicts where the mines are, and then which cell is the best guess.

    `network(counts, mines)` returns a `Prediction`. A new network is untrained, and
    `load(name).network` is a trained one.

    It sees a graph in which each number is joined to the hidden cells that it touches. Numbers and
    cells update each other in turn, in five stages of two rounds. After each stage it predicts
    every cell's chance of a mine, and the next stage is told how far those chances are from adding
    up to the mine total. A last part scores each guess by its risk and by its *outlook*, which is
    how safe the click after it is likely to be. No weight depends on a direction or on the board's
    size.
    """

    def __init__(self) -> None:
        super().__init__()
        # Each update is a residual block of two layers. The blocks' weights are stacked, so that
        # an optimiser handles them all in one operation.
        blocks = 2 * ROUNDS * STAGES + GUESS_BLOCKS
        self.inner = nn.Parameter(torch.randn(blocks, 2 * CHANNELS, WIDTH) / (2 * CHANNELS) ** 0.5)
        self.bias = nn.Parameter(torch.zeros(blocks, WIDTH))
        self.outer = nn.Parameter(torch.randn(blocks, WIDTH, CHANNELS) * 0.2 / WIDTH**0.5)
        self.embed_number, self.embed_cell = nn.Linear(18, CHANNELS), nn.Linear(18, CHANNELS)
        self.embed_total, self.embed_risk = _two_layers(4), _two_layers(5)
        self.log_odds = nn.Linear(CHANNELS, 1)
        self.overlaps = Overlaps()
        self.trouble, self.reluctance = nn.Linear(CHANNELS, 1), nn.Linear(CHANNELS, 1, bias=False)
        for parameter in *self.trouble.parameters(), self.reluctance.weight:
            nn.init.zeros_(parameter)
        # How much a score counts the log-odds of a mine, and the danger of this move and the next.
        self.register_buffer("score_weights", torch.tensor([0.5, 25.0]))
        # The first stage's log-odds above which the later stages take a cell for a mine.
        self.register_buffer("settled_above", torch.tensor(5.0))

    def forward(self, counts: Input, mines: Input, stages: int = STAGES) -> Prediction:
        """The `Prediction` for some boards.

        Args:
            counts: Integers of shape `(boards, rows, cols)`, with -1 for a hidden cell, as a
                tensor on any device or as an array.
            mines: One total for all the boards, or one for each.
            stages: From 1 to 5. With fewer than 5 no guess is weighed, and the scores are the
                log-odds.
        """
        if not 1 <= stages <= STAGES:
            raise ValueError(f"stages must be from 1 to {STAGES}, not {stages}")
        shown, totals, (*_, rows, cols) = checked(counts, mines)
        graph = Graph(shown, totals, self.inner.device)
        blocks = zip(self.inner, self.bias, self.outer, strict=True)
        numbers = self.embed_number(_thresholds(graph.number_inputs, like=self.inner))
        groups = self.embed_cell(_thresholds(graph.group_inputs, like=self.inner))
        empty = self.inner.new_full((len(shown), rows * cols), torch.inf)
        boards = [empty]
        for stage in range(stages):
            links = graph.groups_of_numbers, graph.numbers_of_groups
            for _ in range(ROUNDS):
                # tanh caps each cell's message at 1, so that a sum of messages can count mines.
                numbers = _update(next(blocks), numbers, groups.tanh(), *links)
                groups = _update(next(blocks), groups, numbers / 2, *links[::-1])
            # The factor lets even a short training reach log-odds that are near certainty.
            log_odds = 3 * self.log_odds(groups)[:, 0]
            of_cells = log_odds.index_select(0, graph.group_of_cells)
            boards.append(graph.spread(of_cells, boards[-1]))
            if stage == stages - 1:
                break
            if stage == 0:
                # Most of a large board is soon finished, and the later stages leave that part out.
                graph, old_numbers, old_groups = graph.without(
                    (of_cells > self.settled_above).cpu().numpy()
                )
                numbers = numbers.index_select(0, old_numbers)
                groups, log_odds = groups.index_select(0, old_groups), log_odds[old_groups]
            total = self.embed_total(_total_features(graph, log_odds.detach().sigmoid()))
            groups = groups + total.index_select(0, graph.board_of_groups)
        if stages < STAGES:
            return Prediction(torch.stack(boards[1:]), empty, boards[-1])
        trouble, scores = self._weigh_guesses(graph, blocks, numbers, groups, log_odds)
        # A finished cell is the last choice, but is still a better one than an open cell.
        scores = graph.spread(scores, boards[1].detach() + 1e6)
        return Prediction(torch.stack(boards[1:]), graph.spread(trouble, empty), scores)

    def _weigh_guesses(
        self, graph: Graph, blocks: Iterator[Block], numbers: Tensor, groups: Tensor, odds: Tensor
    ) -> tuple[Tensor, Tensor]:
        """Each cell's trouble and score. What a guess may show depends on the cells around it."""
        # A lesson about guessing must not bend the predicted chances, so they are detached.
        groups = groups + self.embed_risk(_risk_features(graph, odds.detach().sigmoid()))
        log_odds = odds.detach().index_select(0, graph.group_of_cells)
        cells = groups.index_select(0, graph.group_of_cells)
        cells = cells + self.overlaps(graph, numbers, log_odds.sigmoid())
        for block in blocks:
            cells = _update(block, cells, cells.tanh(), graph.cells_of_cells, graph.cells_of_cells)
        trouble = 0.2 * self.trouble(cells)[:, 0]
        danger = functional.softplus(log_odds) + trouble.detach()
        scores = self.score_weights[0] * log_odds + self.score_weights[1] * danger
        return trouble, scores + self.reluctance(cells)[:, 0]

    def predict(
        self, counts: Integers, mines: Integers, stages: int = STAGES
    ) -> tuple[NDArray[np.float32], NDArray[np.float32]]:
        """The last stage's log-odds and the scores, without gradients, from and as NumPy arrays."""
        boards, rows, cols = counts.shape
        log_odds, scores = np.empty((2, boards, rows * cols), np.float32)
        size = max(1, _CELLS_AT_ONCE.get(self.inner.device.type, 2**20) // (rows * cols))
        with torch.inference_mode():
            for start in range(0, boards, size):
                part = slice(start, start + size)
                prediction = self(counts[part], mines[part], stages)
                log_odds[part] = prediction.log_odds[-1].float().cpu().numpy()
                scores[part] = prediction.scores.float().cpu().numpy()
        return log_odds, scores


class Overlaps(nn.Module):
    """Tells each cell how its neighbours overlap those of each number nearby.

    A new number settles cells when it covers all of another's doubtful ones. Sums over
    neighbours cannot tell that, because they lose which cells two nodes have in common.
    """

    def __init__(self) -> None:
        super().__init__()
        self.number, self.pair = nn.Linear(CHANNELS, CHANNELS), nn.Linear(8, CHANNELS)
        self.out = nn.Linear(CHANNELS, CHANNELS, bias=False)

    def forward(self, graph: Graph, numbers: Tensor, chances: Tensor) -> Tensor:
        doubts = 4 * chances * (1 - chances)
        # The column of zeros at the end is what the index -1, for "no cell there", finds.
        terms = functional.pad(torch.stack([doubts, 2 * doubts * chances]), (0, 1))
        around, near = terms[:, graph.cells_around_cells()], graph.numbers_near_cells()
        shared = around @ graph.tensor(_SHARED).to(around)
        cell, step = ((near >= 0) & (shared[0] > 0.02)).nonzero().T
        number, both = near[cell, step].long(), shared[:, cell, step]
        own = terms[:, cell] * graph.tensor(_ADJACENT)[step]
        number_alone = terms[:, graph.cells_around_numbers()].sum(2)[:, number] - both - own
        cell_alone = around.sum(2)[:, cell] - both
        # The logarithm stretches small sums, since "none" and "a little" differ most.
        pairs = (4 * torch.cat([both, own, number_alone, cell_alone]).T).log1p()
        heard = (self.pair(2 * pairs) + self.number(numbers / 4).index_select(0, number)).relu_()
        heard = heard * (2 * both[0, :, None]).tanh()
        return self.out(heard.new_zeros(len(chances), CHANNELS).index_add(0, cell, heard) / 2)


def _two_layers(inputs: int) -> nn.Module:
    return nn.Sequential(nn.Linear(inputs, CHANNELS), nn.ReLU(), nn.Linear(CHANNELS, CHANNELS))


def _update(block: Block, own: Tensor, others: Tensor, links: Links, reverse: Links) -> Tensor:
    inner, bias, outer = block
    heard = NeighbourSum.apply(others, links, reverse)
    return own.addmm(bias.addmm(torch.cat([own, heard], dim=1), inner).relu_(), outer)


def _thresholds(counts: Tensor, like: Tensor) -> Tensor:
    """Each count as nine inputs, "at least 0" to "at least 8", so that near counts look alike."""
    table = like.new_full((9, 9), 2.0).tril()
    return functional.embedding(counts.long(), table).flatten(1)


def _total_features(graph: Graph, chances: Tensor) -> Tensor:
    """For each board, how far the chances' sum is from the mine total, and how uncertain."""
    doubts = chances * (1 - chances)
    terms = torch.stack([chances, doubts, doubts * chances], dim=1) * graph.group_sizes[:, None]
    sums = terms.new_zeros(len(graph.mines), 3).index_add(0, graph.board_of_groups, terms)
    expected, doubt, skew = sums.T
    missing = graph.mines - expected
    return torch.stack([2 * missing, 2 * missing / (doubt + 0.25), doubt, 2 * skew], dim=1).asinh()


def _risk_features(graph: Graph, chances: Tensor) -> Tensor:
    """For each group, its chance of a mine, and how that compares with the least on its board."""
    boards = graph.board_of_groups
    least = chances.new_ones(len(graph.mines)).scatter_reduce(0, boards, chances, "amin")[boards]
    doubts, excess = chances * (1 - chances), (20 * (chances - least)).tanh()
    return 2 * torch.stack([2 * chances, 4 * doubts, 4 * least, (20 * least).tanh(), excess], dim=1)
