"""What it costs and gains to take luck out, and what a batch pays while a view of it is held."""

import time
from collections.abc import Callable
from functools import partial
from typing import Any

import minesweeper as ms
import numpy as np
from chosen_games import microseconds
from timing import Rows, medians, rate
from workloads import EXPERT, NAMED_LEVELS

SAFE_EXPERT: dict[str, Any] = {**EXPERT, "first_click": "safe", "threads": 1}


def first_hidden(boards: np.ndarray) -> np.ndarray:
    return (boards < 0).reshape(len(boards), -1).argmax(axis=1)


def any_hidden(boards: np.ndarray) -> np.ndarray:
    hidden = (boards < 0).reshape(len(boards), -1)
    return (hidden * np.random.default_rng(0).random(hidden.shape, np.float32)).argmax(axis=1)


def safest(boards: np.ndarray, mines: np.ndarray) -> np.ndarray:
    risks = np.where(boards < 0, ms.probabilities(boards, mines, first_click="safe"), 2)
    return risks.reshape(len(boards), -1).argmin(axis=1)


def trials(*runs: Callable[..., Any], games: int, rounds: int = 5) -> list[tuple[float, list[Any]]]:
    """The CPU-seconds that a game takes in each run, and the results of its rounds."""
    seconds, results = np.zeros(len(runs)), [[] for _ in runs]
    for seed in range(rounds):
        for index, run in enumerate(runs):
            began = time.process_time()
            results[index].append(run(games=games, seed=seed, **SAFE_EXPERT))
            seconds[index] += time.process_time() - began
    return list(zip(seconds / (games * rounds), results, strict=True))


def estimates() -> Rows:
    runs = partial(ms.evaluate, "best"), partial(ms.estimate, "best")
    (plain_time, plain), (time_taken, weighted) = trials(*runs, games=1000)
    plain_variance = np.concatenate([result.won for result in plain]).var()
    variance = np.concatenate([result.chances for result in weighted]).var()
    gain = plain_variance / variance
    measure = '`evaluate("best")` against `estimate`, for an interval of one width:'
    yield (
        f"{measure} games",
        f"variance {plain_variance:.3f} against {variance:.3f}",
        f"{gain:.2f}x",
    )
    measured = f"{plain_time * 1e3:.2f} ms against {time_taken * 1e3:.2f} ms a game"
    yield f"{measure} CPU time", measured, f"{gain * plain_time / time_taken:.2f}x"

    weak = {
        '`"random"`': "random",
        "the same in Python": any_hidden,
        "the first hidden cell": first_hidden,
    }
    for name, policy in weak.items():
        runs = partial(ms.estimate, policy), partial(ms.evaluate, policy)
        (ours, _), (theirs, _) = trials(*runs, games=4000)
        measure = f"`estimate` against `evaluate` for {name}, a game"
        yield measure, microseconds(1 / ours, 1 / theirs), f"{ours / theirs:.2f}x the time"

    runs = partial(ms.evaluate, safest, guesses_only=True), partial(ms.evaluate, "fast")
    (ours, _), (theirs, _) = trials(*runs, games=2000)
    measure = 'a Python policy of the safest cell with `guesses_only` against `"fast"`'
    yield measure, f"{1 / ours:,.0f} against {1 / theirs:,.0f} games/s", f"{theirs / ours:.2f}x"


def least_risk_steps(size: int, steps: int, **options: Any) -> tuple[ms.MinefieldBatch, np.ndarray]:
    """A batch, and the clicks on random cells of least risk that it would get."""
    batch, rng = ms.MinefieldBatch(size, seed=0, threads=1, **options), np.random.default_rng(0)
    played, actions = batch.copy(), []
    for _ in range(steps):
        risks = np.where(played.action_masks(), played.probabilities().reshape(size, -1), 2)
        is_least = risks == risks.min(axis=1, keepdims=True)
        actions.append(np.argmax(is_least * (1 + rng.random(risks.shape)), axis=1))
        played.step(actions[-1])
    return batch, np.array(actions)


def no_luck() -> Rows:
    def in_a_batch(batch: ms.MinefieldBatch, actions: np.ndarray) -> None:
        played = batch.copy()
        for step in actions:
            played.step(step)

    def alone(batch: ms.MinefieldBatch, actions: np.ndarray) -> None:
        environment = ms.Environment(batch.options)
        for seed, clicks in zip(batch.seeds.tolist(), actions.T.tolist(), strict=True):
            environment.reset(seed)
            for action in clicks:
                fields = environment.step(action)
                if fields and fields[2]:
                    environment.reset()

    large = {"rows": 40, "cols": 40, "mines": 330}
    for name, board, size in ("expert", EXPERT, 64), ("40x40/330", large, 4):
        sides = [
            least_risk_steps(size, 500, **board, **options, autoreset="same_step")
            for options in ({"luck": False}, {"rewards": {"blunder": -1}})
        ]
        for where, play in ("a batch", in_a_batch), ("one environment", alone):
            ours, theirs = medians(*(rate(partial(play, *side), side[1].size) for side in sides))
            measure = f"a step with `luck=False` against one with `blunder`, {name}, in {where}"
            yield measure, microseconds(ours, theirs), f"{theirs / ours:.2f}x the time"


def lent_views() -> Rows:
    for name, level in NAMED_LEVELS.items():
        lent, kept = (ms.MinefieldBatch(4096, seed=0, threads=1, **level) for _ in range(2))
        held = lent.counts
        cells = held[0].size
        actions = np.random.default_rng(0).integers(cells, size=(50, 4096))

        def play(batch: ms.MinefieldBatch, actions: np.ndarray = actions) -> None:
            for step in actions:
                batch.play(step)

        ours, theirs = medians(*(rate(partial(play, it), actions.size) for it in (lent, kept)))
        measure = f"`batch.play` while `counts` is held against not, {name}"
        yield measure, microseconds(ours, theirs), f"{theirs / ours:.2f}x the time"
