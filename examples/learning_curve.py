"""What the training examples share: their options, progress bar, curve and final report."""

import argparse
from collections.abc import Callable

import minesweeper as ms
import numpy as np
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter
from tqdm import tqdm

Policy = Callable[[np.ndarray], np.ndarray]
CHECKPOINTS = 10


def parse_options(description: str, steps: int, **switches: str) -> argparse.Namespace:
    """`switches` are an example's own, each with its help."""

    def positive(text: str) -> int:
        if int(text) < 1:
            raise ValueError(text)
        return int(text)

    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--steps", type=positive, default=steps, help="clicks to train on")
    parser.add_argument("--games", type=positive, default=10_000, help="games to be judged on")
    parser.add_argument("--seed", type=int, default=0, help="of the training")
    for name, meaning in switches.items():
        parser.add_argument(f"--{name.replace('_', '-')}", action="store_true", help=meaning)
    return parser.parse_args()


class LearningCurve:
    """Follows a policy while it is trained on 9x9/10 with an opening."""

    def __init__(self, name: str, policy: Policy, steps: int, games: int) -> None:
        self.name, self.policy, self.steps, self.games = name, policy, steps, games
        self.bar = tqdm(total=steps, unit="step", unit_scale=True)
        self.points: dict[int, ms.Evaluation] = {}

    def advance(self, steps: int) -> None:
        """Call this before each round of training."""
        if self.bar.n >= len(self.points) * self.steps / CHECKPOINTS:
            # The final report uses seed 0, so its games stay unseen until the end.
            result = ms.evaluate(self.policy, games=max(self.games // 10, 1), seed=1)
            self.points[self.bar.n] = result
            self.bar.set_postfix(wins=f"{result.win_rate:.0%}")
        self.bar.update(min(steps, self.steps - self.bar.n))

    def finish(self, picture: str) -> None:
        """Prints how the policy and the solver do on the same games, and draws the curve."""
        self.bar.close()
        result = self.points[self.steps] = ms.evaluate(self.policy, games=self.games)
        ceiling = ms.evaluate("best", games=self.games)
        print(f"{self.name}\n{result}\n\nThe solver\n{ceiling}")

        figure = Figure(figsize=(6, 3.6), layout="constrained")
        axes = figure.subplots()
        steps, points = list(self.points), self.points.values()
        solver = f"the solver: {ceiling.win_rate:.1%}"
        axes.axhline(ceiling.win_rate, color="0.3", linestyle="--", label=solver)
        agent = f"{self.name}: {result.win_rate:.1%}"
        axes.plot(steps, [point.win_rate for point in points], marker=".", label=agent)
        low, high = zip(*(point.interval for point in points), strict=True)
        axes.fill_between(steps, low, high, alpha=0.25, label="95% interval")
        axes.set(title="9x9/10 with an opening", xlabel="steps", ylabel="games won", ylim=(0, 1))
        axes.xaxis.set_major_formatter("{x:,.0f}")
        axes.yaxis.set_major_formatter(PercentFormatter(1))
        axes.grid(alpha=0.3)
        axes.legend(loc="lower right")
        figure.savefig(picture, dpi=110)
