"""Writes recorded games as a Minari dataset.

pip install . 'minari[hdf5]' pillow

Minari imports Pillow without asking for it. It wants the board after the last step too, and tells a
game that ended from one that was cut off.
"""

import minari
import minesweeper as ms
import numpy as np
from minari.data_collector import EpisodeBuffer

episodes = ms.collect("fast", games=100, epsilon=0.02, max_steps=30)
buffers = []
games = np.split(np.arange(len(episodes.actions)), episodes.starts[1:])
endings = zip(episodes.last_counts, episodes.truncated, strict=True)
for steps, (last_board, truncated) in zip(games, endings, strict=True):
    buffer = EpisodeBuffer(
        observations=np.stack([*episodes.counts[steps], last_board]),
        actions=episodes.actions[steps],
        rewards=episodes.rewards[steps],
        terminations=(steps == steps[-1]) & ~truncated,
        truncations=(steps == steps[-1]) & truncated,
    )
    buffers.append(buffer)
dataset = minari.create_dataset_from_buffers(
    "minesweeper/beginner-v0", buffers, env="Minesweeper-v0", algorithm_name="fast, epsilon 0.02"
)
print(f"wrote {dataset.total_episodes} games as {dataset.id}")
