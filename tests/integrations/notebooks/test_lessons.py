"""Each lesson runs from top to bottom: as shipped, with its exercises solved, and with mistakes."""

import re
import textwrap
from pathlib import Path

import nbclient
import nbformat
import pytest
from claims import AFTER_ANY_ATTEMPT, CLAIMS, HELPERS
from hosting import PATIENCE_SECONDS
from jupyter_client import AsyncKernelManager
from jupyter_core.utils import run_sync
from lab import private_environment
from pupils import ATTEMPTS

EXAMPLES = Path(__file__).parents[3] / "examples"
WIDGET = "application/vnd.jupyter.widget-view+json"


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    """Runs notebooks one after another in one kernel, which is cleared before each."""
    home, manager = tmp_path_factory.mktemp("lessons"), AsyncKernelManager()

    def run(notebook):
        notebook.cells.insert(0, nbformat.v4.new_code_cell("%reset -f"))
        client = nbclient.NotebookClient(notebook, manager, timeout=PATIENCE_SECONDS)
        client.allow_errors, client.startup_timeout = True, PATIENCE_SECONDS
        client.execute(cwd=home)
        client.kc.stop_channels()

    with pytest.MonkeyPatch.context() as patch:
        for name, value in private_environment(home).items():
            patch.setenv(name, value)
        yield run
        run_sync(manager.shutdown_kernel)(now=True)


def read(lesson):
    return nbformat.read(EXAMPLES / f"{lesson}.ipynb", as_version=4)


def code_cells(notebook):
    return [cell for cell in notebook.cells if cell.cell_type == "code"]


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


def test_every_lesson_is_tested_and_is_saved_without_outputs():
    assert sorted(path.stem for path in EXAMPLES.glob("*.ipynb")) == list(ATTEMPTS)
    for lesson in ATTEMPTS:
        assert not any(cell.outputs or cell.execution_count for cell in code_cells(read(lesson)))


@pytest.mark.parametrize(
    ("lesson", "name"), [(lesson, name) for lesson in ATTEMPTS for name in ATTEMPTS[lesson]]
)
def test_lesson(lesson, name, run):
    notebook, attempt = read(lesson), ATTEMPTS[lesson][name]
    cells = code_cells(notebook)
    for old, new in attempt.edits:
        [cell] = [cell for cell in cells if old in cell.source]
        cell.source = cell.source.replace(old, new)
    claims = {
        words: check
        for words, check in CLAIMS[lesson].items()
        if not attempt.edits or words in AFTER_ANY_ATTEMPT
    }
    notebook.cells = list(with_checks(notebook.cells, claims))
    run(notebook)

    outputs = [output for cell in code_cells(notebook) for output in cell.outputs]
    errors = [out for out in outputs if out.output_type == "error"]
    assert ["\n".join(out.traceback) for out in errors if out.ename not in attempt.printed] == []
    assert [out.text for out in outputs if out.get("name") == "stderr"] == []
    printed = "".join(
        f"{out.ename}: {out.evalue}\n" if out in errors else out.get("text", "") for out in outputs
    )
    assert re.search(attempt.printed, printed, re.S), printed
    boards = [out.data for out in outputs if "Mine" in out.get("data", {}).get("text/plain", "")]
    boards = [board for board in boards if WIDGET not in board]
    assert len(boards) >= (2 if attempt.edits else 4)
    assert all(board["image/svg+xml"].startswith("<svg") for board in boards)
