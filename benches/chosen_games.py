"""A batch that plays chosen games, or asks the solver, beside one that does not."""

from typing import Any

import gymnasium as gym
import minesweeper as ms
import numpy as np
from timing import Rows, medians, millions, rate
from workloads import BOARDS, EXPERT, Recording, in_progress, least_risk, single_env_rate

CLONES = 4096


def microseconds(*rates: float) -> str:
    return " against ".join(f"{1e6 / rate:,.3g} µs" for rate in rates)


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
    """Does the least that an environment can: each step returns a copy of one array."""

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
    copier = gym.make(gym.envs.registration.EnvSpec("Copier-v0", Copier))
    envs = gym.make("Minesweeper-Expert-v0"), copier
    ours, theirs = medians(*(single_env_rate(env, 20_000) for env in envs))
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
