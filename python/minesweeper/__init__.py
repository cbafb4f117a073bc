"""A fast, exact Minesweeper engine.

`Minefield` is one game, with live numpy views of its layers. `MinefieldBatch` steps thousands at
once. `Position` gives exact probabilities, hints and best moves, and `evaluate` judges a policy.

Importing this package registers the Gymnasium environments `Minesweeper-v0`,
`Minesweeper-Beginner-v0`, `Minesweeper-Intermediate-v0` and `Minesweeper-Expert-v0`, and for
language models (see `llm`) `Minesweeper-Text-v0`.
"""

from . import _conversions as _conversions
from . import _core
from . import llm as llm
from ._core import Minefield, MinefieldBatch, Position, encode, load, loads, probabilities, puzzles
from ._rl import registration as _registration
from ._rl.comparison import Comparison, compare
from ._rl.env import MinesweeperEnv
from ._rl.evaluate import evaluate
from ._rl.evaluation import Evaluation
from ._rl.vector_env import MinesweeperVectorEnv
from ._values import (
    LEVELS,
    Deduction,
    FormatError,
    GameOverError,
    Hint,
    InconsistentPositionError,
    Metrics,
    Move,
    Rewards,
    SolverLimitError,
    Status,
    Verdict,
)

__all__ = [
    "LEVELS",
    "Comparison",
    "Deduction",
    "Evaluation",
    "FormatError",
    "GameOverError",
    "Hint",
    "InconsistentPositionError",
    "Metrics",
    "Minefield",
    "MinefieldBatch",
    "MinesweeperEnv",
    "MinesweeperVectorEnv",
    "Move",
    "Position",
    "Rewards",
    "SolverLimitError",
    "Status",
    "Verdict",
    "compare",
    "encode",
    "evaluate",
    "load",
    "loads",
    "probabilities",
    "puzzles",
]
__version__: str = _core.VERSION

# Pickles, tracebacks and help() then give the public names, which will not move.
for _name in __all__:
    if callable(globals()[_name]):
        globals()[_name].__module__ = __name__

_registration.register()
