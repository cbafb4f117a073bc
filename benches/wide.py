"""Times every public call through each interface, to find where a small change costs a great deal.

A row is one call, interface, number of boards and shape. Its neighbours differ in one thing: the
batch in place of the interface, the next larger number of boards, or the nearest other shape. Its
cost for each cell is printed beside that of the cheapest of them. The worst gaps come last: those
of twice the cost or more, in the order of the time that one call loses.

Run by a Python that has Stable-Baselines3, it measures that adapter too.
"""

import argparse
import contextlib
import importlib.util
import io
import itertools
import math
import pickle
import tempfile
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import gymnasium as gym
import minesweeper as ms
import numpy as np
from minesweeper._cli import main as command_line
from timing import keep_to_cores, processor

SIZES = 1, 16, 4096
# The options of each kind of step.
STEPS: dict[str, dict[str, Any]] = {
    "step": {},
    "step with `risk`": {"rewards": ms.Rewards(risk=-1)},
    "step without luck": {"luck": False},
}
SECONDS = 0.01

# The name of each call, with a function that makes it once for every board.
Calls = Iterator[tuple[str, Callable[[], object]]]


class Board(NamedTuple):
    rows: int
    cols: int
    mines: int

    @property
    def cells(self) -> int:
        return self.rows * self.cols

    def __str__(self) -> str:
        return f"{self.rows}x{self.cols}/{self.mines}"


class Row(NamedTuple):
    call: str
    interface: str
    size: int
    board: Board


def draw_boards(count: int, seed: int) -> list[Board]:
    """From 100 to 1,200 cells with 17% mines, and up to 16 times as long one way as the other."""
    rng = np.random.default_rng(seed)
    cells, ratios = 100 * 12 ** rng.random(count), 16 ** rng.uniform(-1, 1, count)
    sides = np.sqrt([cells * ratios, cells / ratios]).round().astype(int).T.tolist()
    return [Board(rows, cols, round(0.17 * rows * cols)) for rows, cols in sides]


