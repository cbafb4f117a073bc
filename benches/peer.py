"""Jumanji's Minesweeper on the same work: jitted, vmapped and reset automatically.

It does less than we do: it has no flood fill and does not protect the first click.
"""

import time
from collections.abc import Callable
from typing import Any

import jax
import jax.numpy as jnp
import numpy as np
from jumanji.environments.logic.minesweeper import Minesweeper
from jumanji.environments.logic.minesweeper.generator import UniformSamplingGenerator
from jumanji.wrappers import VmapAutoResetWrapper
from timing import Sampler
from workloads import BOARDS, choose

WARM_UP, STEPS = 10, 20


def rates(rows: int, cols: int, mines: int) -> tuple[Sampler, Sampler]:
    """Steps per CPU-second in a Python loop, and under `lax.scan`."""
    env = VmapAutoResetWrapper(Minesweeper(UniformSamplingGenerator(rows, cols, mines)))
    step = jax.jit(env.step)
    rng = np.random.default_rng(0)

    def play(state: Any, steps: int) -> tuple[Any, list[jax.Array]]:
        actions = []
        for _ in range(steps):
            cells = choose(np.asarray(state.board).reshape(BOARDS, -1) < 0, rng)
            actions.append(jnp.asarray(np.stack(np.divmod(cells, cols), axis=1), jnp.int32))
            state, _ = step(state, actions[-1])
        return state, actions

    first, _ = jax.jit(env.reset)(jax.random.split(jax.random.PRNGKey(0), BOARDS))
    start, _ = play(first, WARM_UP)
    end, actions = play(start, STEPS)
    stacked = jnp.stack(actions)

    def loop() -> Any:
        state = start
        for action in actions:
            state, timestep = step(state, action)
        return state, timestep

    def scan_step(state: Any, action: jax.Array) -> tuple[Any, Any]:
        state, timestep = env.step(state, action)
        return state, (timestep.reward, timestep.step_type)

    scan = jax.jit(lambda state, actions: jax.lax.scan(scan_step, state, actions))

    def sampler(run: Callable[[], Any]) -> Sampler:
        # This first run also compiles the function, so that no sample does.
        assert (run()[0].board == end.board).all(), "the replay strayed from the recording"

        def sample() -> float:
            began = time.process_time()
            jax.block_until_ready(run())
            return BOARDS * STEPS / (time.process_time() - began)

        return sample

    return sampler(loop), sampler(lambda: scan(start, stacked))
