"""The page that PyPI will show, and the citation."""

import email
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import minesweeper as ms
from bs4 import BeautifulSoup
from cffconvert import Citation
from readme_renderer.markdown import render
from ruamel.yaml import YAML
from support.paths import ROOT

SCRIPT = ".github/fill_in_address.py"
REPOSITORY = "https://github.com/Some-One/mines"
WORKFLOW = {
    "GITHUB_SERVER_URL": "https://github.com",
    "GITHUB_REPOSITORY": "Some-One/mines",
    "GITHUB_SHA": "c0ffee",
}


def metadata_as_the_workflow_builds_it(checkout):
    for name in "README.md", "pyproject.toml", "Cargo.toml", "Cargo.lock", "LICENSE":
        shutil.copy(ROOT / name, checkout)
    for name in "THIRD-PARTY-LICENSES.yml", "src", "python", "tests":
        (checkout / name).symlink_to(ROOT / name)
    maturin = Path(sys.executable).with_name("maturin")
    for command in (
        [sys.executable, ROOT / SCRIPT],
        [maturin, "pep517", "write-dist-info", "--metadata-directory=.", "-i", sys.executable],
    ):
        subprocess.run(command, cwd=checkout, env=os.environ | WORKFLOW, check=True)
    [file] = checkout.glob("*.dist-info/METADATA")
    return email.message_from_string(file.read_text("utf-8"))


def test_every_link_and_picture_on_pypi_leads_to_a_file_of_the_repository(tmp_path):
    metadata = metadata_as_the_workflow_builds_it(tmp_path)
    assert {
        f"Source, {REPOSITORY}",
        "Documentation, https://some-one.github.io/mines/docs/",
    } < set(metadata.get_all("Project-URL"))

    page = BeautifulSoup(render(metadata.get_payload()), "html.parser")
    written = BeautifulSoup(render((ROOT / "README.md").read_text("utf-8")), "html.parser")
    assert page.get_text().strip() == written.get_text().strip()
    for attribute, view in ("src", "raw"), ("href", "blob"):
        before, after = (
            [tag[attribute] for tag in it.select(f"[{attribute}]")] for it in (written, page)
        )
        relative = {it for it in before if not re.match("https://|#", it)}
        assert relative
        assert all((ROOT / it.partition("#")[0]).exists() for it in relative)
        assert after == [
            f"{REPOSITORY}/{view}/c0ffee/{it}" if it in relative else it for it in before
        ]


def test_each_job_fills_in_the_address_before_it_builds_what_is_published():
    jobs = YAML().load(ROOT / ".github/workflows/wheels.yml")["jobs"]
    for job in set(jobs["publish"]["needs"]) - {"checks"}:
        steps = [step.get("run", step.get("uses")) for step in jobs[job]["steps"]]
        [build] = (step for step in steps if re.search("maturin-action|make dist-wasm", step))
        assert steps.index(f"python {SCRIPT}") < steps.index(build)


def test_the_citation_is_valid_and_of_this_version():
    citation = Citation((ROOT / "CITATION.cff").read_text("utf-8"))
    citation.validate()
    version = re.search(r'^version = "(.*)"', (ROOT / "Cargo.toml").read_text("utf-8"), re.M)[1]
    assert citation.cffobj["version"] == version == ms.__version__
