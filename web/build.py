"""Writes site/: the manual, the game, and JupyterLite with Pyodide, the wheels and the lessons.

`make site` runs this, once the package's own wheel is in dist-wasm/ and the manual is in manual/.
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

import licences
from jupyterlite_pyodide_kernel.constants import PYODIDE_PYTHON_VERSION, PYODIDE_VERSION
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

WEB = Path(__file__).resolve().parent
ROOT = WEB.parent
RUNTIME_FILES = ["pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "python_stdlib.zip"]
# The site has every package that a lesson needs, so these sentences would only mislead a pupil.
INSTALL_ADVICE = re.compile(r" ?(It|The widget) needs `pip install [\w-]+`\.")
# JupyterLab is left out, since there a second tab could edit a lesson unguarded.
APPS = ["notebooks", "edit", "tree", "consoles"]
GUARDED_APPS = ["notebooks", "edit", "tree"]
# Release 0.3.0 had these apps too, and a teacher may have handed out a link to one.
MOVED_APPS = ["lab", "lab/tree", "lab/workspaces", "repl"]
SPDX_PACKAGE = "spdx-license-list@6.12.0"

Lock = dict[str, Any]


def run(folder: Path, *command: str | Path) -> None:
    subprocess.run(command, cwd=folder, check=True, stdout=subprocess.DEVNULL)


def fetch_pyodide(work: Path, out: Path) -> Lock:
    """Pyodide, with our wheels in place of the packages that it would take from another host."""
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
    [own_wheel] = ROOT.glob("dist-wasm/*.whl")
    copy_without_weights(own_wheel, work / own_wheel.name)
    entries = [add_wheel(wheel, out) for wheel in sorted(work.glob("*.whl"))]
    packages = {entry["name"]: entry for entry in [*entries, add_kernel_modules(work, out)]}
    for entry in packages.values():
        entry["depends"] = [name for name in entry["depends"] if name in packages]
    lock = {"info": info, "packages": packages}
    (out / "pyodide-lock.json").write_text(json.dumps(lock))
    return lock


def copy_without_weights(wheel: Path, copy: Path) -> None:
    """The baselines' weights are half of our wheel, and no browser has PyTorch to run them."""
    with zipfile.ZipFile(wheel) as source, zipfile.ZipFile(copy, "w") as target:
        for file in source.infolist():
            if not file.filename.endswith(".pt"):
                target.writestr(file, source.read(file))


def add_package(archive: Path, out: Path) -> dict[str, Any]:
    """Copies a package, and gives what Pyodide's lock file says of its file."""
    digest = hashlib.sha256(archive.read_bytes()).hexdigest()
    # A file that changes moves, or a browser could check its cached copy against the new digest.
    file_name = f"{digest[:12]}/{archive.name}"
    (out / file_name).parent.mkdir()
    shutil.copy(archive, out / file_name)
    return {
        "file_name": file_name,
        "sha256": digest,
        "install_dir": "site",
        "package_type": "package",
    }


def add_kernel_modules(work: Path, out: Path) -> dict[str, Any]:
    """Packs web/kernel/, and gives its entry for Pyodide's lock file."""
    with zipfile.ZipFile(path := work / "lesson-kernel.zip", "w") as archive:
        for module in sorted(WEB.glob("kernel/*.py")):
            archive.writestr(zipfile.ZipInfo(module.name), module.read_bytes())
    entry = {"name": path.stem, "version": "1", "imports": [], "depends": []}
    return entry | add_package(path, out)


def add_wheel(wheel: Path, out: Path) -> dict[str, Any]:
    """Copies a wheel, and gives its entry for Pyodide's lock file."""
    with zipfile.ZipFile(wheel) as archive:
        folders = list(zipfile.Path(archive).iterdir())
        [details] = [folder for folder in folders if folder.name.endswith(".dist-info")]
        metadata = importlib.metadata.PathDistribution(details).metadata
    requirements = map(Requirement, metadata.get_all("Requires-Dist", []))
    return {
        "name": canonicalize_name(metadata["Name"]),
        "version": metadata["Version"],
        **add_package(wheel, out),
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


def add_assets(lock: Lock, site: Path) -> str:
    """Copies the scripts and style sheets, and gives the name of their folder.

    The name follows from the content, so a browser never mixes files of two deployments.
    """
    files = {path.name: path.read_bytes() for path in sorted(WEB.glob("assets/*.*"))}
    # The game needs none of the other packages that our wheel asks for.
    needed = {it: {**lock["packages"][it], "depends": []} for it in ("numpy", "minesweeper-rs")}
    files["game-lock.json"] = json.dumps({**lock, "packages": needed}).encode()
    folder = site / f"assets-{hashlib.sha256(b''.join(files.values())).hexdigest()[:12]}"
    folder.mkdir()
    for name, content in files.items():
        (folder / name).write_bytes(content)
    return folder.name


def guard(page: Path, assets: str) -> None:
    """Makes one of Jupyter's pages wait for lesson.js before it starts."""
    before, start, after = page.read_text("utf-8").partition("await import(")
    if not start:
        raise LookupError(f"{page} no longer starts as it did, so lesson.js has no place in it")
    prepare = f"await (await import('../../{assets}/lesson.js')).prepare('{page.parent.name}');"
    page.write_text(f"{before}{prepare}\n{start}{after}", "utf-8")


def build(site: Path, work: Path) -> None:
    run(
        work, "npm", "install", "--silent", "--prefix=.", f"pyodide@{PYODIDE_VERSION}", SPDX_PACKAGE
    )
    lite = work / "lite"
    shutil.copytree(WEB / "lite", lite)
    lock = fetch_pyodide(work, lite / "static" / "pyodide")
    lessons = [add_lesson(path, lite / "files") for path in sorted(ROOT.glob("examples/*.ipynb"))]
    shutil.rmtree(site, ignore_errors=True)
    run(
        lite,
        *(sys.executable, "-m", "jupyterlite_core", "build", "--no-sourcemaps"),
        *(f"--apps={app}" for app in APPS),
        f"--output-dir={site / 'lite'}",
    )
    assets = add_assets(lock, site)
    for app in GUARDED_APPS:
        guard(site / "lite" / app / "index.html", assets)
    for app in MOVED_APPS:
        (site / "lite" / app).mkdir()
        shutil.copy(WEB / "moved.html", site / "lite" / app / "index.html")
    shutil.copytree(ROOT / "manual", site, dirs_exist_ok=True)
    (site / "index.html").unlink()
    blanks = {
        "assets": assets,
        "lessons": "\n".join(lessons),
        "licences": licences.as_html(site, work / "node_modules/spdx-license-list/licenses"),
    }
    # make takes the first page for the sign of a finished site, so that is written last.
    for page in sorted(WEB.glob("pages/*.html"), key=lambda page: page.name == "index.html"):
        text = re.sub(r"\{(\w+)\}", lambda blank: blanks[blank[1]], page.read_text("utf-8"))
        (site / page.name).write_text(text, "utf-8")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as work:
        build(ROOT / "site", Path(work))
