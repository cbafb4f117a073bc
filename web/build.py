"""Writes site/: the pages of this folder, and JupyterLite with Pyodide, the wheels and the lessons.

`make site` runs this, once the package's own wheel is in dist-wasm/.
"""

import hashlib
import html
import importlib.metadata
import json
import re
import shutil
import subprocess
import sys
import tempfile
import urllib.parse
import zipfile
from pathlib import Path
from typing import Any

from jupyterlite_pyodide_kernel.constants import PYODIDE_PYTHON_VERSION, PYODIDE_VERSION
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

WEB = Path(__file__).resolve().parent
ROOT = WEB.parent
RUNTIME_FILES = ["pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "python_stdlib.zip"]
# The site has every package that a lesson needs, so these sentences would only mislead a pupil.
INSTALL_ADVICE = re.compile(r" ?(It|The widget) needs `pip install [\w-]+`\.")


def run(folder: Path, *command: str | Path) -> None:
    subprocess.run(command, cwd=folder, check=True, stdout=subprocess.DEVNULL)


def fetch_pyodide(work: Path, out: Path) -> None:
    """Pyodide, with our wheels in place of the packages that it would take from another host."""
    run(work, "npm", "install", "--silent", "--prefix", ".", f"pyodide@{PYODIDE_VERSION}")
    package = work / "node_modules" / "pyodide"
    out.mkdir(parents=True)
    for name in RUNTIME_FILES:
        shutil.copy(package / name, out)

    info = json.loads((package / "pyodide-lock.json").read_bytes())["info"]
    run(
        work,
        *(sys.executable, "-m", "pip", "download", "--no-deps", "--only-binary=:all:"),
        f"--platform=pyemscripten_{info['abi_version']}_wasm32",
        f"--python-version={PYODIDE_PYTHON_VERSION}",
        f"--requirement={WEB / 'requirements.txt'}",
    )
    wheels = [*work.glob("*.whl"), *ROOT.glob("dist-wasm/*.whl")]
    packages = {
        entry["name"]: entry for entry in (add_wheel(wheel, out) for wheel in sorted(wheels))
    }
    for entry in packages.values():
        entry["depends"] = [name for name in entry["depends"] if name in packages]
    (out / "pyodide-lock.json").write_text(json.dumps({"info": info, "packages": packages}))


def add_wheel(wheel: Path, out: Path) -> dict[str, Any]:
    """Copies a wheel, and gives its entry for Pyodide's lock file."""
    digest = hashlib.sha256(wheel.read_bytes()).hexdigest()
    # A wheel that changes moves, or a browser could check its cached copy against the new digest.
    file_name = f"{digest[:12]}/{wheel.name}"
    (out / file_name).parent.mkdir()
    shutil.copy(wheel, out / file_name)
    with zipfile.ZipFile(wheel) as archive:
        folders = list(zipfile.Path(archive).iterdir())
        [details] = [folder for folder in folders if folder.name.endswith(".dist-info")]
        metadata = importlib.metadata.PathDistribution(details).metadata
    requirements = map(Requirement, metadata.get_all("Requires-Dist", []))
    return {
        "name": canonicalize_name(metadata["Name"]),
        "version": metadata["Version"],
        "file_name": file_name,
        "sha256": digest,
        "install_dir": "site",
        "package_type": "package",
        # A cell that imports one of these names makes the kernel fetch the wheel.
        "imports": [folder.name for folder in folders if folder.name.isidentifier()],
        "depends": [
            canonicalize_name(needed.name)
            for needed in requirements
            if needed.marker is None or needed.marker.evaluate({"sys_platform": "emscripten"})
        ],
    }


def add_lesson(lesson: Path, out: Path) -> str:
    """Copies a notebook for the browser's kernel, and gives its line of the first page."""
    notebook = json.loads(lesson.read_bytes())
    kernel = {"name": "python", "display_name": "Python (Pyodide)", "language": "python"}
    notebook["metadata"]["kernelspec"] = kernel
    out.mkdir(exist_ok=True)
    (out / lesson.name).write_text(INSTALL_ADVICE.sub("", json.dumps(notebook)))
    lines = (
        line for cell in notebook["cells"][:1] for line in "".join(cell["source"]).splitlines()
    )
    title = next((line[2:] for line in lines if line.startswith("# ")), lesson.stem)
    address = f"lite/notebooks/index.html?path={urllib.parse.quote(lesson.name)}"
    return f'<li><a href="{address}">{html.escape(title)}</a></li>'


def build(site: Path, work: Path) -> None:
    lite = work / "lite"
    shutil.copytree(WEB / "lite", lite)
    fetch_pyodide(work, lite / "static" / "pyodide")
    lessons = [add_lesson(path, lite / "files") for path in sorted(ROOT.glob("examples/*.ipynb"))]
    shutil.rmtree(site, ignore_errors=True)
    run(
        lite,
        *(sys.executable, "-m", "jupyterlite_core", "build", "--no-sourcemaps"),
        f"--output-dir={site / 'lite'}",
    )
    shutil.copytree(WEB / "pages", site, dirs_exist_ok=True, copy_function=shutil.copy)
    first_page = (site / "index.html").read_text("utf-8")
    first_page = first_page.replace("<!-- lessons -->", "\n".join(lessons))
    (site / "index.html").write_text(first_page, "utf-8")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as work:
        build(ROOT / "site", Path(work))
