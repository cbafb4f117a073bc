"""The result of an evaluation."""

import dataclasses

import numpy as np
from numpy.typing import NDArray

from ..field import Minefield
from .conditions import Conditions, wilson_interval


@dataclasses.dataclass(frozen=True, kw_only=True)
class Evaluation(Conditions):
    """How a policy did in `ms.evaluate`, and under which rules. `str()` gives a report.

    Attributes:
        games: How many were played: the wins, the three kinds of loss and the stalled.
        wins: How many were won.
        forced_losses: Losses where no cell was provably safe, or to a coin flip that had formed.
        avoidable_losses: The other losses where some cell was provably safe, and those where the
            one that was clicked was provably a mine.
        unclassified_losses: Losses in a position beyond the solver's limit.
        stalled: Games that were not over after `max_steps` clicks.
        max_steps: The option, or None if it was the default of `rows * cols`.
        lost_games: The first hundred losses, as `Minefield`s with their moves.
        won: Read-only bools, one for each game in order; None in an evaluation that was
            pickled before this was recorded.
        stalled_games: The first hundred that stalled, as `lost_games`.
        pool: A digest of the pool's layouts and open cells, in order; or None.
        first_click: The rule, or "any" under a pool.
        mines: The total or the range, or None if the games of a pool differ in it.

    The other attributes are the arguments of `ms.evaluate`.
    """

    wins: int
    forced_losses: int
    avoidable_losses: int
    unclassified_losses: int
    stalled: int
    lost_games: tuple[Minefield, ...] = dataclasses.field(repr=False, compare=False)
    won: NDArray[np.bool_] | None = dataclasses.field(default=None, repr=False, compare=False)
    stalled_games: tuple[Minefield, ...] = dataclasses.field(default=(), repr=False, compare=False)

    @property
    def win_rate(self) -> float:
        """The share of the games that were won."""
        return self.wins / self.games

    @property
    def interval(self) -> tuple[float, float]:
        """The 95% Wilson interval of the win rate."""
        return wilson_interval(self.wins, self.games)

    def __str__(self) -> str:
        losses = f"{self.forced_losses:,} forced, {self.avoidable_losses:,} avoidable"
        if self.unclassified_losses:
            losses += f", {self.unclassified_losses:,} unclassified"
        lines = {
            "games": f"{self.games:,}, seed {self.seed}: {self.wins:,} won, "
            f"{self.stalled:,} stalled",
            "losses": losses,
        }
        if self.stalled and self.max_steps is None:
            lines["stalled"] = "because the policy clicked open cells; see stalled_games"
        return self._report(self.win_rate, self.interval, **lines)
