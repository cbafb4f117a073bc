"""A fast, exact Minesweeper engine.

`Minefield` is one game, with live numpy views of its layers. `MinefieldBatch` steps thousands at
once. `Position` gives exact probabilities, hints and best moves, and `evaluate` judges a policy.

Importing this package registers the Gymnasium environments `Minesweeper-v0`,
`Minesweeper-Beginner-v0`, `Minesweeper-Intermediate-v0` and `Minesweeper-Expert-v0`, and for
language models (see `llm`) `Minesweeper-Text-v0`.
"""

from . import display as display
from . import llm as llm
from ._engine import (
    LEVELS,
    BatchStep,
    Cell,
    Comparison,
    Deduction,
    Environment,
    Episodes,
    Estimate,
    Evaluation,
    FormatError,
    GameOverError,
    Hint,
    InconsistentPositionError,
    Metrics,
    Minefield,
    MinefieldBatch,
    Move,
    Options,
    Position,
    ReplacedGames,
    Review,
    ReviewedMove,
    Rewards,
    Rules,
    Sentence,
    SolverLimitError,
    Status,
    Step,
    Verdict,
    collect,
    compare,
    encode,
    estimate,
    evaluate,
    evaluation_seeds,
    load,
    loads,
    percent,
    probabilities,
    puzzles,
    review,
)
from ._engine import __version__ as __version__
from ._support.extras import without_gymnasium as _without_gymnasium

try:
    from ._rl.env import MinesweeperEnv
    from ._rl.registration import register as _register
    from ._rl.vector_env import MinesweeperVectorEnv
except ImportError as _failure:
    for _name in "MinesweeperEnv", "MinesweeperVectorEnv":
        globals()[_name] = _without_gymnasium(_name, _failure)
else:
    _register()

__all__ = [
    "LEVELS",
    "BatchStep",
    "Cell",
    "Comparison",
    "Deduction",
    "Environment",
    "Episodes",
    "Estimate",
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
    "Options",
    "Position",
    "ReplacedGames",
    "Review",
    "ReviewedMove",
    "Rewards",
    "Rules",
    "Sentence",
    "SolverLimitError",
    "Status",
    "Step",
    "Verdict",
    "collect",
    "compare",
    "encode",
    "estimate",
    "evaluate",
    "evaluation_seeds",
    "load",
    "loads",
    "percent",
    "probabilities",
    "puzzles",
    "review",
]


# Pickles, tracebacks and help() then give the public names, which will not move.
for _name in __all__:
    if _name not in ("LEVELS", "Cell"):
        globals()[_name].__module__ = __name__
