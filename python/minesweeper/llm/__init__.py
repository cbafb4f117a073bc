"""Minesweeper for language models, graded by what a position proves and never by luck.

`ms.llm.dataset` makes puzzles with worked solutions, which `ms.llm.grade` and `ms.llm.reward`
score. `ms.llm.TextEnv` plays whole games, and `ms.llm.Game` and `ms.llm.games` train on them with
TRL. `ms.llm.describe` puts a board into words, and `ms.llm.parse` reads a move out of a reply.
None of these needs an extra install. A cell is `(row, col)`, counted from 0.
"""

from .._support.extras import without_gymnasium as _without_gymnasium
from ._boards import describe
from ._dataset import dataset, games
from ._grading import Grade, grade, reward
from ._prompts import tools
from ._replies import parse

try:
    from ._env import TextEnv
    from ._game import Game
except ImportError as _failure:
    for _name in "TextEnv", "Game":
        globals()[_name] = _without_gymnasium(_name, _failure)

__all__ = [
    "Game",
    "Grade",
    "TextEnv",
    "dataset",
    "describe",
    "games",
    "grade",
    "parse",
    "reward",
    "tools",
]

# Pickles, tracebacks and help() give the public names, which stay when the modules change.
for _name in __all__:
    globals()[_name].__module__ = __name__
