"""Lists the manual's passages, which static/search.js ranks in the reader's browser.

Sphinx's own search wants every word of a question on one page, and cannot point to a section.
"""

import json
from collections.abc import Iterator

from docutils import nodes
from sphinx import addnodes
from sphinx.application import Sphinx

Passage = nodes.section | addnodes.desc


def pieces(node: nodes.Element) -> Iterator[nodes.Element]:
    """The paragraphs and the blocks of code of a passage, but not those of one inside it."""
    for child in node.children:
        if isinstance(child, nodes.TextElement):
            if not isinstance(child, nodes.title | nodes.raw | nodes.Invisible):
                yield child
        elif not isinstance(child, Passage):
            yield from pieces(child)


def passages(app: Sphinx, page: str) -> Iterator[dict[str, str | list[str]]]:
    """Each section of a page, and each entry of the reference."""
    for node in app.env.get_doctree(page).findall(lambda it: isinstance(it, Passage)):
        is_section, texts = isinstance(node, nodes.section), {"prose": [], "code": []}
        for piece in pieces(node):
            is_code = isinstance(piece, nodes.literal_block | addnodes.desc_signature)
            texts["code" if is_code else "prose"].append(" ".join(piece.astext().split()))
        anchor = (node if is_section else node[0])["ids"][0]
        yield {
            "address": f"{page}.html#{anchor}",
            "page": app.env.titles[page].astext(),
            "title": node[0].astext() if is_section else anchor,
            **texts,
        }


def write(app: Sphinx, failure: Exception | None) -> None:
    if not failure:
        pages = (it for it in sorted(app.env.found_docs) if "nosearch" not in app.env.metadata[it])
        found = [passage for page in pages for passage in passages(app, page) if passage["prose"]]
        (app.outdir / "_static" / "passages.json").write_text(json.dumps(found))


def setup(app: Sphinx) -> None:
    app.connect("build-finished", write)
