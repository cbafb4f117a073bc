"""The layering that docs/architecture.md describes."""

import ast
import re
from pathlib import Path

import minesweeper as ms
import pytest
from support.paths import ROOT

PACKAGE = Path(ms.__file__).parent
# The modules that wrap the compiled engine. Every other one is a front end.
BINDINGS = {"__init__.py", "_engine", "_rl", "_sb3"}
FRONT_ENDS = [
    path
    for path in sorted(PACKAGE.rglob("*.py"))
    if path.relative_to(PACKAGE).parts[0] not in BINDINGS
]
PRIVATE_ATTRIBUTES = {
    name
    for value in (ms.Minefield, ms.MinefieldBatch, ms.Position, ms.Rules, ms.MinesweeperEnv())
    for name in dir(value)
    if re.match(r"_[a-z].*[a-z]$", name)
}


def private_names(source):
    """What a module takes from the engine that is not public."""
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.ImportFrom | ast.Import):
            yield from re.findall(r"\b(?:_core|_values)\b", ast.unparse(node))
        elif isinstance(node, ast.Attribute) and ast.unparse(node.value) not in ("self", "super()"):
            yield from {node.attr} & {"_core", *PRIVATE_ATTRIBUTES}


def test_front_ends_use_public_names_alone():
    assert set(private_names("from .._core import x\nenv._engine")) == {"_core", "_engine"}
    assert len(FRONT_ENDS) > 50
    found = {str(path): set(private_names(path.read_text("utf-8"))) for path in FRONT_ENDS}
    assert {path: names for path, names in found.items() if names} == {}


@pytest.mark.parametrize("name", ms.__all__)
def test_every_public_name_is_in_the_manual(name):
    pages = (page.read_text("utf-8") for page in (ROOT / "docs").glob("*.md"))
    assert any(re.search(rf"(`|ms\.){name}\b", page) for page in pages)
