"""The classes of `minesweeper.sb3`."""

from typing import TypeVar

from .._support.extras import require

Class = TypeVar("Class", bound=type)


def public(cls: Class) -> Class:
    """Saved models name their policy's class, so give it the name that will not move."""
    cls.__module__ = "minesweeper.sb3"
    return cls


require("minesweeper.sb3", "stable_baselines3")
