"""The ids by which Gymnasium knows the environments."""

import gymnasium as gym

_BOARDS = {
    "Minesweeper-v0": (9, 9, 10),
    "Minesweeper-Beginner-v0": (9, 9, 10),
    "Minesweeper-Intermediate-v0": (16, 16, 40),
    "Minesweeper-Expert-v0": (16, 30, 99),
}


def register() -> None:
    for env_id, (rows, cols, mines) in _BOARDS.items():
        # Reloading the package in a notebook would otherwise warn of each id.
        if env_id not in gym.registry:
            gym.register(
                env_id,
                entry_point="minesweeper:MinesweeperEnv",
                vector_entry_point="minesweeper:MinesweeperVectorEnv",
                kwargs={"rows": rows, "cols": cols, "mines": mines},
            )
