"""The examples in the docs and docstrings run as shown, and help() has something to show."""

import doctest
import inspect
from pathlib import Path

import minesweeper as ms
import pytest

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
TEXTS = {page.name: page.read_text("utf-8").replace("```", "") for page in PAGES}
TEXTS |= {name: inspect.getdoc(getattr(ms, name)) for name in ms.__all__}


@pytest.mark.parametrize("name", [name for name, text in TEXTS.items() if ">>>" in text])
def test_examples(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    examples = doctest.DocTestParser().get_doctest(TEXTS[name], dict(vars(ms)), name, None, 0)
    assert doctest.DocTestRunner().run(examples).failed == 0


def test_every_public_name_has_a_docstring():
    assert {name for name in vars(ms) if not name.startswith("_")} == {*ms.__all__, "display"}
    for cls in ms.Minefield, ms.MinefieldBatch, ms.MinesweeperEnv, ms.MinesweeperVectorEnv:
        public = {name: member for name, member in vars(cls).items() if not name.startswith("_")}
        assert [name for name, member in public.items() if not member.__doc__] == []
