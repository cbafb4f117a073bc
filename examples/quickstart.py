"""One game through its numpy views, then a thousand at once through Gymnasium."""

import time

import gymnasium as gym
import minesweeper as ms
import numpy as np


def play_one_game() -> None:
    """Flags the mines that a single number proves, and chords, until neither opens any more."""
    field = ms.Minefield.beginner(seed=4)
    counts, revealed = field.counts, field.revealed  # These views change as the game is played.
    field.reveal(4, 4)
    print(f"After the first click:\n{field}\n")
    moves = 0
    while not field.done and moves != len(field.moves):
        moves = len(field.moves)
        for row, col in np.argwhere(counts > 0):
            top, left = max(row - 1, 0), max(col - 1, 0)
            hidden = np.argwhere(~revealed[top : row + 2, left : col + 2])
            if len(hidden) == counts[row, col] and not field.done:
                for down, right in hidden:
                    field.flag(top + down, left + right)
            field.chord(row, col)
    print(f"{field.status.name} after {len(field.moves)} moves:\n{field}\n")


def step_a_batch(boards: int = 1024, steps: int = 1000) -> None:
    envs = gym.make_vec("Minesweeper-Expert-v0", num_envs=boards)
    envs.reset(seed=0)
    random_clicks = np.random.default_rng(0).integers(16 * 30, size=(steps, boards))
    games = 0
    start = time.perf_counter()
    for actions in random_clicks:
        _observations, _rewards, terminated, truncated, _info = envs.step(actions)
        games += np.count_nonzero(terminated | truncated)
    rate = boards * steps / (time.perf_counter() - start)
    print(
        f"{boards:,} expert boards through Gymnasium: {games:,} games, {rate:,.0f} steps a second"
    )


if __name__ == "__main__":
    play_one_game()
    step_a_batch()
