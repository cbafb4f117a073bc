"""A small network that plays any board, and its trained weights.

Needs `pip install 'minesweeper-rs[baselines]'`.
"""

from importlib.util import find_spec as _find_spec

if _find_spec("torch") is None:
    raise ModuleNotFoundError(
        "minesweeper.baselines needs torch; run: pip install 'minesweeper-rs[baselines]'",
        name="torch",
    )

from ._loading import load
from ._network import Network
from ._player import Player

__all__ = ["Network", "Player", "load"]
