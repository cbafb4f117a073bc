"""Gathers the licence of everything that the site hands on, from the packages and the tools."""

import html
import json
import re
import subprocess
import zipfile
from collections.abc import Iterator
from importlib.metadata import distribution
from pathlib import Path, PurePath
from typing import NamedTuple

# These come without the text of their licence: each one's SPDX name, its owner and its source.
WITHOUT_TEXT = {
    "Pyodide": ("MPL-2.0", "the Pyodide contributors", "https://github.com/pyodide/pyodide"),
    "Rust's library": ("MIT", "the Rust Project Contributors", "https://github.com/rust-lang/rust"),
    "z3-solver": ("MIT", "Microsoft Corporation", "https://github.com/Z3Prover/z3"),
    "JupyterLab, Notebook and Lumino": (
        "BSD-3-Clause",
        "Project Jupyter Contributors",
        "https://github.com/jupyterlab",
    ),
    "bzip2, in Pyodide": ("bzip2-1.0.6", "Julian R Seward", "https://sourceware.org/bzip2"),
    "Expat, in Pyodide": ("MIT", "the Expat maintainers", "https://libexpat.github.io"),
    "HACL*, in Pyodide": ("MIT", "INRIA, CMU and Microsoft", "https://github.com/hacl-star"),
    "Hiwire, in Pyodide": ("MPL-2.0", "Hood Chatham", "https://github.com/pyodide/hiwire"),
    "libffi, in Pyodide": ("MIT", "Anthony Green, Red Hat and others", "https://github.com/libffi"),
    "mpdecimal, in Pyodide": ("BSD-2-Clause", "Stefan Krah", "https://www.bytereef.org/mpdecimal"),
    "XZ Utils, in Pyodide": ("0BSD", "the XZ Utils authors", "https://tukaani.org/xz"),
    "zlib, in Pyodide": ("Zlib", "Jean-loup Gailly and Mark Adler", "https://zlib.net"),
    "Zstandard, in Pyodide": ("BSD-3-Clause", "Meta Platforms", "https://github.com/facebook/zstd"),
}


class Licence(NamedTuple):
    work: str
    text: str


def as_html(site: Path, spdx: Path) -> str:
    """A folded section for each licence of the built site. `spdx` has the standard texts."""
    found = [
        *(
            Licence(work, f"Copyright {owner}. Source: {source}\n\n{_standard(spdx, name)}")
            for work, (name, owner, source) in WITHOUT_TEXT.items()
        ),
        *_of_the_runtime(),
        *_of_wheels(site),
        *_of_scripts(site, spdx),
    ]
    return "\n".join(
        f"<details><summary>{html.escape(work)}</summary><pre>{html.escape(text)}</pre></details>"
        for work, text in sorted(set(found), key=lambda it: (it.work.lower(), it.text))
    )


def _printed(*command: str) -> str:
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


def _is_licence(path: PurePath) -> bool:
    is_named = re.search("LICEN[CS]E|COPYING|COPYRIGHT|NOTICE", path.name.upper())
    return bool(is_named) and path.suffix not in (".py", ".pyi")


def _standard(spdx: Path, expression: str) -> str:
    """The text of each licence in an expression such as "(MIT OR Apache-2.0)"."""
    names = [name.strip("()") for name in expression.split() if name not in ("OR", "AND", "WITH")]
    files = [spdx / f"{name}.json" for name in names]
    return "\n\n".join(json.loads(file.read_bytes())["licenseText"] for file in files)


def _of_the_runtime() -> Iterator[Licence]:
    """Pyodide is made of these. The tools that build our own wheel have their texts."""
    python = _printed("python3.14", "-c", "import sysconfig; print(sysconfig.get_path('stdlib'))")
    emscripten = Path(_printed("em-config", "EMSCRIPTEN_ROOT").strip())
    files = {
        "CPython": Path(python.strip()) / "LICENSE.txt",
        "Emscripten": emscripten / "LICENSE",
        "musl": emscripten / "system/lib/libc/musl/COPYRIGHT",
        "libc++": emscripten / "system/lib/libcxx/LICENSE.TXT",
    }
    for work, file in files.items():
        yield Licence(work, file.read_text("utf-8"))
    yield Licence("JupyterLite", distribution("jupyterlite-core").read_text("licenses/LICENSE"))


def _of_wheels(site: Path) -> Iterator[Licence]:
    for wheel in site.rglob("*.whl"):
        name, version, *_ = wheel.name.split("-")
        with zipfile.ZipFile(wheel) as archive:
            texts = [
                f"{file.filename}\n\n{archive.read(file).decode(errors='replace')}"
                for file in archive.infolist()
                if not file.is_dir() and _is_licence(PurePath(file.filename))
            ]
        if texts:
            yield Licence(f"{name} {version}", "\n\n".join(texts))
        elif name.replace("_", "-") not in WITHOUT_TEXT:
            raise LookupError(f"{wheel.name} has no licence file: add it to WITHOUT_TEXT")


def _of_scripts(site: Path, spdx: Path) -> Iterator[Licence]:
    """The manual, JupyterLite and its extensions each list the packages that they bundle."""
    for listing in site.rglob("third-party-licenses.json"):
        for package in json.loads(listing.read_bytes())["packages"]:
            if package["extractedText"] or not package["name"].startswith(("@jupyter", "@lumino")):
                text = package["extractedText"] or _standard(spdx, package["licenseId"])
                yield Licence(f"{package['name']} {package['versionInfo']} (JavaScript)", text)
