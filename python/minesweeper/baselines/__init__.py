"""A small network that plays any board, and its trained weights.

Needs `pip install 'minesweeper-rs[baselines]'`.
"""

# ruff: noqa: E402
from .._support.extras import require as _require

_require("minesweeper.baselines", "torch")

from ._loading import load
from ._network import Network, Prediction
from ._player import Player

__all__ = ["Network", "Player", "Prediction", "load"]
