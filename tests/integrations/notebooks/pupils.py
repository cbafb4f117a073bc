"""What pupils do to the lessons. For each attempt: its edits, and what the lesson must then print.

An edit replaces some text of a code cell, and the whole lesson is then run from the top.
"""

from typing import NamedTuple


class Attempt(NamedTuple):
    printed: str
    edits: tuple[tuple[str, str], ...] = ()


def flood(condition):
    """Finishes `my_flood` by recursion, into each neighbouring `cell` that meets the condition."""
    return (
        "    # If that cell is a 0, its neighbours are safe. Go on from here.",
        f"    for cell in neighbours(field, row, col):\n"
        f"        if {condition}:\n"
        f"            my_flood(field, *cell)",
    )


FORGETFUL_LOOP = """
    waiting = [(row, col)]
    while waiting:
        field.reveal(*(cell := waiting.pop()))
        if field.counts[cell] == 0:
            waiting.extend(neighbours(field, *cell))
"""

RISKS = "return np.select([safe, mines, hidden], [0, 1, 0.5], default=np.inf)"
EXACT_RISKS = "return np.where(hidden, ms.probabilities(counts, mines=10), np.inf)"
# This still misses safe cells, but guesses where it has fewest open neighbours.
BETTER_GUESSES = RISKS.replace("0.5]", "0.5 + around(~hidden) / 100]")

LAST_LINE = "display.svg(last, heat=last.probabilities())"
ELIMINATION = """
from fractions import Fraction

def settle_by_elimination(constraints):
    columns, A, b = as_matrix(constraints)
    rows, pivots = np.column_stack([A, b]).astype(object) * Fraction(1), []
    for k in range(len(columns)):
        for i in [i for i in range(len(rows)) if rows[i, k] and i not in pivots][:1]:
            pivot = rows[i] / rows[i, k]
            rows -= np.outer(rows[:, k], pivot)
            rows[i] = pivot
            pivots.append(i)
    known = {}
    for *row, total in [*rows, *-rows]:
        if total == sum(a for a in row if a > 0):
            known |= {cell: a > 0 for cell, a in zip(columns, row) if a}
    return known

check(settle_by_elimination, tier=3)
"""
COUNTING = """
(variables, solver), found = as_formula(last.constraints()), 0
while solver.check() == z3.sat:
    found += 1
    model = solver.model()
    solver.add(z3.Or([it != z3.is_true(model[it]) for it in variables.values()]))
print(found, "layouts found")
"""

BOTH_FLOODS_MATCH = r"All 200 boards match.*All 200 boards match"
AGREEMENT = r"(settle_by_\w+ agrees with the engine at tier \d on 100 puzzles.\s+){3}"

ATTEMPTS = {
    "1_layers_and_flood_fill": {
        "as shipped": Attempt(r"Seed 0, click \(0, 0\): you opened 1 of .*All 200 boards match"),
        "solved": Attempt(
            BOTH_FLOODS_MATCH,
            (
                flood("field.counts[row, col] == 0 and not field.revealed[cell]"),
                ("waiting.pop()", "waiting.pop(0)"),
            ),
        ),
        "floods past the numbers": Attempt(
            r"Seed 0, .*: you opened the mine at \(\d, \d\)", (flood("not field.revealed[cell]"),)
        ),
        "floods in circles": Attempt(
            r"Seed 0, .*: your flood never ends", (flood("field.counts[row, col] == 0"),)
        ),
        "loops in circles": Attempt(
            r"Seed 0, .*: your flood never ends", ((flood("")[0], FORGETFUL_LOOP),)
        ),
    },
    "2_from_deduction_to_probability": {
        "as shipped": Attempt(r"\d layouts fit.*\d layouts fit.*1000 samples: off by up to 0.0"),
        "solved": Attempt(
            r"10000 samples: off by up to 0.0[01]",
            (("counts, mines=3", "counts, mines=12"), ("10, 100, 1000:", "100, 10_000:")),
        ),
        # The error names the cause, and the cells after it still run.
        "too few mines": Attempt(
            r"InconsistentPositionError: [^\n]*mines.*1000 samples",
            (("counts, mines=3", "counts, mines=2"),),
        ),
    },
    "3_writing_an_agent": {
        "as shipped": Attempt(
            r"two rules +\d\d\.\d%.*best +9\d\.\d%.*In \d\d of 100 .*safest +9\d\.\d%[^\n]* 0\n"
        ),
        "solved": Attempt(r"two rules +9\d\.\d%[^\n]* 0\n.*In 0 of ", ((RISKS, EXACT_RISKS),)),
        "half solved": Attempt(
            r"In \d\d of 100 ", ((RISKS, BETTER_GUESSES), ("avoidable[:1]", "avoidable[:5]"))
        ),
        "clicks open cells": Attempt(
            r"two rules +\d\.\d%[^\n]*\n +\d+ games never ended: the agent kept clicking open",
            ((", default=np.inf", ""),),
        ),
    },
    "4_from_constraints_to_sat": {
        "as shipped": Attempt(rf"numbers in all.* group: .*{AGREEMENT}"),
        "solved": Attempt(
            rf"{AGREEMENT}(\d+) layouts fit\s+settle_by_elimination has \(\d, \d\) as unsettled"
            r".*\s\2 layouts found",
            (
                (
                    "last = positions[-1]",
                    "last = min(positions[-20:], key=ms.Position.count_layouts)",
                ),
                (LAST_LINE, ELIMINATION + COUNTING),
            ),
        ),
        "mines and safe cells swapped": Attempt(
            r"settle_by_sat has \(\d, \d\) as (safe|a mine) in puzzle 0.\s+At tier 3, the engine",
            (("cell: layout[cell]", "cell: not layout[cell]"),),
        ),
        "returns nothing": Attempt(
            r"forgetful gave None for puzzle 0, and not a dict.\s+It must `return`",
            ((LAST_LINE, "def forgetful(constraints): {}\ncheck(forgetful, tier=3)"),),
        ),
    },
}
