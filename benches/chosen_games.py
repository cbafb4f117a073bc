"""A batch that plays chosen games, or asks the solver, beside one that does not."""

import time
from collections.abc import Callable
from typing import Any

import gymnasium as gym
import minesweeper as ms
import numpy as np
from timing import Rows, medians, millions
from workloads import BOARDS, EXPERT, Recording, Sampler, choose

CLONES = 4096


def rate(call: Callable[[], object], work: int = 1, calls: int = 1) -> Sampler:
    def sample() -> float:
        began = time.process_time()
        for _ in range(calls):
            call()
        return calls * work / (time.process_time() - began)

    return sample


def microseconds(*rates: float) -> str:
    return " against ".join(f"{1e6 / rate:,.3g} µs" for rate in rates)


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


def least_risk(batch: ms.MinefieldBatch, rng: np.random.Generator) -> np.ndarray:
    risks = np.where(batch.counts < 0, batch.probabilities(), 2).reshape(len(batch), -1)
    return choose(risks == risks.min(axis=1, keepdims=True), rng)


def judged_steps() -> Rows:
    rewards = ms.Rewards(blunder=-1, risk=-1)
    recording = Recording(256, 500, policy=least_risk, rewards=rewards, **EXPERT)
    judged, solved = medians(recording.batch_rate(), recording.probabilities_rate())
    name = "a step with `blunder` and `risk` against `batch.probabilities()`, a board"
    yield name, microseconds(judged, solved), f"{judged / solved:.1f}x as fast"


def pools() -> Rows:
    plain = Recording(BOARDS, 500, **EXPERT)
    others = {
        "from a pool of 1,000 games in progress": {"pool": in_progress(1000)},
        "with 80 to 118 mines": {**EXPERT, "mines": (80, 118)},
    }
    for name, options in others.items():
        ours, theirs = medians(Recording(BOARDS, 500, **options).batch_rate(), plain.batch_rate())
        yield f"steps {name} against plain", millions(ours, theirs), f"{ours / theirs:.0%}"
    large, small = medians(
        *(Recording(BOARDS, 500, pool=in_progress(size)).batch_rate() for size in (100_000, 10_000))
    )
    name = "steps from a pool of 100,000 against 10,000"
    yield name, millions(large, small), f"{small / large:.2f}x the time"


def search() -> Rows:
    batch = in_progress(CLONES)
    indices = np.random.default_rng(0).integers(0, CLONES, CLONES)
    games, counts = medians(
        rate(lambda: batch[indices], calls=20), rate(lambda: batch.counts[indices], calls=20)
    )
    name = "`batch[indices]` against `batch.counts[indices]`, 4,096 games"
    yield name, microseconds(games, counts), f"{counts / games:.2f}x the time"

    clones, position = batch[[0] * CLONES], batch[0].position
    ours, theirs = medians(rate(clones.resample), rate(lambda: position.sample(CLONES)))
    name = "`resample` of 4,096 clones against `position.sample(4096)`, a layout"
    measured = microseconds(ours * CLONES, theirs * CLONES)
    yield name, measured, f"{theirs / ours:.2f}x the time"

    fresh = ms.MinefieldBatch(500, seed=0, threads=1, **EXPERT)
    ours, theirs = medians(
        rate(fresh.play_out, 500),
        rate(lambda: ms.evaluate("fast", games=500, threads=1, **EXPERT), 500),
    )
    measured = f"{ours:,.0f} against {theirs:,.0f} games/s"
    yield '`play_out("fast")` against `evaluate`', measured, f"{ours / theirs:.0%}"


class Copier(gym.Env):
    """Does the least that an environment can, and ends its episodes when it is told to."""

    observation_space = gym.spaces.Box(-1, 8, (EXPERT["rows"], EXPERT["cols"]), np.int8)
    action_space = gym.spaces.Discrete(EXPERT["rows"] * EXPERT["cols"])

    def __init__(self) -> None:
        self.board = np.zeros(self.observation_space.shape, np.int8)

    def reset(self, *, seed: int | None = None, options: Any = None) -> tuple[Any, dict]:
        super().reset(seed=seed)
        return self.board.copy(), {}

    def step(self, action: int) -> tuple[Any, float, bool, bool, dict]:
        return self.board.copy(), 0.0, False, False, {}


def environments() -> Rows:
    env, rng = gym.make("Minesweeper-Expert-v0"), np.random.default_rng(0)
    observation, _ = env.reset(seed=0)
    script = []
    for _ in range(20_000):
        action = int(rng.choice(np.flatnonzero(observation < 0)))
        observation, _, is_over, _, _ = env.step(action)
        script.append((action, is_over))
        if is_over:
            observation, _ = env.reset()

    def replay(env: gym.Env) -> None:
        env.reset(seed=0)
        for action, is_over in script:
            env.step(action)
            if is_over:
                env.reset()

    copier = gym.make(gym.envs.registration.EnvSpec("Copier-v0", Copier))
    ours, theirs = medians(
        *(rate(lambda env=env: replay(env), len(script)) for env in (env, copier))
    )
    name = "`gym.make(...).step` with resets against an env that only copies an array"
    yield name, microseconds(ours, theirs), f"{theirs / ours:.2f}x the time"

    same, following = medians(
        *(
            Recording(BOARDS, 500, autoreset=mode, **EXPERT).vector_env_rate()
            for mode in ("same_step", "next_step")
        )
    )
    name = "the vector env in same-step mode against next-step"
    yield name, millions(same, following), f"{same / following:.0%}"
