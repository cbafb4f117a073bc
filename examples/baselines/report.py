"""Judges a baseline beside the solver, and draws how it learned."""

import math
from pathlib import Path

import minesweeper as ms
import torch
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter
from player import Player

Weights = dict[str, torch.Tensor]


def judge(weights: Weights, level: str, games: int, seed: int) -> ms.Evaluation:
    return ms.evaluate(Player(weights), **ms.LEVELS[level], games=games, seed=seed)


def report(name: str, snapshots: dict[int, Weights], games: int, picture: Path) -> None:
    """`snapshots` has the weights after some numbers of steps, in order."""
    figure = Figure(figsize=(6, 3.6), layout="constrained")
    axes = figure.subplots()
    *earlier, last = snapshots.values()
    for level, share, color in ("intermediate", 1, "C0"), ("expert", 0.4, "C1"):
        result = judge(last, level, math.ceil(share * games), seed=0)
        ceiling = ms.evaluate("best", **ms.LEVELS[level], games=result.games)
        print(f"\n{name}, {level}\n{result}\nThe solver wins {ceiling.win_rate:.2%}.", flush=True)

        # The report above uses seed 0, so tuning by this curve does not spoil its games.
        points = [judge(weights, level, math.ceil(games / 100), seed=1) for weights in earlier]
        points.append(result)
        steps, rates = list(snapshots), [point.win_rate for point in points]
        axes.plot(steps, rates, color=color, marker=".", label=f"{level}: {result.win_rate:.1%}")
        low, high = zip(*(point.interval for point in points), strict=True)
        axes.fill_between(steps, low, high, color=color, alpha=0.2, linewidth=0)
        solver = f"the solver: {ceiling.win_rate:.1%}"
        axes.axhline(ceiling.win_rate, color=color, linestyle="--", linewidth=1, label=solver)

    axes.set(title=f"{name}.py, with 95% intervals", xlabel="steps", ylabel="games won")
    axes.set(xscale="log", ylim=(0, 1))
    axes.xaxis.set_major_formatter("{x:,.0f}")
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    axes.grid(alpha=0.3)
    axes.legend(loc="lower right", ncols=2)
    figure.savefig(picture, dpi=110)
