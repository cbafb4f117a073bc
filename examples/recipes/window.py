"""Shows the bot's game in a window.

pip install . pygame-ce
"""

import gymnasium as gym

env = gym.wrappers.HumanRendering(gym.make("minesweeper:Minesweeper-v0", render_mode="rgb_array"))
board, _ = env.reset(seed=0)
terminated = False
while not terminated:
    row, col = env.unwrapped.field.position.best_move()
    board, _, terminated, _, _ = env.step(row * 9 + col)
env.close()
