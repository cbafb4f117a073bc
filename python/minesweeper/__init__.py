"""A fast, exact Minesweeper engine.

`Minefield` is one game, with live numpy views of its layers. `MinefieldBatch` steps thousands at
once. Importing this package registers the Gymnasium environments `Minesweeper-v0`,
`Minesweeper-Beginner-v0`, `Minesweeper-Intermediate-v0` and `Minesweeper-Expert-v0`.
"""

from . import _core
from ._core import Minefield, MinefieldBatch, encode, load, loads
from ._rl import registration as _registration
from ._rl.env import MinesweeperEnv
from ._rl.vector_env import MinesweeperVectorEnv
from ._values import FormatError, GameOverError, Metrics, Move, Rewards, Status

__all__ = [
    "FormatError",
    "GameOverError",
    "Metrics",
    "Minefield",
    "MinefieldBatch",
    "MinesweeperEnv",
    "MinesweeperVectorEnv",
    "Move",
    "Rewards",
    "Status",
    "encode",
    "load",
    "loads",
]
__version__: str = _core.VERSION

# Pickles, tracebacks and help() then give the public names, which will not move.
for _name in __all__:
    globals()[_name].__module__ = __name__

_registration.register()
