"""`minesweeper.jax` against Jumanji under `lax.scan`, and beside the batch behind a callback.

Every side plays random hidden cells, which are recorded first and replayed under the clock.
"""

import time
from collections.abc import Callable
from typing import Any

import jax
import minesweeper as ms
import numpy as np
import timing
from jax.experimental import io_callback
from minesweeper.jax import Minesweeper
from timing import Rows, keep_to_cores, medians, millions
from workloads import BOARDS, EXPERT, LEVELS, Recording, Sampler, choose

WARM_UP, STEPS = 10, 100


def rate(run: Callable[[], Any]) -> Sampler:
    def sample() -> float:
        began = time.process_time()
        jax.block_until_ready(run())
        return BOARDS * STEPS / (time.process_time() - began)

    return sample


def native(rows: int, cols: int, mines: int) -> tuple[Sampler, float]:
    """Steps per CPU-second, and the CPU-seconds that the scan took to trace and compile."""
    env = Minesweeper(rows, cols, mines)

    # The boards are carried, as an agent would need them, so that XLA cannot skip drawing them.
    def step(carry: Any, actions: jax.Array) -> tuple[Any, Any]:
        _, states, key = carry
        keys = jax.random.split(key, BOARDS + 1)
        boards, states, *results, _ = jax.vmap(env.step)(keys[1:], states, actions)
        return (boards, states, keys[0]), results

    keys = jax.random.split(jax.random.key(0), BOARDS + 1)
    end = (*jax.vmap(env.reset)(keys[1:]), keys[0])
    script = np.zeros((WARM_UP + STEPS, BOARDS), np.int32)
    began = time.process_time()
    scan = jax.jit(lambda carry, script: jax.lax.scan(step, carry, script))
    scan = scan.lower(end, script[WARM_UP:]).compile()
    compiling = time.process_time() - began

    rng, one_step = np.random.default_rng(0), jax.jit(step)
    for turn, actions in enumerate(script):
        if turn == WARM_UP:
            start = end
        actions[:] = choose(np.reshape(end[0], (BOARDS, -1)) < 0, rng)
        end, _ = one_step(end, actions)
    (boards, _, _), _ = scan(start, script[WARM_UP:])
    assert (boards == end[0]).all(), "the replay strayed from the recording"
    return rate(lambda: scan(start, script[WARM_UP:])), compiling


def callback(rows: int, cols: int, mines: int) -> Sampler:
    """Steps per CPU-second of the engine's batch, stepped from a scan."""
    board = {"rows": rows, "cols": cols, "mines": mines}
    recording = Recording(BOARDS, STEPS, **board)
    script = np.array(recording.warm_up + recording.timed, np.int32)
    batch = ms.MinefieldBatch(BOARDS, threads=1, **board)
    blank = batch.observe()

    def step(actions: jax.Array) -> np.ndarray:
        batch.step(np.asarray(actions))
        return batch.observe()

    def turn(_: jax.Array, actions: jax.Array) -> tuple[jax.Array, None]:
        return io_callback(step, blank, actions, ordered=True), None

    scan = jax.jit(lambda: jax.lax.scan(turn, blank, script))

    def replay() -> jax.Array:
        batch.reset(seed=0)
        return scan()[0]

    assert (replay() == recording.end).all(), "the replay strayed from the recording"
    return rate(replay)


def resampling(copies: int) -> tuple[Sampler, Sampler]:
    """Layouts per CPU-second in JAX and in the batch, for expert games that wait for a guess."""
    games = ms.MinefieldBatch(2 * BOARDS, **EXPERT, seed=0, autoreset="disabled", threads=1)
    games.step(np.full(len(games), 3 * games.cols + 3))
    games.open_safe()
    batch = games[np.flatnonzero(~games.done)[: BOARDS // copies].repeat(copies)]
    env, keys = Minesweeper(**EXPERT), jax.random.split(jax.random.key(0), BOARDS)
    resample, states = jax.jit(jax.vmap(env.resample)), env.from_batch(batch)
    ours = timing.rate(lambda: jax.block_until_ready(resample(keys, states)), BOARDS)
    return ours, timing.rate(batch.resample, BOARDS)


def jax_env() -> Rows:
    # XLA counts the cores when it first runs, which importing Jumanji may make it do.
    keep_to_cores(1)
    import peer

    for level, board in LEVELS.items():
        sampler, compiling = native(**board)
        _, jumanji = peer.rates(**board)
        ours, theirs = medians(sampler, jumanji)
        name = f"`minesweeper.jax` against Jumanji in a scan, {level}"
        yield name, millions(ours, theirs), f"{ours / theirs:.1f}x"
        yield f"compiling that scan, {level}", "CPU time", f"{compiling:.1f} s"
        if board is EXPERT:
            ours, hosted = medians(sampler, callback(**board))
            name = f"`minesweeper.jax` against `batch.step` in a callback, {level}"
            yield name, millions(ours, hosted), f"{ours / hosted:.2f}x"
    for copies, boards in (1, "1,024 expert games"), (BOARDS, "1,024 copies of one"):
        ours, theirs = medians(*resampling(copies))
        name = f"`env.resample` under `vmap` against `batch.resample`, {boards}"
        yield name, millions(ours, theirs), f"{theirs / ours:.2f}x the time"
