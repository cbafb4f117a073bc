"""A policy that a person watches: its next move, its beliefs, and what to say of them."""

import contextlib
import functools
import random
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import DTypeLike, NDArray

from .._engine import Cell, Minefield, encode, percent
from .._engine.keywords import Encoding
from .._support.policies import Policy, asking, check_policy, taking_mines
from .heat import heat_values
from .playing import Odds, odds_of

# How long a choice is shown before it is made, when a policy plays on.
SAFE_SECONDS = 0.15
GUESS_SECONDS = 1.2


class PolicyError(ValueError):
    """A user's function raised, or gave an answer that cannot be used. The game is untouched."""


class Choice(NamedTuple):
    """A move that is not made yet. `odds` is the solver's, or None beyond its limit."""

    cell: Cell
    odds: Odds | None

    @property
    def risk(self) -> float | None:
        return None if self.odds is None else float(self.odds[self.cell])

    @property
    def seconds(self) -> float:
        return GUESS_SECONDS if self.risk else SAFE_SECONDS

    def in_words(self, field: Minefield, who: str) -> str:
        if (risk := self.risk) is None or self.odds is None:
            return f"{who} picks {self.cell}, where the odds are beyond the solver."
        if risk == 0:
            return f"{who} picks {self.cell}, which is safe."
        chance = "a certain mine" if risk == 1 else f"{percent(risk)} to be a mine"
        if len(safe := np.argwhere((self.odds == 0) & (field.position.counts < 0))):
            return f"{who} picks {self.cell}, {chance}, while {tuple(safe[0].tolist())} is safe."
        return f"{who} {'picks' if risk == 1 else 'guesses'} {self.cell}, {chance}."


class Agent:
    """Asks a policy as `evaluate` does, about one game at a time."""

    def __init__(
        self,
        policy: Policy = "best",
        *,
        encoding: Encoding = "counts",
        dtype: DTypeLike | None = None,
        channels_last: bool = False,
        batched: bool = True,
    ) -> None:
        check_policy(policy, batched)
        self._encode = functools.partial(
            encode, encoding=encoding, dtype=dtype, channels_last=channels_last
        )
        self._encode([[-1]], mines=0)  # A bad encoding is refused now, and not at a move.
        self._policy, self._batched = policy, batched
        self.uses_solver = isinstance(policy, str) and policy != "random"
        # A baseline has this method, and any policy may.
        beliefs = getattr(policy, "probabilities", None)
        self.beliefs: Callable[..., Any] | None = beliefs if callable(beliefs) else None

    def choose(self, field: Minefield) -> Choice:
        """The policy's next move in a game that is not over. Raises `PolicyError`."""
        position, policy = field.position, self._policy
        if not isinstance(policy, str):
            boards = self._encode(position.counts[None], mines=field.mines)
            ask = asking(policy, field.rules, batched=self._batched)
            with _blaming("The policy"):
                cell = divmod(int(ask(boards, np.array([field.mines]))[0]), field.cols)
        elif policy == "random":
            cell = divmod(int(random.choice(np.flatnonzero(position.counts < 0))), field.cols)
        else:
            cell = position.best_move(policy)
        if position.counts[cell] >= 0:
            raise PolicyError(f"The policy clicked {cell}, which is open already.")
        return Choice(cell, odds_of(position))


def heat_of(function: Callable[..., Any], field: Minefield, name: str) -> NDArray[np.float64]:
    """A value for each cell, from a function of one board's counts. Raises `PolicyError`."""
    counts = field.position.counts.copy()
    with _blaming(name):
        return heat_values(taking_mines(function)(counts, field.mines), field.shape)


@contextlib.contextmanager
def _blaming(name: str) -> Iterator[None]:
    try:
        yield
    except (Exception, SystemExit) as error:
        kind = "" if isinstance(error, PolicyError) else f"{type(error).__name__}: "
        cause = f"{kind}{error}".rstrip(":. ")
        notes = getattr(error, "__notes__", ())
        raise PolicyError(" ".join([f"{name} failed: {cause}.", *notes])) from error
