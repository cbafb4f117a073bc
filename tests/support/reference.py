"""The rules written plainly, with sets of cells, for the engine to be compared with."""

import itertools

import numpy as np


class GameOver(Exception):
    pass


def cells_of(layer):
    return {(int(row), int(col)) for row, col in np.argwhere(layer)}


class Reference:
    def __init__(self, layout, flood=True, revealed=()):
        self.rows, self.cols = layout.shape
        self.cells = set(itertools.product(range(self.rows), range(self.cols)))
        self.mines, self.flood = cells_of(layout), flood
        self.open, self.flags, self.exploded = set(revealed), set(), None
        self.moves, self.earlier = [], []

    def neighbours(self, cell):
        """In row order."""
        row, col = cell
        block = itertools.product((row - 1, row, row + 1), (col - 1, col, col + 1))
        return [other for other in block if other != cell and other in self.cells]

    def number(self, cell):
        return sum(other in self.mines for other in self.neighbours(cell))

    @property
    def status(self):
        if self.exploded:
            return "LOST"
        if self.open == self.cells - self.mines:
            return "WON"
        return "PLAYING" if self.open else "READY"

    def is_shut(self, cell):
        return cell not in self.open and cell not in self.flags

    def targets(self, kind, cell):
        if kind == "unflag":
            return [cell] if cell in self.flags else []
        if kind != "chord":
            return [cell] if self.is_shut(cell) else []
        around = self.neighbours(cell)
        if cell in self.open and len(self.flags.intersection(around)) == self.number(cell):
            return [other for other in around if self.is_shut(other)]
        return []

    def play(self, kind, cell):
        targets = self.targets(kind, cell)
        if not targets:
            return 0
        if self.status in ("WON", "LOST"):
            raise GameOver
        self.moves.append((kind, *cell))
        self.earlier.append((set(self.open), set(self.flags)))
        if kind in ("flag", "unflag"):
            self.flags ^= {cell}
            return 0
        before = len(self.open)
        self.exploded = next((target for target in targets if target in self.mines), None)
        pending = [target for target in targets if target not in self.mines]
        while pending:
            cell = pending.pop()
            if self.is_shut(cell):
                self.open.add(cell)
                if self.flood and self.number(cell) == 0:
                    pending += self.neighbours(cell)
        return len(self.open) - before

    def undo(self):
        if not self.moves:
            return False
        self.moves.pop()
        self.open, self.flags = self.earlier.pop()
        self.exploded = None
        return True

    def counts(self):
        counts = np.full((self.rows, self.cols), -1)
        for cell in self.open:
            counts[cell] = self.number(cell)
        return counts

    def text(self):
        symbols = np.where((counts := self.counts()) < 0, ".", counts.astype(str))
        for cell in self.flags:
            symbols[cell] = "F"
        if self.exploded:
            symbols[self.exploded] = "!"
        return "\n".join(map("".join, symbols))

    def metrics(self):
        safe = self.cells - self.mines
        zeros = {cell for cell in safe if self.number(cell) == 0}
        lone = {cell for cell in safe - zeros if zeros.isdisjoint(self.neighbours(cell))}
        return self.regions(zeros) + len(lone), self.regions(zeros), self.regions(lone)

    def regions(self, cells):
        left, regions = set(cells), 0
        while left:
            regions += 1
            pending = [left.pop()]
            while pending:
                found = left.intersection(self.neighbours(pending.pop()))
                left -= found
                pending += found
        return regions
