"""The manual's snippets of code, for the tests that run them."""

import re

from support.paths import ROOT


def snippet_under(heading, page="trainers.md"):
    """The first block of Python under a heading."""
    text = (ROOT / "docs" / page).read_text("utf-8")
    return re.search(rf"# {heading}\n.*?```python\n(.*?)```", text, re.S)[1]


def run_snippet(heading, page="trainers.md"):
    """Runs that block, and returns its variables."""
    variables = {"__name__": "__main__"}
    exec(snippet_under(heading, page), variables)
    return variables
