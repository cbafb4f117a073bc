"""EnvPool's `Minesweeper-v0`, which is in C++, beside our vector environment on the same board.

Both click uniformly random hidden cells on one thread, and reset in the step after a game ends.
EnvPool also returns a mask and 32-bit counts, and does not protect the first click.
"""

import time
from typing import Any

import envpool
import numpy as np
from timing import Rows, Sampler, keep_to_cores, medians, millions, print_table
from workloads import Recording, choose

BOARD = {"rows": 10, "cols": 10, "mines": 10}
WARM_UP = 10


def envpool_rate(size: int, steps: int) -> Sampler:
    """EnvPool cannot be seeded again, so each sample replays the clicks in a new pool."""

    def make() -> Any:
        return envpool.make_gymnasium("Minesweeper-v0", num_envs=size, num_threads=1, seed=0)

    envs, rng, script = make(), np.random.default_rng(0), []
    observation, _ = envs.reset()
    for _ in range(WARM_UP + steps):
        cells = choose(observation["board"].reshape(size, -1) < 0, rng)
        script.append(np.stack(np.divmod(cells, BOARD["cols"]), axis=1).astype(np.int32))
        observation, *_ = envs.step(script[-1])

    def sample() -> float:
        envs = make()
        envs.reset()
        for actions in script[:WARM_UP]:
            envs.step(actions)
        start = time.process_time()
        for actions in script[WARM_UP:]:
            result = envs.step(actions)
        seconds = time.process_time() - start
        assert (result[0]["board"] == observation["board"]).all(), "the replay strayed"
        return size * steps / seconds

    return sample


def against_envpool() -> Rows:
    keep_to_cores(1)
    for size in 64, 1024:
        recording = Recording(size, 250, autoreset="next_step", **BOARD)
        ours, theirs = medians(recording.vector_env_rate(), envpool_rate(size, 10_240 // size))
        name = f"vector env against EnvPool, {size:,} boards of 10x10/10"
        yield name, millions(ours, theirs), f"{ours / theirs:.0f}x"


if __name__ == "__main__":
    print_table(against_envpool())
