"""The ids by which Gymnasium knows the environments."""

import gymnasium as gym

from .._values import LEVELS

_BOARDS = {"Minesweeper-v0": LEVELS["beginner"]} | {
    f"Minesweeper-{name.title()}-v0": level for name, level in LEVELS.items()
}


def register() -> None:
    for env_id, level in _BOARDS.items():
        # Reloading the package in a notebook would otherwise warn of each id.
        if env_id not in gym.registry:
            gym.register(
                env_id,
                entry_point="minesweeper:MinesweeperEnv",
                vector_entry_point="minesweeper:MinesweeperVectorEnv",
                kwargs=dict(level),
            )
    if "Minesweeper-Text-v0" not in gym.registry:
        gym.register(
            "Minesweeper-Text-v0",
            entry_point="minesweeper.llm:TextEnv",
            kwargs=dict(LEVELS["beginner"]),
        )
