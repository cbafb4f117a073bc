"""Our side of each measure. Actions are recorded first and replayed under the clock."""

import time
import timeit
from collections.abc import Callable
from typing import Any

import gymnasium as gym
import minesweeper as ms
import numpy as np
from numpy.typing import NDArray

BOARDS = 1024
LEVELS = {"{rows}x{cols}/{mines}".format(**level): level for level in ms.LEVELS.values()}
EXPERT = ms.LEVELS["expert"]

Actions = list[NDArray[np.int64]]
# Takes one sample of a rate: work done per second.
Sampler = Callable[[], float]


def choose(allowed: NDArray[np.bool_], rng: np.random.Generator) -> NDArray[np.int64]:
    """One allowed cell of each board, uniformly."""
    return np.where(allowed, rng.random(allowed.shape, np.float32), -1).argmax(axis=1)


def any_hidden(batch: ms.MinefieldBatch, rng: np.random.Generator) -> NDArray[np.int64]:
    return choose(batch.action_masks(), rng)


def any_safe(batch: ms.MinefieldBatch, rng: np.random.Generator) -> NDArray[np.int64]:
    return choose(batch.action_masks() & ~batch.peek_mines().reshape(len(batch), -1), rng)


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
        # Untimed, so that the games are no longer all at the same stage.
        self.warm_up, self.timed = actions[: steps // 5], actions[steps // 5 :]

    def batch_rate(
        self, threads: int = 1, clock: Callable[[], float] = time.process_time
    ) -> Sampler:
        batch = ms.MinefieldBatch(self.size, threads=threads, **self.options)
        return lambda: self._replay(batch, batch.step, clock)

    def probabilities_rate(self) -> Sampler:
        """Boards a second. The plain steps between them take a hundredth as long."""
        batch = ms.MinefieldBatch(self.size, threads=1, **self.options | {"rewards": None})
        return lambda: self._replay(
            batch, lambda actions: (batch.probabilities(), batch.step(actions)), time.process_time
        )

    def vector_env_rate(self) -> Sampler:
        board = {key: self.options[key] for key in ("rows", "cols", "mines")}
        envs = gym.make_vec(
            "Minesweeper-v0",
            self.size,
            threads=1,
            autoreset_mode=self.options["autoreset"],
            **board,
        )
        return lambda: self._replay(envs.unwrapped.batch, envs.step, time.process_time)

    def _replay(
        self, batch: ms.MinefieldBatch, step: Callable[[Any], Any], clock: Callable[[], float]
    ) -> float:
        batch.reset(seed=0)
        for actions in self.warm_up:
            step(actions)
        start = clock()
        for actions in self.timed:
            # Held until the next step returns, as a training loop would hold it.
            _result = step(actions)
        seconds = clock() - start
        assert (batch.counts == self.end).all(), "the replay strayed from the recording"
        return self.size * len(self.timed) / seconds


class Empty:
    def reveal(self, row: int, col: int) -> None:
        pass


def reveal_rates() -> tuple[Sampler, Sampler]:
    """Calls a second of `field.reveal` on numbered cells, and of an empty method, in one loop."""
    field = ms.Minefield.expert(seed=0, first_click="any")
    safe = ~field.peek_mines()
    numbers = ms.Minefield.from_mines(~safe, revealed=safe).counts
    cells = [(int(row), int(col)) for row, col in np.argwhere(numbers > 0)]

    def rate(target: Any) -> float:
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
        return lambda: 1 / (1 / rate(target) - loop_alone())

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
