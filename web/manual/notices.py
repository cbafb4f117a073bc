"""Adds MiniSearch to the manual, and lists the licences of all the code that the manual hands on.

The list has the form of JupyterLite's own, so web/licences.py puts it on the site's page.
"""

import json
import shutil
import sys
from collections.abc import Iterator
from importlib.metadata import distribution
from pathlib import Path

from sphinx.application import Sphinx

MINISEARCH = Path(sys.prefix) / "node_modules" / "minisearch"
# Their scripts, style sheets and colours are copied into the manual.
PACKAGES = ["sphinx", "furo", "snowballstemmer", "pygments", "accessible-pygments"]
# Furo bundles these without the texts of their licences.
IN_FURO = {
    "Gumshoe, by Chris Ferdinandi": "MIT",
    "normalize.css, by Nicolas Gallagher and Jonathan Neal": "MIT",
    "Feather's icons, by Cole Bemis": "MIT",
    "Tabler's icons, by Paweł Kuna": "MIT",
    "Material Design Icons, by Pictogrammers": "Apache-2.0",
}


def notice(name: str, version: str, text: str = "", licence: str = "") -> dict[str, str]:
    return {"name": name, "versionInfo": version, "extractedText": text, "licenseId": licence}


def notices() -> Iterator[dict[str, str]]:
    for package in map(distribution, PACKAGES):
        files = (it for it in package.files if it.parent.name == "licenses")
        yield notice(package.name, package.version, "\n".join(it.read_text() for it in files))
    for name, licence in IN_FURO.items():
        yield notice(name, "in Furo", licence=licence)
    version = json.loads((MINISEARCH / "package.json").read_bytes())["version"]
    yield notice("minisearch", version, (MINISEARCH / "LICENSE.txt").read_text("utf-8"))


def write(app: Sphinx, failure: Exception | None) -> None:
    if not failure:
        static = app.outdir / "_static"
        shutil.copy(MINISEARCH / "dist" / "es" / "index.js", static / "minisearch.js")
        (static / "third-party-licenses.json").write_text(json.dumps({"packages": [*notices()]}))


def setup(app: Sphinx) -> None:
    app.connect("build-finished", write)
