"""Hints and the steps of proofs, with the sentences that they are told in."""

import dataclasses
import functools
import itertools
from collections.abc import Iterable, Iterator
from typing import Any, Literal, NamedTuple

from .values import Cell


class Sentence(NamedTuple):
    """One sentence of an `ms.Hint` or an `ms.Deduction`, with the cells to mark while it is shown.

    Attributes:
        text: The sentence, with its full stop.
        numbers: The `(row, col)` of each open number that it names, in row order.
        cells: The `(row, col)` of each hidden cell that it names, in row order.

    >>> Position([[1, -1]], mines=1).hint().sentences  # doctest: +NORMALIZE_WHITESPACE
    (Sentence(text='The 1 at (0, 0) touches only 1 hidden cell, so (0, 1) is a mine.',
              numbers=((0, 0),), cells=((0, 1),)),)
    """

    text: str
    numbers: tuple[Cell, ...]
    cells: tuple[Cell, ...]


class _Told:
    """Gives a reason its `sentences`. Most callers never ask, so they are built on first use."""

    _outline: bytes | None = None

    @functools.cached_property
    def sentences(self: Any) -> tuple[Sentence, ...]:
        """The `text` as `Sentence`s, in order. Joined by spaces, they are the text.

        A value that was made by hand, or stored by an older release, has its whole text as one
        sentence, which names its `because` and its `cell`.
        """
        if self._outline is None:
            return (Sentence(self.text, self.because, (self.cell,)),)
        return tuple(_sentences(self.text, self._outline))

    def __getstate__(self) -> dict[str, Any]:
        # The outline is private, so a pickle holds the sentences in its place.
        state = vars(self) | {"sentences": self.sentences}
        state.pop("_outline", None)
        return state


class _HintFields(NamedTuple):
    cell: Cell
    is_mine: bool
    probability: float
    because: tuple[Cell, ...]
    text: str


class Hint(_HintFields, _Told):
    """What `ms.Position.hint` says about one cell: a named tuple that also has `sentences`.

    Attributes:
        cell: Its `(row, col)`.
        is_mine: True to flag it, and False to reveal it.
        probability: Its chance of being a mine: 0.0 or 1.0, unless the hint is a guess.
        because: The `(row, col)` of each number that the reason uses.
        text: The reason, in words.
    """

    def with_sentences(self, sentences: Iterable[Sentence]) -> "Hint":
        """A copy that is told in these sentences. Its `text` is joined from them."""
        sentences = tuple(sentences)
        hint = self._replace(text=" ".join(sentence.text for sentence in sentences))
        vars(hint)["sentences"] = sentences
        return hint


@dataclasses.dataclass(frozen=True)
class Deduction(_Told):
    """One step of a proof, as `ms.Position.explain` gives them. It has `sentences` too.

    Attributes:
        cell: The `(row, col)` that it settles.
        is_mine: Whether that is a mine, or safe.
        kind: The reasoning that this step takes. A "single" step says that one number has all its
            mines, or only just room for them. A "pair" names the cells that two numbers share, and
            counts those outside. A "group" supposes the opposite, and follows it to a number that
            cannot be met. Only a "total" uses the mine total, and it usually needs an earlier step
            for every mine found so far.
        because: The `(row, col)` of each number that it uses, beside the steps before it, in row
            order.
        text: The reason, in words. An argument is summed up in one sentence if it needs over 64
            numbers or over three levels of cases, or if a fixed amount of search does not find it.
            The step is still exact.
        pattern: What players call a pair step, such as "1-2-1", or None. Its two numbers must stand
            side by side in such a run, and every undecided cell that the run touches must lie in
            the one line beside it. The mines of earlier steps are first taken off the numbers, and
            the longest pattern that fits is named.
    """

    cell: Cell
    is_mine: bool
    kind: Literal["single", "pair", "group", "total"]
    because: tuple[Cell, ...]
    text: str
    pattern: Literal["1-1", "1-2", "1-2-1", "1-2-2-1"] | None


def hint_of(fields: tuple[Any, ...]) -> Hint:
    """The hint that the engine gave as plain values."""
    cell, is_mine, probability, because, text, outline = fields
    hint = tuple.__new__(Hint, (cell, is_mine, probability, tuple(because), text))
    hint._outline = outline
    return hint


def proof_of(steps: Iterable[tuple[Any, ...]]) -> tuple[Deduction, ...]:
    """The proof that the engine gave as plain values."""
    proof = []
    for cell, is_mine, kind, because, text, pattern, outline in steps:
        # A frozen dataclass's own `__init__` takes longer than the engine does for a simple step.
        step = object.__new__(Deduction)
        held = step.__dict__
        held["cell"], held["is_mine"], held["kind"] = cell, is_mine, kind
        held["because"], held["pattern"] = tuple(because), pattern
        held["text"], held["_outline"] = text, outline
        proof.append(step)
    return tuple(proof)


def _sentences(text: str, outline: bytes) -> Iterator[Sentence]:
    """Cuts `text` as the engine's outline says. `Outline` in src/python/proofs.rs has its form."""
    values = iter(memoryview(outline).cast("I"))

    def take_cells() -> tuple[Cell, ...]:
        return tuple(itertools.islice(zip(values, values, strict=True), next(values)))

    start = 0
    for length in values:
        yield Sentence(text[start : start + length], take_cells(), take_cells())
        start += length + 1
