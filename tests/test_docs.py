"""The examples in the docs and docstrings run as shown, and help() has something to show."""

import inspect
import re
import shlex
import shutil
import subprocess
import sys
import types

import minesweeper as ms
import pytest
from support.pages import PAGES, blocks, light_python, run_block, run_examples
from support.paths import FIXTURES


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
DOCSTRINGS = {name: inspect.getdoc(value) or "" for name, value in PUBLIC.items()}
# The integration tests run the commands that need PyTorch.
COMMAND = re.compile(r"^minesweeper\b(?! evaluate (?:examples/|runs/|supervised|reward))(.*)", re.M)


def command_lines(page):
    shell = (block.code for block in blocks(page) if block.language == "sh")
    return COMMAND.findall("".join(shell).replace("\\\n", ""))


@pytest.mark.parametrize("name", [name for name, text in DOCSTRINGS.items() if ">>>" in text])
def test_docstring_examples(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    module = {"llm": ms.llm, "display": ms.display}.get(name.partition(".")[0], ms)
    run_examples(DOCSTRINGS[name].replace("```", ""), name, vars(ms) | vars(module))


@pytest.mark.parametrize("page", [page for page in PAGES if any(light_python(page))])
def test_page_examples(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    variables = {"__name__": "__main__"}
    is_new = "/" in page or page in ("tutorial.md", "switching.md", "figures.md", "index.md")
    old = (block for block in blocks(page) if ">>>" in block.code)
    for block in light_python(page) if is_new else old:
        run_block(block, variables)


@pytest.mark.parametrize("page", [page for page in PAGES if command_lines(page)])
def test_command_lines(page, tmp_path):
    samples = {"won.rawvf": "game.rawvf", "layout-v1.txt": "board.txt"}
    for fixture, sample in samples.items():
        shutil.copy(FIXTURES / fixture, tmp_path / sample)
    (tmp_path / "position.txt").write_text("1....\n" + ".....\n" * 4)
    agent = "def policy(boards): return boards[:, 9].reshape(len(boards), -1).argmax(1)"
    (tmp_path / "agent.py").write_text(agent)
    for line in command_lines(page):
        command = [sys.executable, "-m", "minesweeper", *shlex.split(line, comments=True)]
        result = subprocess.run(command, cwd=tmp_path, input=b"", capture_output=True, timeout=300)
        assert (result.returncode, result.stderr) == (0, b""), line


def test_every_public_name_has_a_docstring():
    names = {name for name in vars(ms) if not name.startswith("_")}
    assert names == {*ms.__all__, "display", "llm"}
    assert {"Minefield.reveal", "Minefield.flood", "Position.load", "llm.dataset"} < set(PUBLIC)
    assert [name for name, value in PUBLIC.items() if not value.__doc__] == []
