"""The examples in the docs and docstrings run as shown, and help() has something to show."""

import doctest
import inspect
import re
import shlex
import shutil
import subprocess
import sys
import types

import minesweeper as ms
import pytest
from support.paths import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
TEXTS = {page.name: page.read_text("utf-8").replace("```", "") for page in PAGES}


def described(module):
    """Each public function and class of a module, and each method and property of those classes."""
    for name in module.__all__:
        value, prefix = getattr(module, name), f"{module.__name__}.".removeprefix("minesweeper.")
        if type(value) is not types.GenericAlias and callable(value):
            yield prefix + name, value
        for member in vars(value) if type(value) is type else ():
            found = getattr(value, member)
            is_described = inspect.isroutine(found) or inspect.isdatadescriptor(found)
            if is_described and not member.startswith("_"):
                yield f"{prefix}{name}.{member}", found


PUBLIC = dict(pair for module in (ms, ms.display, ms.llm) for pair in described(module))
TEXTS |= {name: inspect.getdoc(value) or "" for name, value in PUBLIC.items()}


@pytest.mark.parametrize("name", [name for name, text in TEXTS.items() if ">>>" in text])
def test_examples(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    module = {"llm": ms.llm, "display": ms.display}.get(name.partition(".")[0], ms)
    names = vars(ms) | vars(module)
    examples = doctest.DocTestParser().get_doctest(TEXTS[name], names, name, None, 0)
    assert doctest.DocTestRunner().run(examples).failed == 0


@pytest.mark.parametrize("name", ["README.md", "terminal.md", "evaluation.md", "teaching.md"])
def test_command_lines(name, tmp_path):
    samples = {"won.rawvf": "game.rawvf", "layout-v1.txt": "board.txt"}
    for fixture, sample in samples.items():
        shutil.copy(ROOT / "tests" / "fixtures" / fixture, tmp_path / sample)
    (tmp_path / "position.txt").write_text("1....\n" + ".....\n" * 4)
    agent = "def policy(boards): return boards[:, 9].reshape(len(boards), -1).argmax(1)"
    (tmp_path / "agent.py").write_text(agent)
    # The trained examples are run by the integration tests.
    lines = re.findall(r"^minesweeper\b(?![.:]| evaluate examples/)(.*)", TEXTS[name], re.M)
    assert lines
    for line in lines:
        command = [sys.executable, "-m", "minesweeper", *shlex.split(line, comments=True)]
        result = subprocess.run(command, cwd=tmp_path, input=b"", capture_output=True, timeout=300)
        assert (result.returncode, result.stderr) == (0, b""), line


def test_every_public_name_has_a_docstring():
    names = {name for name in vars(ms) if not name.startswith("_")}
    assert names == {*ms.__all__, "display", "llm"}
    assert {"Minefield.reveal", "Minefield.flood", "Position.load", "llm.dataset"} < set(PUBLIC)
    assert [name for name, value in PUBLIC.items() if not value.__doc__] == []
