"""Every notebook in examples/ runs from top to bottom, and shows what its text says."""

import re
import textwrap
from pathlib import Path

import nbclient
import nbformat
import pytest
from claims import CLAIMS, HELPERS
from hosting import PATIENCE_SECONDS
from lab import private_environment

NOTEBOOKS = sorted((Path(__file__).parents[3] / "examples").glob("*.ipynb"))

# What each must print, in this order.
PRINTED = {
    "1_layers_and_flood_fill": r"Seed 0, .* your board.*All 200 boards match",
    "2_from_deduction_to_probability": r"\d layouts fit.*\d layouts fit.*1000 samples",
    "3_writing_an_agent": r"two rules +\d\d\.\d%.*best +9\d\.\d%.*safest +9\d\.\d%[^\n]* 0\n",
    "4_from_constraints_to_sat": r"numbers in all.* group: .*( agree with the engine .*){5}",
}
WIDGET = "application/vnd.jupyter.widget-view+json"


def with_checks(cells, claims):
    """The cells, with each claim's check after the code that the claim introduces."""
    claims, due = dict(claims), []
    yield nbformat.v4.new_code_cell(HELPERS)
    for cell in cells:
        yield cell
        if cell.cell_type == "markdown":
            due += [claims.pop(words) for words in list(claims) if words in cell.source]
        while cell.cell_type == "code" and due:
            yield nbformat.v4.new_code_cell(textwrap.dedent(due.pop(0)))
    assert (claims, due) == ({}, []), "the lesson no longer says this"


def test_every_lesson_is_there():
    assert [path.stem for path in NOTEBOOKS] == list(PRINTED)


@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)
def test_lesson(path, tmp_path, monkeypatch):
    for name, value in private_environment(tmp_path).items():
        monkeypatch.setenv(name, value)
    notebook = nbformat.read(path, as_version=4)
    cells = [cell for cell in notebook.cells if cell.cell_type == "code"]
    assert not any(cell.outputs or cell.execution_count for cell in cells), "clear its outputs"

    notebook.cells = list(with_checks(notebook.cells, CLAIMS[path.stem]))
    nbclient.execute(
        notebook, cwd=tmp_path, timeout=5 * PATIENCE_SECONDS, startup_timeout=PATIENCE_SECONDS
    )
    outputs = [output for cell in cells for output in cell.outputs]
    assert [output.text for output in outputs if output.get("name") == "stderr"] == []
    assert re.search(PRINTED[path.stem], "".join(out.get("text", "") for out in outputs), re.S)
    boards = [out.data for out in outputs if "Mine" in out.get("data", {}).get("text/plain", "")]
    boards = [board for board in boards if WIDGET not in board]
    assert len(boards) >= 4
    assert all(board["image/svg+xml"].startswith("<svg") for board in boards)
