"""A small network that plays any board and mine total with no solver, and its trained weights.

The weights "supervised" were taught by the solver, and "reward" learned only from what its own
clicks did. The scripts that trained them are in the repository's `examples/baselines`.

It needs the extra `baselines`: in a clone, run `pip install '.[baselines]'`.

>>> import minesweeper as ms
>>> ms.evaluate(load("supervised"), level="beginner", games=20).win_rate > 0.8
True
"""

# ruff: noqa: E402
from .._support.extras import require as _require

_require("minesweeper.baselines", "torch")

from ._loading import load
from ._network import Network, Prediction
from ._player import Player

__all__ = ["Network", "Player", "Prediction", "load"]
