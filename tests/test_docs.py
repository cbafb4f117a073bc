"""The examples in the docs and docstrings run as shown, and help() has something to show."""

import ast
import importlib.metadata
import re
import shlex
import shutil
import subprocess
import sys

import minesweeper as ms
import pytest
from support.pages import PAGES, blocks, light_python, python_under, run_block, shell_lines
from support.paths import FIXTURES, ROOT
from support.public import described, examples, run_docstring

MODULES = ms, ms.display, ms.llm
# These only set a machine up, as the Makefile and the workflow do for every test.
SETTING_UP = re.compile(r"pip install|python -m venv|source \.venv/")


def commands(page):
    return [line for line in shell_lines(page) if re.match(r"minesweeper\b", line)]


@pytest.mark.parametrize("name", [name for module in MODULES for name in examples(module)])
def test_docstring_examples(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    run_docstring(name)


@pytest.mark.parametrize("page", [page for page in PAGES if any(light_python(page))])
def test_page_examples(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    variables = {"__name__": "__main__"}
    for block in light_python(page):
        run_block(block, variables)


@pytest.mark.parametrize("page", [page for page in PAGES if commands(page)])
def test_command_lines(page, tmp_path):
    samples = {"won.rawvf": "game.rawvf", "layout-v1.txt": "board.txt"}
    for fixture, sample in samples.items():
        shutil.copy(FIXTURES / fixture, tmp_path / sample)
    (tmp_path / "position.txt").write_text("1....\n" + ".....\n" * 4)
    agent = "def policy(boards): return boards[:, 9].reshape(len(boards), -1).argmax(1)"
    (tmp_path / "agent.py").write_text(agent)
    for line in commands(page):
        command = [sys.executable, "-m", "minesweeper", *shlex.split(line, comments=True)[1:]]
        result = subprocess.run(command, cwd=tmp_path, input=b"", capture_output=True, timeout=300)
        assert (result.returncode, result.stderr) == (0, b""), line


def calls_in_tests(*functions):
    """The positional arguments of each call that a test spells out in full."""
    for file in ROOT.glob("tests/**/test_*.py"):
        for node in ast.walk(ast.parse(file.read_text("utf-8"))):
            is_call = isinstance(node, ast.Call) and getattr(node.func, "id", "") in functions
            if is_call and all(isinstance(argument, ast.Constant) for argument in node.args):
                yield [argument.value for argument in node.args]


def test_no_code_in_the_manual_goes_unrun():
    """What the tests above leave out, another test must take from its page by name."""
    run = {block for page in PAGES for block in light_python(page)}
    run.update(*(python_under(*call) for call in calls_in_tests("run_page", "python_under")))
    every = [block for page in PAGES for block in blocks(page)]
    assert [it for it in every if it not in run and it.language not in ("sh", "text", "json")] == []
    assert [it for it in every if it not in run and ">>>" in it.code] == []

    beginnings = list(calls_in_tests("shell_command"))
    for page in PAGES:
        taken = tuple(beginning for named, beginning in beginnings if named == page)
        others = set(shell_lines(page)) - set(commands(page))
        assert [it for it in others if not it.startswith(taken) and not SETTING_UP.match(it)] == []


def test_the_manual_installs_only_extras_that_exist_and_never_by_name():
    texts = "".join(path.read_text("utf-8") for path in PAGES.values())
    assert not re.search(r"pip install ['\"]?minesweeper[\w\[\],-]*(?![\w\[\],-]* ?@)", texts)
    extras = set(re.findall(r"\w+", " ".join(re.findall(r"pip install '\.\[(.*?)\]", texts))))
    provided = importlib.metadata.metadata("minesweeper-rs").get_all("Provides-Extra")
    assert set() < extras <= set(provided)


def test_every_public_name_has_a_docstring():
    names = {name for name in vars(ms) if not name.startswith("_")}
    assert names == {*ms.__all__, "display", "llm"}
    public = dict(pair for module in MODULES for pair in described(module))
    samples = "Minefield.reveal", "Minefield.flood", "Position.load", "llm.dataset"
    assert {f"minesweeper.{name}" for name in samples} < set(public)
    assert [name for name, value in public.items() if not value.__doc__] == []
