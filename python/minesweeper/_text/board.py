"""A board as plain text, with its rows and columns numbered."""

from collections.abc import Sequence


def labelled(cells: Sequence[Sequence[str]]) -> str:
    """A grid under its column numbers and beside its row numbers."""
    columns = [str(col) for col in range(len(cells[0]))]
    width = max(len(cell) for row in (columns, *cells) for cell in row)
    margin = len(str(len(cells) - 1))

    def line(label: object, edge: str, row: Sequence[str]) -> str:
        return f"{label:>{margin}} {edge} " + " ".join(cell.rjust(width) for cell in row)

    rule = " " * margin + " +" + "-" * (len(columns) * (width + 1))
    rows = (line(number, "|", row) for number, row in enumerate(cells))
    return "\n".join([line("", " ", columns), rule, *rows])
