"""The play that the benchmarks time. Clicks are recorded first, then replayed under the clock.

The first fifth of a replay is a warm-up, so the rates are with warm caches.
"""

import time
import timeit
from collections.abc import Callable
from typing import Any

import gymnasium as gym
import minesweeper as ms
import numpy as np
from numpy.typing import NDArray
from timing import Sampler, rate

BOARDS = 1024
# The levels are spelled out, so that compare.py can run a build from before `ms.LEVELS`.
NAMED_LEVELS = {
    "beginner": {"rows": 9, "cols": 9, "mines": 10},
    "intermediate": {"rows": 16, "cols": 16, "mines": 40},
    "expert": {"rows": 16, "cols": 30, "mines": 99},
}
LEVELS = {"{rows}x{cols}/{mines}".format(**level): level for level in NAMED_LEVELS.values()}
EXPERT = NAMED_LEVELS["expert"]

Actions = list[NDArray[np.int64]]


def choose(allowed: NDArray[np.bool_], rng: np.random.Generator) -> NDArray[np.int64]:
    """One allowed cell of each board, uniformly."""
    return np.where(allowed, rng.random(allowed.shape, np.float32), -1).argmax(axis=1)


def any_hidden(batch: ms.MinefieldBatch, rng: np.random.Generator) -> NDArray[np.int64]:
    return choose(batch.action_masks(), rng)


def any_safe(batch: ms.MinefieldBatch, rng: np.random.Generator) -> NDArray[np.int64]:
    return choose(batch.action_masks() & ~batch.peek_mines().reshape(len(batch), -1), rng)


def least_risk(batch: ms.MinefieldBatch, rng: np.random.Generator) -> NDArray[np.int64]:
    # Rounded, so that the same cells tie in every release.
    risks = np.where(batch.counts < 0, batch.probabilities(), 2).reshape(len(batch), -1).round(6)
    return choose(risks == risks.min(axis=1, keepdims=True), rng)


def in_progress(size: int, steps: int = 20) -> ms.MinefieldBatch:
    """Expert games after some clicks on safe cells."""
    batch = ms.MinefieldBatch(size, seed=1, threads=1, autoreset="disabled", **EXPERT)
    rng = np.random.default_rng(1)
    batch.step(rng.integers(0, batch.rows * batch.cols, size))
    safe = ~batch.peek_mines().reshape(size, -1)
    for _ in range(steps):
        actions = rng.integers(0, safe.shape[1], size)
        batch.step(np.where(safe[np.arange(size), actions], actions, safe.argmax(axis=1)))
    return batch


class Recording:
    """Play on a seeded batch, to be played again without the cost of choosing."""

    def __init__(
        self, size: int, steps: int, *, policy: Callable[..., Any] = any_hidden, **options: Any
    ) -> None:
        self.size, self.options = size, options
        batch = ms.MinefieldBatch(size, seed=0, **options)
        rng = np.random.default_rng(0)
        actions: Actions = []
        for _ in range(steps):
            actions.append(policy(batch, rng))
            batch.step(actions[-1])
        self.end = batch.observe()
        # The warm-up is not timed. After it, the games are no longer all at the same stage.
        self.warm_up, self.timed = actions[: steps // 5], actions[steps // 5 :]

    def batch_rate(
        self, threads: int = 1, clock: Callable[[], float] = time.process_time
    ) -> Sampler:
        batch = ms.MinefieldBatch(self.size, threads=threads, **self.options)
        return lambda: self._replay(batch, batch.step, clock)

    def probabilities_rate(self) -> Sampler:
        """Boards a second through `probabilities()` and `step`, which takes a hundredth as long."""
        batch = ms.MinefieldBatch(self.size, threads=1, **self.options | {"rewards": None})
        return lambda: self._replay(
            batch, lambda actions: (batch.probabilities(), batch.step(actions)), time.process_time
        )

    def vector_env_rate(self, *, is_viewed: bool = False) -> Sampler:
        """While a view of its counts is held, a batch draws each observation afresh."""
        board = {key: self.options[key] for key in ("rows", "cols", "mines")}
        envs = gym.make_vec(
            "Minesweeper-v0",
            self.size,
            threads=1,
            autoreset_mode=self.options["autoreset"],
            **board,
        )
        view = envs.unwrapped.batch.counts if is_viewed else None
        return lambda _held=view: self._replay(envs.unwrapped.batch, envs.step, time.process_time)

    def _replay(
        self, batch: ms.MinefieldBatch, step: Callable[[Any], Any], clock: Callable[[], float]
    ) -> float:
        batch.reset(seed=0)
        for actions in self.warm_up:
            step(actions)
        start = clock()
        for actions in self.timed:
            # The result is kept until the next step returns, as a training loop would keep it.
            _result = step(actions)
        seconds = clock() - start
        assert (batch.counts == self.end).all(), "the replay strayed from the recording"
        return self.size * len(self.timed) / seconds


def single_env_rate(env: gym.Env, steps: int) -> Sampler:
    """Steps a second of `env`, replaying the clicks and resets of random play on expert boards."""
    recorder, rng = gym.make("Minesweeper-Expert-v0"), np.random.default_rng(0)
    observation, _ = recorder.reset(seed=0)
    script = []
    for _ in range(steps):
        action = int(rng.choice(np.flatnonzero(observation < 0)))
        observation, _, is_over, _, _ = recorder.step(action)
        script.append((action, is_over))
        if is_over:
            observation, _ = recorder.reset()
    return script_rate(env, script)


def script_rate(env: gym.Env, script: list[tuple[int, bool]]) -> Sampler:
    """Steps a second of `env` from seed 0. `script` has each click, and whether it ends a game."""

    def replay() -> None:
        env.reset(seed=0)
        for action, is_over in script:
            env.step(action)
            if is_over:
                env.reset()

    return rate(replay, len(script))


class Empty:
    def reveal(self, row: int, col: int) -> None:
        pass


def reveal_rates() -> tuple[Sampler, Sampler]:
    """Calls a second of `field.reveal` on numbered cells, and of an empty method, in one loop."""
    field = ms.Minefield.expert(seed=0, first_click="any")
    safe = ~field.peek_mines()
    numbers = ms.Minefield.from_mines(~safe, revealed=safe).counts
    cells = [(int(row), int(col)) for row, col in np.argwhere(numbers > 0)]

    def calls_a_second(target: Any) -> float:
        seconds = 0.0
        for _ in range(500):
            field.reset(0)
            start = time.perf_counter()
            for row, col in cells:
                target.reveal(row, col)
            seconds += time.perf_counter() - start
        return 500 * len(cells) / seconds

    def loop_alone() -> float:
        return min(
            timeit.repeat(
                "for row, col in cells: pass", number=500, repeat=3, globals={"cells": cells}
            )
        ) / (500 * len(cells))

    def without_loop(target: Any) -> Sampler:
        return lambda: 1 / (1 / calls_a_second(target) - loop_alone())

    return without_loop(field), without_loop(Empty())


def flood_rate(side: int, winding: bool) -> Sampler:
    """Cells a second that one reveal opens, on a board with one mine or with one long corridor."""
    layout = np.zeros((side, side), bool)
    layout[-1, -1] = True
    if winding:
        layout[:-3, 3::8] = layout[3:, 7::8] = True
    field = ms.Minefield.from_mines(layout)

    def sample() -> float:
        field.reset()
        start = time.process_time()
        opened = field.reveal(0, 0)
        seconds = time.process_time() - start
        assert opened > layout.size / 2
        return opened / seconds

    return sample
