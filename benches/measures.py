"""What compare.py times, in groups. Both builds run this file, so it uses only public names."""

import functools
import importlib.util
import time
from collections.abc import Callable, Iterator
from typing import Any

import drawing
import gymnasium as gym
import minesweeper as ms
import numpy as np
import positions
import reading
import workloads
from timing import Sampler, keep_to_cores, rate
from workloads import BOARDS, EXPERT, LEVELS, NAMED_LEVELS, Recording

# The name of each measure, with its sampler. A higher rate is always better.
Measures = Iterator[tuple[str, Sampler]]
STEPS = 100


def each(call: Callable[[Any], object], items: Any) -> Sampler:
    return rate(lambda: [call(item) for item in items], len(items))


def steps() -> Measures:
    for name, board in (LEVELS | {"30x30/180": {"rows": 30, "cols": 30, "mines": 180}}).items():
        yield f"random steps, {name}", Recording(BOARDS, STEPS, **board).batch_rate()
    safe = Recording(256, 4 * STEPS, policy=workloads.any_safe, **EXPERT)
    yield "steps on safe cells", safe.batch_rate()
    play = Recording(128, 3 * STEPS, policy=workloads.least_risk, **EXPERT)
    yield "`probabilities()` and `step`, along least-risk play", play.probabilities_rate()


def chosen_games() -> Measures:
    games = workloads.in_progress(BOARDS)
    yield "steps from a pool", Recording(BOARDS, STEPS, pool=games).batch_rate()
    in_range = Recording(BOARDS, STEPS, **EXPERT | {"mines": (80, 118)})
    yield "steps with 80 to 118 mines", in_range.batch_rate()
    rewards = ms.Rewards(blunder=-1, risk=-1)
    judged = Recording(128, 3 * STEPS, policy=workloads.least_risk, rewards=rewards, **EXPERT)
    yield "steps with `blunder` and `risk`", judged.batch_rate()
    indices = np.random.default_rng(0).integers(0, BOARDS, BOARDS)
    yield "games through `batch[indices]`", rate(lambda: games[indices], BOARDS)
    yield "games through `resample`", rate(games[[0] * BOARDS].resample, BOARDS)
    yield 'games through `observe("onehot")`', rate(lambda: games.observe("onehot"), BOARDS)


def single_games() -> Measures:
    yield "`field.reveal` of a number", workloads.reveal_rates()[0]
    first_click = each(lambda seed: ms.Minefield.expert(seed=seed).reveal(3, 3), range(1000))
    yield "new games, with their first click", first_click
    yield "flooded cells, open", workloads.flood_rate(1265, winding=False)
    yield "flooded cells, winding", workloads.flood_rate(1265, winding=True)


def environments() -> Measures:
    yield "`gym.make(...).step`", workloads.single_env_rate(gym.make("Minesweeper-Expert-v0"), 5000)
    for level, mode in ("beginner", "next_step"), ("expert", "next_step"), ("expert", "same_step"):
        recording = Recording(BOARDS, STEPS, autoreset=mode, **NAMED_LEVELS[level])
        yield f"vector env steps, {level}, {mode}", recording.vector_env_rate()
    recording = Recording(BOARDS, STEPS, autoreset="next_step", **EXPERT)
    yield "the same, next_step, while `counts` is held", recording.vector_env_rate(is_viewed=True)


def stable_baselines3() -> Measures:
    if importlib.util.find_spec("stable_baselines3"):
        import sb3

        env = sb3.MinesweeperVecEnv(BOARDS, threads=1, **EXPERT)
        yield "`MinesweeperVecEnv` steps", sb3.vec_env_rate(env, Recording(BOARDS, 40, **EXPERT))


def solver() -> Measures:
    boards = {}
    for kind, (count, position_of) in positions.KINDS.items():
        boards[kind] = [(one.counts, one.mines) for one in map(position_of, range(count // 5))]
        solve = each(lambda board: ms.Position(*board).probabilities(), boards[kind])
        yield f"`probabilities` of {kind} positions", solve
    yield "`hint`", each(lambda board: ms.Position(*board).hint(), boards["expert"])
    yield "`sample(100)`", each(lambda board: ms.Position(*board).sample(100), boards["expert"])


def bots() -> Measures:
    for bot, level, games in (
        ("fast", "beginner", 2000),
        ("fast", "expert", 200),
        ("best", "beginner", 1000),
        ("best", "expert", 60),
    ):
        play = functools.partial(ms.evaluate, bot, games=games, threads=1, **NAMED_LEVELS[level])
        yield f'games of `"{bot}"`, {level}', rate(play, games)


def no_guess() -> Measures:
    def lay(rows: int, cols: int, mines: int, seed: int) -> None:
        ms.Minefield(rows, cols, mines, seed=seed, no_guess=True).reveal(3, 3)

    yield "no-guess boards, 16x30/99", each(functools.partial(lay, 16, 30, 99), range(200))
    yield "no-guess boards, 100x100/3000", each(functools.partial(lay, 100, 100, 3000), range(8))


def puzzles() -> Measures:
    for kind in "single", "pair", "group", "total", "guess", "1-2-1":
        make = functools.partial(ms.puzzles, 30, kind=kind)
        yield f'puzzles of the kind `"{kind}"`', rate(make, 30)
    for kind in "pair", "group", "total":
        made = [game.position for game in ms.puzzles(30, kind=kind)]
        yield f'`explain` of a `"{kind}"` puzzle', each(ms.Position.explain, made)


def files() -> Measures:
    for name, (read, data) in reading.samples(256).items():
        if "numpy" not in name:
            yield f"bytes read, {name}", rate(functools.partial(read, data), len(data))
    small = ms.Minefield.expert(seed=0, first_click="any").dumps("text")
    yield "expert layouts read", each(ms.loads, [small] * 100)


def pictures() -> Measures:
    for name, draw in drawing.pictures().items():
        yield name, rate(draw)
    yield "frames of 1,024 expert games by `envs.render()`", rate(drawing.batch_frames(), 1024)


def language() -> Measures:
    records = ms.llm.dataset(200)
    yield "records of `llm.dataset`", rate(lambda: ms.llm.dataset(200), 200)
    replies, asked = ([record[key] for record in records] for key in ("solution", "position"))
    yield "replies through `llm.reward`", rate(lambda: ms.llm.reward(replies, position=asked), 200)


def threads() -> Measures:
    """This group comes last, because it lets its process use a second core."""
    keep_to_cores(2)
    recording = Recording(16_384, 15, **EXPERT)
    yield "steps of 16,384 boards, one thread", recording.batch_rate()
    yield "the same on two threads, by the clock", recording.batch_rate(2, time.perf_counter)


GROUPS = {
    group.__name__: group
    for group in (
        steps,
        chosen_games,
        single_games,
        environments,
        solver,
        bots,
        no_guess,
        puzzles,
        files,
        pictures,
        language,
        stable_baselines3,
        threads,
    )
}
