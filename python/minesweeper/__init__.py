"""A fast, exact Minesweeper engine. The manual imports it as `ms`.

Cells are `(row, col)`, counted from 0 at the top left.

>>> import minesweeper as ms
>>> field = ms.Minefield.beginner(seed=4)
>>> field.reveal(4, 4)
43
>>> field.position.hint().text
'The 1 at (0, 1) touches only 1 hidden cell, so (0, 2) is a mine.'

Where to start:

- `ms.Minefield` is one game, and `ms.MinefieldBatch` steps thousands at once. Whatever makes games
  takes the keywords of `ms.Rules`, and a batch or an environment also those of `ms.Options`.
- `ms.Position` is what a player sees. It gives exact probabilities, hints, proofs and best moves.
  `ms.puzzles` makes positions of a chosen difficulty, and `ms.review` judges a played game.
- `ms.MinesweeperEnv` and `ms.MinesweeperVectorEnv` are the Gymnasium environments. Importing this
  package registers them as `Minesweeper-v0`, `Minesweeper-Beginner-v0`,
  `Minesweeper-Intermediate-v0` and `Minesweeper-Expert-v0`.
- `ms.evaluate`, `ms.estimate` and `ms.compare` judge policies, and `ms.collect` records games.
- `ms.load` opens a saved game, a layout or a replay.
- `ms.display` has pictures, worksheets and a notebook widget. `ms.llm` has prompts and grading for
  language models, and their environment, `Minesweeper-Text-v0`.
- `minesweeper.sb3`, `minesweeper.jax` and `minesweeper.baselines` each need the extra of the same
  name, and an import of their own.

Any name that begins with an underscore is private.

An exception that mentions arguments has an attribute `parts`, so that a front end can spell them in
its own way, as the command writes `--first-click safe`. Each part is `(text, name, value)`. The
texts join to make the message, and `name` is None unless the part is an argument.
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
