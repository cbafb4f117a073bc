"""The public names that need no Gymnasium. Front ends take them from here, and nothing else."""

from .._core import VERSION
from .batch import MinefieldBatch
from .boards import encode, probabilities
from .environment import Environment
from .field import Minefield
from .files import load, loads
from .options import Options
from .position import Position, percent
from .puzzling import puzzles
from .reasons import Deduction, Hint, Sentence
from .reviewing import Review, ReviewedMove, review
from .rules import Rules
from .trials.collect import Episodes, collect
from .trials.comparison import Comparison, compare
from .trials.estimate import Estimate, estimate
from .trials.evaluate import evaluate, evaluation_seeds
from .trials.evaluation import Evaluation
from .values import (
    LEVELS,
    BatchStep,
    Cell,
    FormatError,
    GameOverError,
    InconsistentPositionError,
    Metrics,
    Move,
    ReplacedGames,
    Rewards,
    SolverLimitError,
    Status,
    Step,
    Verdict,
)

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
__version__: str = VERSION
