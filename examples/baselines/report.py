"""Judges a baseline beside the solver, and draws how it learned."""

import math
from pathlib import Path

import minesweeper as ms
import torch
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter
from minesweeper import baselines

Weights = dict[str, torch.Tensor]

BOARDS = {
    "intermediate": ms.LEVELS["intermediate"],
    "expert": ms.LEVELS["expert"],
    "9x9/20": {"rows": 9, "cols": 9, "mines": 20},
}


def judge(weights: Weights, board: str, games: int, seed: int) -> ms.Evaluation:
    network = baselines.Network()
    network.load_state_dict(weights)
    return ms.evaluate(baselines.Player(network), **BOARDS[board], games=games, seed=seed)


def report(name: str, snapshots: dict[int, Weights], games: int, picture: Path) -> None:
    """`snapshots` has the weights after some numbers of steps, in order."""
    figure = Figure(figsize=(6, 3.9), layout="constrained")
    axes = figure.subplots()
    *earlier, last = snapshots.values()
    for index, board in enumerate(BOARDS):
        result = judge(last, board, games, seed=0)
        ceiling = ms.evaluate("best", **BOARDS[board], games=games)
        print(f"\n{name}, {board}\n{result}\nThe solver wins {ceiling.win_rate:.2%}.", flush=True)

        # The report above uses seed 0, so tuning by this curve does not spoil its games.
        points = [judge(weights, board, math.ceil(games / 100), seed=1) for weights in earlier]
        points.append(result)
        steps, rates, color = list(snapshots), [point.win_rate for point in points], f"C{index}"
        axes.plot(steps, rates, color=color, marker=".", label=f"{board}: {result.win_rate:.1%}")
        low, high = zip(*(point.interval for point in points), strict=True)
        axes.fill_between(steps, low, high, color=color, alpha=0.15, linewidth=0)
        solver = f"the solver: {ceiling.win_rate:.1%}"
        axes.axhline(ceiling.win_rate, color=color, linestyle="--", linewidth=1, label=solver)

    axes.set(title=f"{name}.py, with 95% intervals", xlabel="steps", ylabel="games won")
    axes.set(xscale="log", ylim=(0, 1))
    axes.xaxis.set_major_formatter("{x:,.0f}")
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    axes.grid(alpha=0.3)
    figure.legend(loc="outside lower center", ncols=3)
    figure.savefig(picture, dpi=110)
