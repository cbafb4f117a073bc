"""The options that ported agents need, each beside the plain way to the same games."""

from functools import partial

import minesweeper as ms
import numpy as np
from chosen_games import microseconds
from timing import Rows, Sampler, medians, rate
from workloads import BOARDS, EXPERT, Recording, any_hidden, in_progress


def porting() -> Rows:
    games = in_progress(BOARDS)

    def planes(**form: object) -> Sampler:
        return rate(partial(games.observe, "onehot", **form), BOARDS)

    pairs = {
        "a game with `start=(3, 3)`, against a policy that makes that click": _games_with_start(),
        'a vector step with `actions="cell"`, against flat': _steps_by_cell(),
        "one-hot as `uint8`, against `float32`": (planes(dtype="uint8"), planes()),
        "`channels_last`, against channels first": (planes(channels_last=True), planes()),
        "the same as `uint8`": (planes(dtype="uint8", channels_last=True), planes(dtype="uint8")),
    }
    for name, pair in pairs.items():
        ours, plain = medians(*pair)
        yield name, microseconds(ours, plain), f"{plain / ours:.2f}x the time"


def _games_with_start() -> tuple[Sampler, Sampler]:
    """Games a second of random play that begins at (3, 3)."""

    def policy(batch: ms.MinefieldBatch, rng: np.random.Generator) -> np.ndarray:
        is_blank = batch.action_masks().all(axis=1)
        return np.where(is_blank, 3 * batch.cols + 3, any_hidden(batch, rng))

    def sampler(**start: tuple[int, int]) -> Sampler:
        recording = Recording(BOARDS, 200, policy=policy, **EXPERT, **start)
        batch = ms.MinefieldBatch(BOARDS, seed=0, **recording.options)
        ended = [batch.step(actions)[1].mean() for actions in recording.warm_up + recording.timed]
        games_a_step, steps = np.mean(ended[len(recording.warm_up) :]), recording.batch_rate()
        return lambda: steps() * games_a_step

    return sampler(start=(3, 3)), sampler()


def _steps_by_cell() -> tuple[Sampler, Sampler]:
    recording = Recording(BOARDS, 100, autoreset="next_step", **EXPERT)
    flat = recording.warm_up + recording.timed
    cells = [np.stack(divmod(actions, EXPERT["cols"]), axis=1) for actions in flat]

    def sampler(actions: str, steps: list[np.ndarray]) -> Sampler:
        envs = ms.MinesweeperVectorEnv(BOARDS, actions=actions, threads=1, **EXPERT)

        def replay() -> None:
            envs.reset(seed=0)
            for step in steps:
                envs.step(step)

        return rate(replay, BOARDS * len(steps))

    return sampler("cell", cells), sampler("flat", flat)
