"""One episode after another, for an adapter to build on."""

from typing import Any, cast

import minesweeper._core as _core

from .extending import extends_in_place
from .field import Minefield
from .keywords import Games, Mines
from .options import Options, source_of


@extends_in_place
class Environment(_core.Environment):
    """Deals one game after another onto one `Minefield`, and counts and pays the steps made on it.

    `ms.MinesweeperEnv` is this in Gymnasium's terms. Build on it for a trainer that has other
    terms, or on `ms.MinefieldBatch.play` for many games at once.

    Args:
        options: An `ms.Options`, which says what games to deal and what their steps pay.
        field, seed, steps, skips: Where to go on from, as `state` gives them.

    >>> environment = Environment(Options(mines=0))
    >>> blank = environment.reset(seed=0)
    >>> step = Step(*environment.step(40))
    >>> step.reward, step.won, environment.step(40)
    (2.0, True, None)
    """

    def __new__(
        cls,
        options: Options,
        field: Minefield | None = None,
        seed: int | None = None,
        steps: int | None = None,
        skips: int = 0,
    ) -> "Environment":
        return cls._new(options, field, seed, steps, skips)

    @property
    def field(self) -> Minefield:
        """The game being played. It is one object for the environment's life, with live views."""
        return cast("Minefield", self._field())

    @property
    def state(self) -> dict[str, Any]:
        """The keywords with which the constructor goes on from here, on the same field.

        `seed` drew the last game, `steps` is None unless an episode is running, and `skips` counts
        the calls of `skip` in a row.
        """
        seed, steps, skips = self._progress()
        progress = {"seed": seed, "steps": steps, "skips": skips}
        return {"options": self.options, "field": self.field, **progress}

    def configure(self, *, mines: Mines | None = None, pool: Games | None = None) -> None:
        """Change the option `mines` or `pool` from the next `reset` on, as a batch does."""
        self._configure(*source_of(mines, pool))

    def __reduce__(self) -> tuple[Any, ...]:
        # A pickle is a call of the public constructor, and so needs no version.
        return Environment, tuple(self.state.values())
