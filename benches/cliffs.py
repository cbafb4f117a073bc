"""The solver off its best-trodden path, beside the same work on expert boards in a batch.

Run by itself, this file needs none of the libraries that run.py compares with.
"""

import time
from typing import Any

import gymnasium as gym
import minesweeper as ms
import numpy as np
from chosen_games import microseconds
from timing import Rows, Sampler, keep_to_cores, medians, print_table, rate
from workloads import EXPERT, Recording, least_risk, script_rate

REWARDS = ms.Rewards(blunder=-1, risk=-1)
JUST_PAST = (16, 31, 102), (17, 30, 105), (23, 23, 109)


def board(rows: int, cols: int, mines: int) -> dict[str, int]:
    return {"rows": rows, "cols": cols, "mines": mines}


def play(rows: int, cols: int, mines: int) -> Recording:
    """Least-risk play for about the length of a game, on fewer boards where they are large."""
    cells = rows * cols
    size, steps = max(8, 61_440 // cells), min(4000, cells * 5 // 8)
    return Recording(size, steps, policy=least_risk, rewards=REWARDS, **board(rows, cols, mines))


def row(measure: str, ours: Sampler, theirs: Sampler, scale: float = 1) -> tuple[str, str, str]:
    rates = medians(ours, theirs, rounds=5)
    return measure, microseconds(*rates), f"{rates[1] / rates[0] * scale:.2f}x"


def safe_clicks_on_huge_boards() -> Sampler:
    """The bot's steps on 1000x1000, of which only those with no guess on any board are timed."""
    batch = ms.MinefieldBatch(16, seed=0, threads=1, rewards=REWARDS, **board(1000, 1000, 160_000))
    script = []
    for step in range(200):
        actions = batch.best_moves("fast") if step else np.full(len(batch), 500_500)
        script.append((actions, step > 0 and (batch.judge(actions)[0] == ms.Verdict.SAFE).all()))
        batch.step(actions)

    def sample() -> float:
        batch.reset(seed=0)
        seconds = []
        for actions, is_timed in script:
            start = time.process_time()
            batch.step(actions)
            if is_timed:
                seconds.append(time.process_time() - start)
        return len(batch) * len(seconds) / sum(seconds)

    return sample


def single_environment(env: Any, steps: int = 5000) -> Sampler:
    rng = np.random.default_rng(0)
    env.reset(seed=0)
    script = []
    for _ in range(steps):
        hidden = env.unwrapped.action_masks()
        risks = np.where(hidden, env.unwrapped.field.position.probabilities().ravel().round(6), 2)
        action = int(rng.choice(np.flatnonzero(risks == risks.min())))
        script.append((action, env.step(action)[2]))
        if script[-1][1]:
            env.reset()
    return script_rate(env, script)


def stored_boards(recording: Recording) -> Sampler:
    """`ms.probabilities` of the observations of each step in turn."""
    batch = ms.MinefieldBatch(recording.size, seed=0, **EXPERT)
    seen = []
    for actions in recording.warm_up + recording.timed:
        seen.append(batch.observe())
        batch.step(actions)
    del seen[: len(recording.warm_up)]

    def solve() -> None:
        for counts in seen:
            ms.probabilities(counts, EXPERT["mines"])

    return rate(solve, recording.size * len(seen))


def bot_in_a_loop(size: int = 128, steps: int = 300) -> tuple[Sampler, Sampler]:
    """Clicks a second of `best_moves` with `step`, and of `evaluate`."""
    batch = ms.MinefieldBatch(size, threads=1, **EXPERT)

    def loop() -> None:
        batch.reset(seed=0)
        for _ in range(steps):
            batch.step(batch.best_moves("fast"))

    options: dict[str, Any] = {"games": 200, "threads": 1, **EXPERT}
    clicks_a_game = len(ms.collect("fast", **options | {"games": 2000}).actions) / 2000
    evaluate = rate(lambda: ms.evaluate("fast", **options), round(200 * clicks_a_game))
    return rate(loop, size * steps), evaluate


def reviewed_game(side: int) -> tuple[int, Sampler]:
    """A game that opens all that is provably safe, or else the safest cell that has no mine."""
    field = ms.Minefield(side, side, round(0.16 * side * side), seed=0)
    field.reveal(side // 2, side // 2)
    while not field.done:
        risks = np.where(field.revealed | field.peek_mines(), 2, field.position.probabilities())
        least = np.argwhere(risks == risks.min())
        for cell in least[: 1 if risks.min() else None]:
            field.reveal(*cell)
    return len(field.moves), rate(lambda: ms.review(field), len(field.moves))


def cliffs() -> Rows:
    expert = play(**EXPERT)
    judged, solved = expert.batch_rate(), expert.probabilities_rate()
    for rows, cols, mines in *JUST_PAST, (24, 30, 150), (32, 32, 200), (100, 100, 1600):
        recording, name = play(rows, cols, mines), f"{rows}x{cols}/{mines}"
        yield row(f"a step with `risk` and `blunder`, {name}", recording.batch_rate(), judged)
        ours, scale = recording.probabilities_rate(), 480 / (rows * cols)
        yield row(f"`probabilities()` and `step`, for each cell, {name}", ours, solved, scale)
    yield row("such a step on a safe cell, 1000x1000/160000", safe_clicks_on_huge_boards(), judged)
    env = gym.make("Minesweeper-Expert-v0", rewards=REWARDS)
    for name, single in ("`MinesweeperEnv`", env.unwrapped), ("`gym.make`, with its wrappers", env):
        yield row(f"such a step of {name}, expert", single_environment(single), judged)
    yield row("`ms.probabilities` of each step's observations", stored_boards(expert), solved)
    yield row('`best_moves("fast")` and `step` against `evaluate`, a click', *bot_in_a_loop())
    (many, long), (few, short) = reviewed_game(230), reviewed_game(75)
    yield row(f"`review`, for each move, of {many:,} moves against {few:,}", long, short)


if __name__ == "__main__":
    keep_to_cores(1)
    print_table(cliffs())
