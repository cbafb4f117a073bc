"""What the terminal games and the widget say about a `Review`."""

import collections
import math

from .._engine import Hint, Minefield, Review, ReviewedMove, Verdict, percent
from .._text.wording import plural
from .hints import advise
from .playing import rewound


def describe(field: Minefield, reviewed: ReviewedMove) -> str:
    """One of the game's moves and its verdict, such as "Reveal (4, 4): safe."."""
    kind, row, col = reviewed.move
    return f"{kind.title()} ({row}, {col}): {_verdict_on(field, reviewed)}"


def _verdict_on(field: Minefield, reviewed: ReviewedMove) -> str:
    if reviewed.verdict is Verdict.SAFE:
        return "safe."
    if reviewed.verdict is Verdict.UNKNOWN:
        return "too hard for the solver to judge."
    is_chord, safe_cell = reviewed.move.kind == "chord", reviewed.safe_cell
    risk = f"{percent(reviewed.risk)} to {'open' if is_chord else 'be'} a mine"
    if reviewed.risk == 1:
        risk = "certain to open a mine" if is_chord else "a certain mine"
    if reviewed.was_unavoidable:
        return (
            f"a guess that could not be avoided, {risk}. "
            f"{safe_cell} was safe, but no move had a better chance to win."
        )
    if reviewed.verdict is Verdict.NEEDLESS:
        return f"a needless risk, {risk}" + (f", while {safe_cell} was safe." if safe_cell else ".")
    if not is_chord and reviewed.risk > reviewed.least_risk:
        position = rewound(field, reviewed.number).position
        if reason := position.why_guess(reviewed.move.row, reviewed.move.col):
            return f"a forced guess, {risk}. {reason}"
    if percent(reviewed.least_risk) == percent(reviewed.risk):
        return f"a forced guess, {risk}."
    return f"a forced guess, {risk}; the safest cell was {percent(reviewed.least_risk)}."


def luck_to_tell(field: Minefield, review: Review) -> float | None:
    """The review's luck, or None if that is not the player's true chance to have got this far.

    A review takes every layout that fits as equally likely, which a no-guess game's are not.
    A game without luck has no such figure either.
    """
    return None if field.no_guess or not field.luck or math.isnan(review.luck) else review.luck


def luck_of(field: Minefield, review: Review, player: str = "You") -> str:
    """A sentence on the luck, or nothing if there is none to tell."""
    if (luck := luck_to_tell(field, review)) is None:
        return ""
    if luck == 1:
        return f"{player} needed no luck to get this far."
    # Enough guesses would round the luck down to 0, but they were lived through.
    chance = percent(max(luck, math.ulp(0)))
    article = "an" if chance.startswith(("8", "11%", "18%")) else "a"
    chance = {"<1%": "under a 1%", ">99%": "over a 99%"}.get(chance, f"{article} {chance}")
    return f"{player} had {chance} chance to get this far."


def summarise(field: Minefield, review: Review) -> str:
    """How the game ended, and how many moves there were of each verdict."""
    unavoidable = sum(reviewed.was_unavoidable for reviewed in review.moves)
    counts = collections.Counter(reviewed.verdict for reviewed in review.moves)
    parts = [
        plural(counts[Verdict.SAFE], "safe move"),
        plural(counts[Verdict.FORCED], "forced guess", "forced guesses"),
        plural(counts[Verdict.NEEDLESS] - unavoidable, "needless risk"),
    ]
    if unavoidable:
        parts.append(plural(unavoidable, "unavoidable guess", "unavoidable guesses"))
    if unknown := counts[Verdict.UNKNOWN]:
        parts.append(f"{unknown} too hard to judge")
    return f"{field.status.value.title() if field.done else 'Unfinished'}: {', '.join(parts)}."


def proof_for(field: Minefield, reviewed: ReviewedMove) -> list[Hint]:
    """The steps that prove the move's safe cell, or if it has none, the hint that was to be had.

    Raises `SolverLimitError` if the position is too hard.
    """
    before = rewound(field, reviewed.number)
    if reviewed.safe_cell:
        return advise(before, "explain", reviewed.safe_cell)
    return advise(before, "hint", reviewed.move[1:])
