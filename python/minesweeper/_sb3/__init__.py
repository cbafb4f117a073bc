"""The classes of `minesweeper.sb3`."""

from importlib.util import find_spec
from typing import TypeVar

Class = TypeVar("Class", bound=type)


def require(module: str) -> None:
    if find_spec(module) is None:
        raise ModuleNotFoundError(
            f"minesweeper.sb3 needs {module}; run: pip install 'minesweeper-rs[sb3]'", name=module
        )


def public(cls: Class) -> Class:
    """Saved models name their policy's class, so give it the name that will not move."""
    cls.__module__ = "minesweeper.sb3"
    return cls


require("stable_baselines3")
