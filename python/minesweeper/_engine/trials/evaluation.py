"""The result of an evaluation."""

import dataclasses
import math
from statistics import NormalDist
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..field import Minefield
from ..keywords import FirstClick, Mines

_Z = NormalDist().inv_cdf(0.975)


@dataclasses.dataclass(frozen=True, kw_only=True)
class Evaluation:
    """How a policy did in `evaluate`, and under which rules. `str()` gives a report.

    Attributes:
        games: How many were played: the wins, the three kinds of loss and the stalled.
        forced_losses: Losses where no cell was provably safe.
        avoidable_losses: Losses where some cell was provably safe, or the one that was
            clicked was provably a mine.
        unclassified_losses: Losses in a position beyond the solver's limit.
        stalled: Games that were not over after `max_steps` clicks.
        max_steps: The option, or None if it was the default of `rows * cols`.
        lost_games: The first hundred losses, as `Minefield`s with their moves.
        won: Read-only bools, one for each game in order; None in an evaluation that was
            pickled before this was recorded.
        stalled_games: The first hundred that stalled, as `lost_games`.
        pool: A digest of the pool's layouts and open cells, in order; or None.
        mines: The total or the range, or None if the games of a pool differ in it.

    The other attributes are the arguments of `evaluate`.
    """

    games: int
    wins: int
    forced_losses: int
    avoidable_losses: int
    unclassified_losses: int
    stalled: int
    rows: int
    cols: int
    mines: Mines | None
    first_click: FirstClick
    start: tuple[int, int] | None
    flood: bool
    no_guess: bool
    seed: int
    lost_games: tuple[Minefield, ...] = dataclasses.field(repr=False, compare=False)
    won: NDArray[np.bool_] | None = dataclasses.field(default=None, repr=False, compare=False)
    stalled_games: tuple[Minefield, ...] = dataclasses.field(default=(), repr=False, compare=False)
    pool: str | None = None
    max_steps: int | None = None

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        if self.won is not None:
            self.won.flags.writeable = False

    @property
    def win_rate(self) -> float:
        """The share of the games that were won."""
        return self.wins / self.games

    @property
    def interval(self) -> tuple[float, float]:
        """The 95% Wilson interval of the win rate."""
        return wilson_interval(self.wins, self.games)

    def __str__(self) -> str:
        low, high = self.interval
        losses = f"{self.forced_losses:,} forced, {self.avoidable_losses:,} avoidable"
        if self.unclassified_losses:
            losses += f", {self.unclassified_losses:,} unclassified"
        mines = "various" if self.mines is None else "-".join(map(str, np.ravel(self.mines)))
        lines = {
            "win rate": f"{self.win_rate:.2%} (95% interval {low:.2%} to {high:.2%})",
            "games": f"{self.games:,}, seed {self.seed}: {self.wins:,} won, "
            f"{self.stalled:,} stalled",
            "losses": losses,
            "rules": f"{self.rows}x{self.cols}/{mines}, first_click={self.first_click}, "
            f"start={self.start}, flood={self.flood}, no_guess={self.no_guess}",
        }
        if self.max_steps is not None:
            lines["rules"] += f", max_steps={self.max_steps}"
        elif self.stalled:
            lines["stalled"] = "because the policy clicked open cells; see stalled_games"
        if self.pool is not None:
            lines["pool"] = self.pool
        return "\n".join(f"{name:10}{value}" for name, value in lines.items())


def wilson_interval(wins: int, games: int) -> tuple[float, float]:
    return _wilson_low(wins, games), 1 - _wilson_low(games - wins, games)


def _wilson_low(wins: int, games: int) -> float:
    if wins == 0:
        return 0.0
    spread = _Z * math.sqrt(wins * (games - wins) / games + _Z**2 / 4)
    return (wins + _Z**2 / 2 - spread) / (games + _Z**2)
