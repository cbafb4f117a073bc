"""The solver and no-guess boards beside ms-toollib, and the bots."""

import itertools
import os
import statistics
import time
from collections.abc import Callable

import minesweeper as ms
import numpy as np
from positions import KINDS
from timing import Rows, medians, rate
from workloads import EXPERT, LEVELS

# How ms-toollib writes a hidden cell.
PEER_HIDDEN = 10

# The bots were tuned on the games of other seeds.
UNSEEN_SEED = 2027
# How many expert games the best bot plays. It needs more with an opening, since those games
# vary more. Every other figure takes a fifth as many.
GAMES = int(os.environ.get("GAMES", "1050000"))
EXPERT_GAMES = {"safe": GAMES, "opening": GAMES * 4 // 3}
TIMED_GAMES = 10_000


def seconds_a_call(call: Callable[[], object]) -> float:
    calls, began = 0, time.process_time()
    while (seconds := time.process_time() - began) < 0.02 or not calls:
        # Reading the clock takes time too, so quick calls are made up to 21 at a time.
        for _ in range(1 + min(calls, 20)):
            call()
            calls += 1
    return seconds / calls


def time_position(position: ms.Position) -> tuple[float, float]:
    """Our seconds and the peer's. Each starts from its own form of the board, in every call."""
    import ms_toollib

    counts, mines = position.counts, position.mines
    board = np.where(counts < 0, PEER_HIDDEN, counts).tolist()
    return (
        seconds_a_call(lambda: ms.Position(counts, mines).probabilities()),
        seconds_a_call(lambda: ms_toollib.cal_probability_enum(board, mines)),
    )


def probabilities() -> Rows:
    for kind, (count, position_of) in KINDS.items():
        pairs = [time_position(position_of(seed)) for seed in range(count)]
        ours, theirs = np.mean(pairs, axis=0)
        typical = statistics.median(theirs / ours for ours, theirs in pairs)
        yield (
            f"`probabilities` against ms-toollib, {len(pairs)} {kind} positions",
            f"{ours * 1e6:,.1f} µs against {theirs * 1e6:,.0f} µs",
            f"{theirs / ours:,.0f}x (median {typical:.0f}x)",
        )


def no_guess() -> Rows:
    import ms_toollib

    def ours() -> None:
        ms.Minefield.expert(no_guess=True).reveal(3, 3)

    def theirs() -> None:
        _, is_solvable = ms_toollib.laymine_solvable(16, 30, 99, 3, 3)
        assert is_solvable

    us, them = medians(rate(ours, calls=500), rate(theirs, calls=50))
    measured = f"{1e3 / us:.3g} ms against {1e3 / them:.3g} ms"
    yield "an expert no-guess board against ms-toollib", measured, f"{us / them:.0f}x"


def clearable() -> Rows:
    """How many ordinary boards need no guess, which decides how often one must be repaired."""
    boards = 100_000
    for board in *LEVELS.values(), EXPERT | {"mines": 120}, EXPERT | {"mines": 130}:
        batch = ms.MinefieldBatch(boards, **board, seed=0, autoreset="disabled")
        batch.step(np.full(boards, ms.Rules(**board).action(3, 3)))
        batch.open_safe()
        name = "boards that need no guess, {rows}x{cols}/{mines}".format(**board)
        yield name, f"{batch.won.sum():,} of {boards:,}", f"{batch.won.mean():.2%}"


def repair() -> Rows:
    def nanoseconds_a_cell(side: int, boards: int) -> float:
        began = time.process_time()
        for seed in range(boards):
            ms.Minefield(side, side, side**2 * 3 // 10, seed=seed, no_guess=True).reveal(3, 3)
        return (time.process_time() - began) / (boards * side**2) * 1e9

    sizes = {100: 200, 316: 60, 1000: 20}
    times = {side: nanoseconds_a_cell(side, boards) for side, boards in sizes.items()}
    for small, large in itertools.pairwise(sizes):
        yield (
            f"a cell of a no-guess board with 30% mines, {large}x{large} against {small}x{small}",
            f"{times[large]:,.0f} ns against {times[small]:,.0f} ns",
            f"{times[large] / times[small]:.2f}x",
        )


def bots() -> Rows:
    boards = {"8x8/10": {"rows": 8, "cols": 8, "mines": 10}, **LEVELS}
    for (name, board), rule in itertools.product(boards.items(), ("safe", "opening")):
        for strength in "best", "fast":
            games = EXPERT_GAMES[rule] if board is EXPERT and strength == "best" else GAMES // 5
            options = {"seed": UNSEEN_SEED, "first_click": rule, **board}
            result = ms.estimate(strength, games=games, **options)
            # An estimate's games go on after a mine, so the speed is that of ordinary ones.
            began = time.process_time()
            timed = ms.evaluate(strength, games=min(games, TIMED_GAMES), **options)
            speed = timed.games / (time.process_time() - began)
            yield (
                f'`"{strength}"`, {name}, {rule} first click, {games:,} games',
                f"{speed:,.0f} games/s",
                f"{result.win_rate:.2%} ± {100 * (result.interval[1] - result.win_rate):.2f}",
            )
