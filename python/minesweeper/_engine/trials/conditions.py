"""What the results of `evaluate` and `estimate` have in common."""

import dataclasses
import functools
import math
from statistics import NormalDist
from typing import Any, SupportsIndex

import numpy as np

from ..keywords import FirstClick, Mines, Start

Z_95 = NormalDist().inv_cdf(0.975)


@dataclasses.dataclass(frozen=True, kw_only=True)
class Conditions:
    """Which games a policy played, and how. A field that a stored result may lack has a default."""

    games: int
    rows: int
    cols: int
    mines: Mines | None
    first_click: FirstClick
    start: Start | None
    flood: bool
    no_guess: bool
    luck: bool = True
    seed: int
    pool: str | None = None
    max_steps: int | None = None
    guesses_only: bool = False

    def __reduce_ex__(self, protocol: SupportsIndex) -> str | tuple[Any, ...]:
        if self.luck:
            return super().__reduce_ex__(protocol)
        # A release that does not know the rule refuses it as an argument, but not as an attribute.
        return functools.partial(type(self), **vars(self)), (), vars(self)

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        for value in state.values():
            if isinstance(value, np.ndarray):
                value.flags.writeable = False

    def _report(self, win_rate: float, interval: tuple[float, float], **lines: str) -> str:
        mines = "various" if self.mines is None else "-".join(map(str, np.ravel(self.mines)))
        rules = (
            f"{self.rows}x{self.cols}/{mines}, first_click={self.first_click}, "
            f"start={self.start}, flood={self.flood}, no_guess={self.no_guess}"
        )
        if not self.luck:
            rules += ", luck=False"
        if self.max_steps is not None:
            rules += f", max_steps={self.max_steps}"
        rate = f"{win_rate:.2%} (95% interval {interval[0]:.2%} to {interval[1]:.2%})"
        lines = {"win rate": rate, **lines, "rules": rules}
        if self.guesses_only:
            lines["help"] = "guesses_only=True: the engine opened every provably safe cell"
        if self.pool is not None:
            lines["pool"] = self.pool
        return "\n".join(f"{name:10}{value}" for name, value in lines.items())


def wilson_interval(wins: float, games: float) -> tuple[float, float]:
    return _wilson_low(wins, games), 1 - _wilson_low(games - wins, games)


def _wilson_low(wins: float, games: float) -> float:
    if wins == 0:
        return 0.0
    spread = Z_95 * math.sqrt(wins * (games - wins) / games + Z_95**2 / 4)
    return max((wins + Z_95**2 / 2 - spread) / (games + Z_95**2), 0.0)
