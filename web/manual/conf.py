"""How Sphinx builds the manual. `make docs` runs it.

The source folder is the repository's root, so a link between two files works here as it does there.
"""

import sys
from pathlib import Path

import minesweeper

sys.path.insert(0, str(Path(__file__).parent))

project = "Minesweeper"
release = minesweeper.__version__
root_doc = "docs/index"
extensions = [
    "myst_parser",
    "sphinx.ext.githubpages",
    "pages",
    "reference",
    "search",
    "notices",
]

myst_enable_extensions = ["deflist"]
myst_heading_anchors = 4
# A reader copies "best" and --seed from the text, so quotes and hyphens stay as they were typed.
smartquotes = False
highlight_language = "text"
toc_object_entries_show_parents = "hide"

html_theme = "furo"
html_title = f"{project} {release}"
html_static_path = ["static"]
html_css_files = ["manual.css"]
html_additional_pages = {"index": "index.html"}
html_copy_source = html_show_copyright = html_use_index = html_domain_indices = False
html_theme_options = {"top_of_page_buttons": []}
templates_path = ["templates"]
