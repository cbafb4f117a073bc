"""Records the bot's game as videos/rl-video-episode-0.mp4.

pip install . moviepy
"""

import gymnasium as gym

env = gym.make("minesweeper:Minesweeper-v0", render_mode="rgb_array")
env = gym.wrappers.RecordVideo(env, "videos")
board, _ = env.reset(seed=0)
terminated = False
while not terminated:
    row, col = env.unwrapped.field.position.best_move()
    board, _, terminated, _, _ = env.step(row * 9 + col)
env.close()