def in_play(size: int, board: Board) -> ms.MinefieldBatch:
    """Games in which the bot has made some moves. A batch of more than 256 repeats them."""
    batch = ms.MinefieldBatch(256, seed=0, autoreset="disabled", **board._asdict())
    for _ in range(board.cells // 12):
        batch.step(batch.best_moves("fast"))
    return batch[np.resize(np.flatnonzero(~batch.done), size)]


def clicks(size: int, board: Board) -> Iterator[Any]:
    return itertools.cycle(np.random.default_rng(0).integers(board.cells, size=(101, size)))


def stepping(step: Callable[[Any], object], actions: Iterator[Any]) -> Callable[[], object]:
    # After these steps, the games are no longer all at their start.
    for _ in range(8):
        step(next(actions))
    return lambda: step(next(actions))


def batch_calls(size: int, board: Board) -> Calls:
    make, games = partial(ms.MinefieldBatch, size, seed=0, **board._asdict()), in_play(size, board)
    yield "new", make
    yield "reset", make().reset
    for name, options in STEPS.items():
        yield name, stepping(make(**options).step, clicks(size, board))
    yield "one-hot step", stepping(partial(make().play, encoding="onehot"), clicks(size, board))
    for name in "action_masks", "observe", "peek_mines", "copy", "tiers", "play_out":
        yield name, getattr(games, name)
    # A fresh copy, and a mirror image at every other call, leave the solver nothing to remember.
    yield "probabilities", lambda: games.copy().probabilities()
    stored = itertools.cycle([games.observe(), games.observe()[:, ::-1, ::-1].copy()])
    yield "ms.probabilities", lambda: ms.probabilities(next(stored), board.mines)
    yield "ms.encode", partial(ms.encode, games.observe(), "onehot")
    moves = games.best_moves("fast")
    yield "judge", partial(games.judge, moves)
    yield "outcomes", partial(games.outcomes, moves)
    yield "best move", partial(games.best_moves, "fast")
    yield "resample", games.copy().resample
    yield "open_safe", lambda: games.copy().open_safe()
    yield "select", partial(games.__getitem__, np.arange(size))
    yield "pickle", partial(pickle.dumps, games)
    yield "unpickle", partial(pickle.loads, pickle.dumps(games))
    for trial in ms.evaluate, ms.estimate, ms.collect:
        yield trial.__name__, partial(trial, "fast", games=size, **board._asdict())


def game_calls(size: int, board: Board) -> Calls:
    fields = list(in_play(size, board))
    positions = [field.position for field in fields]

    def each(call: Callable[[Any], object], items: list[Any]) -> Callable[[], object]:
        return lambda: [call(item) for item in items]

    def step(field: ms.Minefield, actions: Iterator[Any]) -> None:
        field.reveal(*next(actions))
        if field.done:
            field.reset()

    yield "new", each(lambda seed: ms.Minefield(*board, seed=seed), list(range(size)))
    yield "reset", each(ms.Minefield.reset, [ms.Minefield(*board)] * size)
    cells = [divmod(int(it[0]), board.cols) for it in itertools.islice(clicks(1, board), 101)]
    for name in "step", "step without luck":
        field = ms.Minefield(*board, seed=0, **STEPS[name])
        yield name, each(partial(step, actions=itertools.cycle(cells)), [field] * size)
    for name in "peek_mines", "copy", "metrics", "dumps":
        yield name, each(getattr(ms.Minefield, name), fields)
    yield "loads", each(ms.loads, [field.dumps() for field in fields])
    yield "pickle", each(pickle.dumps, fields)
    yield "unpickle", each(pickle.loads, [pickle.dumps(field) for field in fields])
    for name in "probabilities", "tiers", "hint", "explain", "count_layouts":
        yield name, each(getattr(ms.Position, name), positions)
    moves = [(position, *position.best_move("fast")) for position in positions]
    yield "judge", each(lambda move: ms.Position.judge(*move), moves)
    yield "best move", each(lambda position: position.best_move("fast"), positions)
    yield "sample", each(lambda position: position.sample(1), positions)
    played = [field.copy() for field in fields]
    for field, (_, *cell) in zip(played, moves, strict=True):
        field.reveal(*cell)
    yield "review", each(ms.review, played)


def single_calls(size: int, board: Board) -> Calls:
    def make(**options: Any) -> gym.Env:
        env = gym.make("Minesweeper-v0", **board._asdict(), **options)
        env.reset(seed=0)
        return env

    def step(env: gym.Env, actions: Any) -> None:
        for action in actions:
            if any(env.step(action)[2:4]):
                env.reset()

    env = make()
    yield "reset", lambda: [env.reset() for _ in range(size)]
    for name, options in (STEPS | {"one-hot step": {"encoding": "onehot"}}).items():
        actions = [it.tolist() for it in itertools.islice(clicks(size, board), 101)]
        yield name, stepping(partial(step, make(**options)), itertools.cycle(actions))
    yield "action_masks", lambda: [env.unwrapped.action_masks() for _ in range(size)]


def many_calls(make: Callable[..., Any], size: int, board: Board) -> Calls:
    make = partial(make, size, **board._asdict())
    yield "new", make
    for name, options in (STEPS | {"one-hot step": {"encoding": "onehot"}}).items():
        envs = make(**options)
        envs.reset()
        yield name, stepping(envs.step, clicks(size, board))
    envs = make()
    yield "reset", envs.reset
    yield "action_masks", envs.action_masks


def command_calls(size: int, board: Board) -> Calls:
    """The command runs in this process, so that starting Python is left out."""

    def run(*arguments: object) -> None:
        with contextlib.redirect_stdout(io.StringIO()):
            assert command_line(list(map(str, arguments))) == 0

    flags = [f"--{name}={value}" for name, value in board._asdict().items()]
    yield "evaluate", partial(run, "evaluate", "fast", "--games", size, *flags)
    if size == 1:
        with tempfile.TemporaryDirectory() as folder:
            in_play(1, board)[0].save(path := Path(folder, "game.json"))
            yield "solve", partial(run, "solve", path)
            yield "solve as JSON", partial(run, "solve", "--json", path)


def interfaces() -> dict[str, tuple[Callable[[int, Board], Calls], tuple[int, ...]]]:
    """Each interface's calls and sizes. One that has a game at a time goes through 16 in turn."""
    found = {
        "batch": (batch_calls, SIZES),
        "game": (game_calls, SIZES[1:2]),
        "environment": (single_calls, SIZES[1:2]),
        "vector env": (partial(many_calls, ms.MinesweeperVectorEnv), SIZES),
        "command": (command_calls, SIZES),
    }
    if importlib.util.find_spec("stable_baselines3"):
        from minesweeper.sb3 import MinesweeperVecEnv

        found["Stable-Baselines3"] = partial(many_calls, MinesweeperVecEnv), SIZES
    return found


def seconds_of(call: Callable[[], object]) -> float:
    """The least mean time of three turns. A long call is made only once."""
    turns = []
    while len(turns) < 3 and sum(turns) < 10 * SECONDS:
        calls, start = 0, time.process_time()
        while (seconds := time.process_time() - start) < SECONDS:
            for _ in range(max(calls, 1)):
                call()
                calls += 1
        turns.append(seconds / calls)
    return min(turns)


def neighbours(row: Row, boards: list[Board]) -> Iterator[Row]:
    yield row._replace(interface="batch")
    yield from [row._replace(size=size) for size in SIZES if size > row.size][:1]
    others = (board for board in boards if board != row.board)
    yield row._replace(board=min(others, key=lambda it: abs(math.log(it.cells / row.board.cells))))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=0, help="draws the shapes; default: 0")
    parser.add_argument("--shapes", type=int, default=4, choices=range(2, 21), metavar="N")
    options = parser.parse_args()
    keep_to_cores(1)
    boards = sorted(set(draw_boards(options.shapes, options.seed)), key=lambda it: it.cells)
    costs = {}
    for board, (interface, (calls, sizes)) in itertools.product(boards, interfaces().items()):
        for size in sizes:
            for name, call in calls(size, board):
                costs[Row(name, interface, size, board)] = seconds_of(call) / size / board.cells

    lines = []
    for row, cost in costs.items():
        near = min(
            (it for it in neighbours(row, boards) if it in costs and it != row), key=costs.get
        )
        change = next(new for new, old in zip(near, row, strict=True) if new != old)
        # The interfaces that have a game at a time make a call for each board.
        cells = row.board.cells * (1 if row.interface in ("game", "environment") else row.size)
        gap, lost = cost / costs[near], (cost - costs[near]) * cells
        figures = f"{1e9 * cost:,.2f}", change, f"{1e9 * costs[near]:,.2f}", f"{gap:.1f}x"
        lines.append((gap >= 2, lost, " | ".join(map(str, (*row, *figures, f"{1e6 * lost:,.1f}")))))
    print(f"{processor()}\n")
    print("| call | interface | boards | shape | ns a cell | neighbour | its ns | gap | µs lost |")
    print("|---" * 9 + "|")
    for *_, line in sorted(lines):
        print(f"| {line} |")


if __name__ == "__main__":
    main()
