"""Finds the manual's pages, and adds to their plain Markdown what Sphinx needs."""

import re
from collections.abc import Iterator
from pathlib import Path

from sphinx.application import Sphinx
from sphinx.config import Config

PAGES = ["*.md", "docs/*.md", "docs/*/*.md"]
LINK = re.compile(r"\]\(([^):#]+)")


def linked_scripts(root: Path) -> Iterator[str]:
    for page in (page for pattern in PAGES for page in root.glob(pattern)):
        for link in LINK.findall(page.read_text("utf-8")):
            if link.endswith(".py"):
                yield (page.parent / link).resolve().relative_to(root).as_posix()


def choose_files(app: Sphinx, config: Config) -> None:
    """A script that a page links to becomes a page. Any other file becomes a download."""
    config.include_patterns = [*PAGES, *sorted(set(linked_scripts(app.srcdir)))]
    config.source_suffix = {".md": "markdown", ".py": "markdown"}
    # Sphinx would walk through every virtualenv and build, and GitHub Pages drops hidden folders.
    config.exclude_patterns = [".*", "target", "site", "manual"]


def navigation(first_page: str) -> Iterator[str]:
    """Each section of the first page is a part of the sidebar, with the pages that it links to."""
    for section in first_page.split("\n## ")[1:]:
        caption = section.partition("\n")[0]
        pages = "\n".join(LINK.findall(section))
        yield f"\n```{{toctree}}\n:hidden:\n:caption: {caption}\n\n{pages}\n```\n"


def complete(app: Sphinx, name: str, source: list[str]) -> None:
    path, [text] = Path(app.env.doc2path(name, base=False)), source
    if name == app.config.root_doc:
        text += "".join(navigation(text))
    if path.suffix == ".py":
        download = f"{{download}}`Download this file <{path.name}>`"
        text = f"# {path.as_posix()}\n\n{download}\n\n``````python\n{text}``````\n"
    # The README is built so that its links are checked. It says nothing that the manual does not.
    if path.suffix == ".py" or name == "README":
        text = f"---\norphan: true\nnosearch: true\n---\n{text}"
    source[0] = text


def setup(app: Sphinx) -> None:
    app.connect("config-inited", choose_files, priority=900)
    app.connect("source-read", complete)
