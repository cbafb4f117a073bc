"""How the network plays. It is shown the board and the mine total, and nothing else."""

import math
from functools import cache
from pathlib import Path

import minesweeper as ms
import numpy as np
import torch
from network import DEVICE, STAGES, Graph, Net

LEVEL_MINES = {(level["rows"], level["cols"]): level["mines"] for level in ms.LEVELS.values()}
# A cell whose log-odds of a mine are below this is clicked without running the network further.
SURE = -5


def first_click(rows: int, cols: int) -> int:
    """The cell where the solver starts. Every first click is safe, so the network cannot choose."""
    return (3 if rows * cols >= 400 else 2) * (cols + 1)


@torch.no_grad()
def assess(
    net: Net, counts: np.ndarray, mines: np.ndarray, sure: float
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Flat boards of log-odds, the best click on each, and which boards were hard.

    A board is easy, and skips the later stages, if the first finds log-odds below `sure`.
    """

    def run(which: np.ndarray | slice, stages: int) -> tuple[np.ndarray, np.ndarray]:
        graph = Graph(counts[which], mines[which])
        log_odds, scores = net(graph, stages)
        clicks = graph.spread(scores).argmin(1)
        return graph.spread(log_odds[-1]).cpu().numpy(), clicks.cpu().numpy()

    log_odds, clicks = run(slice(None), 1)
    hard = log_odds.min(axis=1) > sure
    if hard.any():
        log_odds[hard], clicks[hard] = run(hard, STAGES)
    return log_odds, clicks, hard


class Player:
    """A policy for the three levels.

    A safe cell stays safe, so the network runs again only when all its sure cells are open.
    """

    def __init__(self, weights: dict[str, torch.Tensor]) -> None:
        self.net = Net().to(DEVICE)
        self.net.load_state_dict(weights)
        self.last_seen: list[tuple[np.ndarray, np.ndarray]] = []

    def __call__(self, counts: np.ndarray) -> np.ndarray:
        shape = counts.shape[1:]
        if shape not in LEVEL_MINES:
            raise ValueError(
                "a board's shape must tell its mine total, so it must be one of "
                f"{list(LEVEL_MINES)}, not {shape}"
            )
        boards = counts.reshape(len(counts), -1).copy()
        log_odds = self.recall(boards)
        blank = (boards < 0).all(axis=1)
        clicks = np.where(blank, first_click(*shape), log_odds.argmin(axis=1))
        unsure = np.flatnonzero(~blank & (log_odds.min(axis=1) > SURE))
        # A processor is fastest on as many boards as fit its cache.
        size = (2**12 if DEVICE == "cpu" else 2**20) // math.prod(shape)
        for start in range(0, len(unsure), size):
            part = unsure[start : start + size]
            mines = np.full(len(part), LEVEL_MINES[shape])
            log_odds[part], clicks[part], _ = assess(self.net, counts[part], mines, SURE)
        self.last_seen = list(zip(boards, log_odds, strict=True))
        return clicks

    def recall(self, boards: np.ndarray) -> np.ndarray:
        """The log-odds that the last call found for each of these games, or else infinity."""
        log_odds = np.full(boards.shape, np.inf, np.float32)
        # Games keep their order from call to call, though finished ones drop out. So each board is
        # matched with the next earlier board whose open cells it shows too.
        earlier = iter(self.last_seen)
        for board, recalled in zip(boards, log_odds, strict=True):
            for old, old_log_odds in earlier:
                if old.shape == board.shape and ((old < 0) | (old == board)).all():
                    recalled[:] = old_log_odds
                    break
        return np.where(boards < 0, log_odds, np.inf)


@cache
def load(path: Path | str) -> Player:
    return Player(torch.load(path, map_location="cpu", weights_only=True))
