"""The public names that need no Gymnasium. Front ends take them from here, and nothing else."""

from .._core import (
    VERSION,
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
from .reviewing import Review, ReviewedMove
from .trials.collect import Episodes, collect
from .trials.comparison import Comparison, compare
from .trials.evaluate import evaluate, evaluation_seeds
from .trials.evaluation import Evaluation
from .values import (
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
__version__: str = VERSION
