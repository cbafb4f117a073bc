"""A fast, exact Minesweeper engine.

`Minefield` is one game, with live numpy views of its layers. `MinefieldBatch` steps thousands at
once. `Position` gives exact probabilities, hints and best moves, and `evaluate` judges a policy.

Importing this package registers the Gymnasium environments `Minesweeper-v0`,
`Minesweeper-Beginner-v0`, `Minesweeper-Intermediate-v0` and `Minesweeper-Expert-v0`, and for
language models (see `llm`) `Minesweeper-Text-v0`.
"""

from . import _conversions as _conversions
from . import _core
from ._core import (
    Minefield,
    MinefieldBatch,
    Position,
    Rules,
    encode,
    load,
    loads,
    percent,
    probabilities,
    puzzles,
    review,
)
from ._review import Review, ReviewedMove
from ._values import (
    LEVELS,
    Cell,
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
    Step,
    Verdict,
)

# isort: split
# The environments, and the `display` that they draw with, import the names above from this module.
from ._rl import availability as _availability
from ._rl.collect import Episodes, collect
from ._rl.comparison import Comparison, compare
from ._rl.evaluate import evaluate, evaluation_seeds
from ._rl.evaluation import Evaluation

if _availability.HAS_GYMNASIUM:
    from ._rl import registration as _registration
    from ._rl.env import MinesweeperEnv
    from ._rl.vector_env import MinesweeperVectorEnv

    _registration.register()
else:
    globals().update(_availability.stand_ins("MinesweeperEnv", "MinesweeperVectorEnv"))

# isort: split
from . import display as display
from . import llm as llm

__all__ = [
    "LEVELS",
    "Cell",
    "Comparison",
    "Deduction",
    "Episodes",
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
    "Review",
    "ReviewedMove",
    "Rewards",
    "Rules",
    "SolverLimitError",
    "Status",
    "Step",
    "Verdict",
    "collect",
    "compare",
    "encode",
    "evaluate",
    "evaluation_seeds",
    "load",
    "loads",
    "percent",
    "probabilities",
    "puzzles",
    "review",
]
__version__: str = _core.VERSION

# Pickles, tracebacks and help() then give the public names, which will not move.
for _name in __all__:
    if _name not in ("LEVELS", "Cell"):
        globals()[_name].__module__ = __name__
