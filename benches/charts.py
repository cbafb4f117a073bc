"""Draws the charts of docs/figures.md from that page's own tables. Run it when they change.

It needs Matplotlib: `make .venv-trainers/created && .venv-trainers/bin/python benches/charts.py`.
"""

import itertools
from pathlib import Path

import matplotlib.pyplot as plt

DOCS = Path(__file__).parents[1] / "docs"
# The charts have no background, so these are tones that show on a white page and on a dark one.
INK, OURS, OURS_TOO, PEER = "#7d7d7d", "#2f80d8", "#1f9470", "#cc6420"
STYLE = {
    "font.size": 11,
    "text.color": INK,
    "axes.labelcolor": INK,
    "axes.edgecolor": INK,
    "xtick.color": INK,
    "ytick.color": INK,
    # Text stays text, and the same figures give the same file.
    "svg.fonttype": "none",
    "svg.hashsalt": "",
    "font.family": "sans-serif",
}


def table_under(heading: str) -> list[list[str]]:
    """The cells of the section's first table, with its head as the first row."""
    section = (DOCS / "figures.md").read_text("utf-8").split(f"\n## {heading}\n")[1]
    lines = itertools.dropwhile(lambda line: not line.startswith("|"), section.splitlines())
    head, _rule, *rows = itertools.takewhile(bool, lines)
    return [[cell.strip(" `") for cell in row.strip("|").split("|")] for row in (head, *rows)]


def draw(name: str, heading: str, colours: list[str], better: str) -> None:
    """Plots a row of the table for each colour, as dots, since a bar misleads on a log scale."""
    (measure, *boards), *rows = table_under(heading)
    figure, axes = plt.subplots(figsize=(6.4, 1.3 + 0.45 * len(boards)), layout="constrained")
    for (label, *cells), colour, marker in zip(rows, colours, "osD", strict=False):
        values = [float(cell.replace(",", "")) for cell in cells]
        axes.scatter(values, boards, color=colour, marker=marker, label=label, zorder=2)
        for cell, point in zip(cells, zip(values, boards, strict=True), strict=True):
            axes.annotate(
                cell, point, (0, 7), textcoords="offset points", ha="center", color=colour
            )
    axes.set(xscale="log", ylim=(len(boards) - 0.6, -0.8))
    axes.set_xlabel(f"{measure} (log scale; {better} is faster)")
    axes.margins(x=0.08)
    axes.xaxis.set_major_formatter("{x:,g}")
    axes.tick_params(which="minor", length=0)
    axes.tick_params(axis="y", length=0)
    axes.grid(axis="y", color=INK, alpha=0.3)
    axes.spines[["left", "top", "right"]].set_visible(False)
    figure.legend(loc="outside upper center", ncols=len(colours), frameon=False, handletextpad=0)
    figure.savefig(DOCS / "images" / name, transparent=True, metadata={"Date": None})


if __name__ == "__main__":
    with plt.rc_context(STYLE):
        draw("chart-stepping.svg", "Stepping", [OURS, OURS_TOO, PEER], better="right")
        draw("chart-solver.svg", "The solver", [OURS, PEER], better="left")
