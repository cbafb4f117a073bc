"""Runs the manual's pages and the recipes that they link to, for tests that check the results."""

import runpy
import sys
from unittest import mock

from support.pages import python_under, run_block
from support.paths import ROOT

RECIPES = ROOT / "examples" / "recipes"


def run_page(page, heading=None):
    """Runs a page's Python in order, or only that under one heading, and returns its variables."""
    variables = {"__name__": "__main__"}
    chosen = python_under(page, heading)
    assert chosen, f"{page} has no Python under {heading!r}"
    for block in chosen:
        run_block(block, variables)
    return variables


def run_recipe(name):
    """Runs a script with no arguments, and returns its variables."""
    with mock.patch.object(sys, "argv", [name]):
        return runpy.run_path(str(RECIPES / name), run_name="__main__")
