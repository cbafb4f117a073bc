"""The ids by which Gymnasium knows the environments."""

import gymnasium as gym

from .._engine import LEVELS

_LEVELS = {"Minesweeper-v0": "beginner"} | {
    f"Minesweeper-{name.title()}-v0": name for name in LEVELS
}


def register() -> None:
    # An id that is there already is left alone, or reloading the package would warn of each.
    for env_id, level in _LEVELS.items():
        if env_id not in gym.registry:
            gym.register(
                env_id,
                entry_point="minesweeper:MinesweeperEnv",
                vector_entry_point="minesweeper:MinesweeperVectorEnv",
                kwargs={"level": level},
            )
    if "Minesweeper-Text-v0" not in gym.registry:
        gym.register("Minesweeper-Text-v0", entry_point="minesweeper.llm:TextEnv")
