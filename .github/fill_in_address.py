"""Puts the repository's address into README.md and pyproject.toml, for the package's page on PyPI.

PyPI hosts no relative link or picture. The workflow runs this before each build, in the root of its
checkout. The links name the commit, so a release's page keeps showing that release.
"""

import os
import re
from pathlib import Path

repository, commit = os.environ["GITHUB_REPOSITORY"], os.environ["GITHUB_SHA"]
address = f"{os.environ['GITHUB_SERVER_URL']}/{repository}"
owner, name = repository.split("/")

RELATIVE = r"(?![a-z]+:|#)"
readme = Path("README.md").read_text("utf-8")
readme = re.sub(rf"(!\[[^\]]*\]\(){RELATIVE}", rf"\1{address}/raw/{commit}/", readme)
readme = re.sub(rf"\]\({RELATIVE}", f"]({address}/blob/{commit}/", readme)
Path("README.md").write_text(readme, "utf-8")

with open("pyproject.toml", "a", encoding="utf-8") as project:
    project.write(f"""
[project.urls]
Homepage = "https://{owner.lower()}.github.io/{name}/"
Documentation = "https://{owner.lower()}.github.io/{name}/docs/"
Source = "{address}"
Issues = "{address}/issues"
Changelog = "{address}/blob/{commit}/CHANGELOG.md"
""")
