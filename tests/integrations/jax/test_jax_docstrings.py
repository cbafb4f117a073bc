"""The examples in the docstrings of what cannot be imported without JAX."""

import pytest
from minesweeper import jax
from support.public import examples, run_docstring


@pytest.mark.parametrize("name", examples(jax))
def test_docstring_examples(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    run_docstring(name)
