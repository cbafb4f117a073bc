"""The layering that docs/internals/layout.md describes."""

import ast
import importlib.util
import re
from pathlib import Path

import minesweeper as ms

PACKAGE = Path(ms.__file__).parent
MODULES = [path for path in sorted(PACKAGE.rglob("*.py")) if path != PACKAGE / "__init__.py"]
# `_engine` is the Python half of the binding. Every other module is a front end.
FRONT_ENDS = [path for path in MODULES if path.relative_to(PACKAGE).parts[0] != "_engine"]
ENGINE_CLASSES = ms.Minefield, ms.MinefieldBatch, ms.Position, ms.Rules, ms.Options, ms.Environment
PRIVATE_ATTRIBUTES = {
    name for cls in ENGINE_CLASSES for name in dir(cls) if re.match(r"_[a-z].*[a-z]$", name)
}


def imports(path, source):
    """The full name of everything that a module imports."""
    package = ".".join(["minesweeper", *path.relative_to(PACKAGE).parts[:-1]])
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            yield from ((alias.name, None) for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            module = importlib.util.resolve_name("." * node.level + (node.module or ""), package)
            yield from ((module, alias.name) for alias in node.names)


def private_names(path, source):
    """What a module takes from the engine that is not public, the keywords' types aside."""
    for module, name in imports(path, source):
        if module == "minesweeper._engine":
            yield from {name} - {None, "__version__", *ms.__all__}
        elif re.match(r"minesweeper\.(_core|_engine\.(?!keywords$))", module):
            yield module
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Attribute) and ast.unparse(node.value) not in ("self", "super()"):
            yield from {node.attr} & {"_core", *PRIVATE_ATTRIBUTES}


def test_front_ends_use_public_names_alone():
    sample = "from .._core import x\nfrom .._engine import Rules, VERSION\nbatch._play"
    found = set(private_names(PACKAGE / "_rl" / "env.py", sample))
    assert found == {"minesweeper._core", "VERSION", "_play"}
    assert {"_rl", "_sb3", "_terminal"} < {path.parent.name for path in FRONT_ENDS}
    found = {str(path): set(private_names(path, path.read_text("utf-8"))) for path in FRONT_ENDS}
    assert {path: names for path, names in found.items() if names} == {}


def test_no_module_imports_from_the_top_of_the_package():
    assert ("minesweeper", "x") in imports(PACKAGE / "_rl" / "env.py", "from .. import x")
    sources = {path: path.read_text("utf-8") for path in MODULES}
    guilty = [path for path in MODULES if "minesweeper" in dict(imports(path, sources[path]))]
    assert guilty == []
