"""The examples in the docstrings of what cannot be imported without PyTorch."""

import pytest
from minesweeper import baselines, sb3
from support.public import examples, run_docstring


@pytest.mark.parametrize("name", [*examples(sb3), *examples(baselines)])
def test_docstring_examples(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    run_docstring(name)
