"""The manual's pages, and the blocks of code on them."""

import doctest
import re
import shlex
from typing import NamedTuple

from support.paths import ROOT

DOCS = ROOT / "docs"
PAGES = {"README.md": ROOT / "README.md"} | {
    page.relative_to(DOCS).as_posix(): page for page in sorted(DOCS.rglob("*.md"))
}
HEADING_OR_BLOCK = re.compile(r"^#+ ([^\n]*)|^( *)```(\w*)\n(.*?)^ *```", re.M | re.S)
# The quick tests' virtualenv has none of these, so the integration tests run what imports one.
HEAVY_IMPORT = re.compile(
    r"\b(?:import|from) (?:minesweeper\.|minesweeper import )?(?:sb3|jax|baselines|torch|"
    r"stable_baselines3|skrl|ray|dask|minari|matplotlib|gymnax|mctx|optax|rejax|trl|datasets|"
    r"transformers|inspect_ai|anywidget|marimo|z3)|display\.widget\("
)
# Each of these pages is one program, so all that follows a heavy import depends on it.
PROGRAMS = "tutorial.md", "guides/jax.md"


class Block(NamedTuple):
    page: str
    heading: str
    language: str
    code: str


def blocks(page):
    heading = ""
    for title, indent, language, code in HEADING_OR_BLOCK.findall(PAGES[page].read_text("utf-8")):
        heading = title or heading
        if not title:
            yield Block(page, heading, language, re.sub(f"(?m)^{indent}", "", code))


def python_under(page, heading=None):
    """The blocks of Python under a heading, or on the whole page."""
    code = (block for block in blocks(page) if block.language in ("python", "pycon"))
    return [block for block in code if heading in (None, block.heading)]


def shell_lines(page):
    shell = "".join(block.code for block in blocks(page) if block.language == "sh")
    return [line for line in shell.replace("\\\n", "").splitlines() if line]


def shell_command(page, beginning):
    """The words of the page's one command that begins so."""
    [line] = [line for line in shell_lines(page) if line.startswith(beginning)]
    return shlex.split(line, comments=True)


def light_python(page):
    """The blocks of Python, less those from a heavy import to the end of its section."""
    heavy_heading = None
    for block in python_under(page):
        if HEAVY_IMPORT.search(block.code):
            if page in PROGRAMS:
                return
            heavy_heading = block.heading
        if block.heading != heavy_heading:
            yield block


def run_examples(text, name, variables):
    """Runs the `>>>` examples of a text among these variables, and holds them to their output."""
    examples = doctest.DocTestParser().get_doctest(text, {}, name, None, 0)
    examples.globs = variables
    assert doctest.DocTestRunner().run(examples, clear_globs=False).failed == 0


def run_block(block, variables):
    name = f"{block.page}: {block.heading}"
    if ">>>" in block.code:
        run_examples(block.code, name, variables)
    else:
        exec(compile(block.code, name, "exec"), variables)
