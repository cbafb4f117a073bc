"""What follows from a position, according to a SAT solver that shares nothing with the engine."""

import itertools

import numpy as np
import pytest

card = pytest.importorskip("pysat.card")
solvers = pytest.importorskip("pysat.solvers")

KINDS = ["single", "pair", "group", "total"]


class Oracle:
    """Each number's clauses hold only while its own switch is assumed."""

    def __init__(self, position):
        counts = position.counts
        self.shape, self.mines = counts.shape, position.mines
        hidden = [tuple(cell) for cell in np.argwhere(counts < 0).tolist()]
        self.variables = {cell: index for index, cell in enumerate(hidden, 1)}
        self.around = {}
        for row, col in np.argwhere(counts >= 0).tolist():
            block = itertools.product(range(row - 1, row + 2), range(col - 1, col + 2))
            if cells := [cell for cell in block if cell in self.variables]:
                self.around[row, col] = cells
        self.switches = {cell: index for index, cell in enumerate(self.around, len(hidden) + 1)}
        self.clauses = clauses = []
        for number, cells in self.around.items():
            off, mines = -self.switches[number], int(counts[number])
            literals = [self.variables[cell] for cell in cells]
            for chosen in itertools.combinations(literals, mines + 1):
                clauses.append([off, *(-literal for literal in chosen)])
            for chosen in itertools.combinations(literals, len(cells) - mines + 1):
                clauses.append([off, *chosen])
        total = card.CardEnc.equals(
            list(self.variables.values()),
            self.mines,
            top_id=len(hidden) + len(self.around),
            encoding=card.EncType.totalizer,
        )
        self.solvers = {
            False: solvers.Minisat22(bootstrap_with=clauses),
            True: solvers.Minisat22(bootstrap_with=clauses + total.clauses),
        }

    def allows(self, facts, numbers, total=False):
        """Whether some layout has these `(cell, is_mine)` facts and fits these numbers."""
        literals = [self.variables[cell] * (1 if is_mine else -1) for cell, is_mine in facts]
        return self.solvers[total].solve([self.switches[number] for number in numbers] + literals)

    def follows(self, cell, is_mine, known, numbers, total=False):
        return not self.allows([*known, (cell, not is_mine)], numbers, total)

    def certain(self, total):
        """The cells that all the numbers settle, and whether each is a mine."""
        assert self.allows([], self.around, total)
        model = set(self.solvers[total].get_model())
        cells = {cell: variable in model for cell, variable in self.variables.items()}
        for cell in list(cells):
            if cell in cells and not self.follows(cell, cells[cell], [], self.around, total):
                model = set(self.solvers[total].get_model())
                cells = {c: m for c, m in cells.items() if (self.variables[c] in model) == m}
                cells.pop(cell, None)
        return cells

    def tiers(self):
        """Each cell's tier, and for those that have one, whether they are mines."""
        truth, by_numbers = self.certain(total=True), self.certain(total=False)
        tiers, known = np.zeros(self.shape, np.int8), {}
        for tier in 1, 2:
            choices = [
                (numbers, set().union(*map(self.around.get, numbers)))
                for size in range(1, tier + 1)
                for numbers in itertools.combinations(self.around, size)
                # Two numbers with no cell in common say no more than each alone.
                if set.intersection(*(set(self.around[number]) for number in numbers))
            ]
            before = None
            while before != len(known):
                before = len(known)
                for numbers, cells in choices:
                    for cell in (cells & by_numbers.keys()) - known.keys():
                        facts = [(other, known[other]) for other in cells & known.keys()]
                        if self.follows(cell, truth[cell], facts, numbers):
                            tiers[cell], known[cell] = tier, truth[cell]
        for cell in truth.keys() - known.keys():
            tiers[cell] = 3 if cell in by_numbers else 4
        return tiers, truth

    def kind(self):
        """The kind of puzzle that the position is."""
        tiers, truth = self.tiers()
        lowest = min((tiers[cell] for cell in truth if not truth[cell]), default=None)
        return KINDS[lowest - 1] if lowest else "guess"

    def check(self, proof, given=()):
        """Every step follows from just what it cites, and no step or number is spare."""
        facts = [(step.cell, step.is_mine) for step in proof]
        assert len({step.cell for step in proof}) == len(proof)

        def holds(index, numbers, total, without=None):
            known = [fact for fact in facts[:index] if fact[0] != without]
            return self.follows(*facts[index], [*given, *known], numbers, total)

        for index, step in enumerate(proof):
            total = step.kind == "total"
            assert holds(index, step.because, total)
            if total:
                assert not holds(index, step.because, False)
            else:
                assert step.kind == KINDS[min(len(step.because), 3) - 1]
            if step.because:
                for fewer in itertools.combinations(step.because, len(step.because) - 1):
                    assert not holds(index, fewer, total)
            assert step is proof[-1] or any(
                not holds(later, user.because, user.kind == "total", without=step.cell)
                for later, user in enumerate(proof[index + 1 :], index + 1)
            )
