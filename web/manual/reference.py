"""Fills the reference's pages, and links every public name in backticks to its entry.

A page under docs/reference/ ends with a list of the names or the module that it describes.
"""

import posixpath
import re
from collections.abc import Iterator

import api
import commands
import gymnasium
from docutils import nodes
from sphinx import addnodes
from sphinx.application import Sphinx
from sphinx.util import logging

MODULES = [
    "minesweeper",
    *(f"minesweeper.{it}" for it in ["display", "llm", "sb3", "jax", "baselines"]),
]
ENVIRONMENTS = {
    name: spec.entry_point.replace(":", ".")
    for name, spec in gymnasium.registry.items()
    if name.startswith("Minesweeper")
}
INSPECT_TASKS = ["puzzles", "games"]
COMMAND = re.compile(rf"minesweeper ({'|'.join(commands.COMMANDS)})\b")
DOTTED_NAME = re.compile(r"[A-Za-z_][\w.]*(?=$|[(\[])")


def public_names() -> Iterator[tuple[str, str]]:
    """Each with the name of its entry. A field is described in that of its class."""
    for module in MODULES:
        yield module, module
        for name in api.members(module):
            yield name, name
            for member in api.members(name) if api.find(name).is_class else ():
                yield member, member if api.find(member).docstring else name
    yield "minesweeper.__version__", "minesweeper"


TARGETS = dict(public_names())


def in_full(name: str) -> str:
    return re.sub(r"^ms\b", "minesweeper", name)


def entries(name: str) -> Iterator[str]:
    if name not in MODULES:
        yield api.entry(name)
        if ids := [f"`{it}`" for it, made in ENVIRONMENTS.items() if made == name]:
            yield f"`gymnasium.make` makes `{name}` by the name {' or '.join(ids)}.\n"
        return
    yield f"```{{py:module}} {name}\n```\n\n{api.as_markdown(api.find(name).docstring)}"
    if name != "minesweeper":
        for member in api.members(name):
            yield from entries(member)
    if name == "minesweeper.llm":
        for task in INSPECT_TASKS:
            found = api.find(f"minesweeper.llm._inspect.{task}")
            yield f"## The Inspect task minesweeper/{task}\n\n`{task}{api.call(found)}`\n"
            yield api.as_markdown(found.docstring)


def fill(app: Sphinx, page: str, source: list[str]) -> None:
    last_line = source[0].rstrip().rpartition("\n\n")[2]
    if page == "docs/reference/commands":
        source[0] += "\n" + "\n".join(commands.entries())
    elif page.startswith("docs/reference/") and last_line.startswith("Describes "):
        names = map(in_full, re.findall(r"`(.*?)`", last_line))
        source[0] += "".join(f"\n{entry}" for name in names for entry in entries(name))


def scopes(node: nodes.Node) -> Iterator[str]:
    """The names of the entries that hold a node, from the innermost out, and then their module."""
    module = None
    while node := node.parent:
        if isinstance(node, addnodes.desc):
            module = node[0]["module"]
            yield f"{module}.{node[0]['fullname']}"
    if module:
        yield module


def meaning(code: nodes.literal) -> str | None:
    """The full name that a piece of code stands for, if it claims to be one of ours."""
    text = code.astext()
    if not (match := DOTTED_NAME.match(text)):
        return ENVIRONMENTS.get(text)
    name = match[0]
    if name.startswith(("ms.", "minesweeper.")):
        return in_full(name)
    around = list(scopes(code))
    parameters = {it.name for scope in around for it in api.parameters(api.find(scope))}
    if (isinstance(code.parent, nodes.term) and name.islower()) or name in parameters:
        return None
    # Outside a docstring, a bare `load` or `review` is too common a word to be taken for ours.
    if around or not name.islower():
        around.append("minesweeper")
    return next((f"{it}.{name}" for it in around if f"{it}.{name}" in TARGETS), None)


def can_be_linked(node: nodes.Node) -> bool:
    linked = (nodes.title, nodes.reference, addnodes.pending_xref, addnodes.desc_signature)
    return node is None or (not isinstance(node, linked) and can_be_linked(node.parent))


def link(code: nodes.literal, name: str) -> None:
    target = {"refdomain": "py", "reftype": "obj", "reftarget": name, "refwarn": True}
    code.replace_self(addnodes.pending_xref("", code.deepcopy(), **target))


def link_command(code: nodes.literal, page: str, command: str) -> None:
    address = posixpath.relpath("docs/reference/commands.html", posixpath.dirname(page) or ".")
    target = {"refuri": f"{address}#minesweeper-{command}", "internal": True}
    code.replace_self(nodes.reference("", "", code.deepcopy(), **target))


def link_names(app: Sphinx, page: nodes.document) -> None:
    for code in filter(can_be_linked, list(page.findall(nodes.literal))):
        if name := meaning(code):
            if name in TARGETS:
                link(code, TARGETS[name])
            # The changelog has to name what is gone.
            elif app.env.docname != "CHANGELOG":
                logging.getLogger(__name__).warning("no public name %s", name, location=code)
        elif command := COMMAND.match(code.astext()):
            link_command(code, app.env.docname, command[1])


def setup(app: Sphinx) -> None:
    app.connect("source-read", fill)
    app.connect("doctree-read", link_names)
