"""Times the built site in Chromium, beside a bare JupyterLite and a native JupyterLab.

make site .venv-notebooks/installed && .venv-notebooks/bin/python benches/browser.py
"""

import gzip
import json
import shutil
import statistics
import sys
import tempfile
import time
import urllib.parse
from pathlib import Path

import minesweeper as ms

ROOT = Path(__file__).parents[1]
sys.path += [str(ROOT / "tests" / "integrations" / folder) for folder in ("notebooks", "site")]

from hosting import chromium, new_page  # noqa: E402
from lab import Notebook, open_notebook, server  # noqa: E402
from player import Player  # noqa: E402
from playwright.sync_api import Browser, Locator  # noqa: E402
from static_host import SITE, StaticHost  # noqa: E402

ROUNDS = 3
SOLVER = """
import time, minesweeper as ms
def milliseconds(call, items):
    start = time.perf_counter()
    for item in items:
        call(item)
    return 1000 * (time.perf_counter() - start) / len(items)
episodes = ms.collect("fast", games=30, **ms.LEVELS["expert"])
solve = lambda counts: ms.Position(counts, 99).probabilities()
lay = lambda seed: ms.Minefield.expert(seed=seed, no_guess=True).reveal(3, 3)
jobs = (solve, episodes.counts), (lay, range(1000))
print([min(milliseconds(*job) for _ in range(3)) for job in jobs])
"""
WIDGET = "field = ms.Minefield.expert(seed=1)\nfield.reveal(3, 3)\nms.display.widget(field)"
# Makes a promise of the time from the next press until the widget has changed and been painted.
STOPWATCH = """(root, watched) => {
  window.lap = new Promise((resolve) => {
    let start;
    const begin = () => (start = performance.now());
    root.addEventListener("pointerdown", begin, { once: true, capture: true });
    const read = () => [...root.querySelectorAll(watched)].map((it) => it.textContent).join();
    const before = read();
    const check = () =>
      read() === before ? requestAnimationFrame(check) : resolve(performance.now() - start);
    check();
  });
}"""


def without_our_packages(folder: Path) -> Path:
    """A copy of the site that loads only what JupyterLite's kernel itself needs."""
    bare = shutil.copytree(SITE, folder / "bare")
    settings = bare / "lite" / "jupyter-lite.json"
    document = json.loads(settings.read_text())
    data = document["jupyter-config-data"]
    kernel = data["litePluginSettings"]["@jupyterlite/pyodide-kernel-extension:kernel"]
    kernel["loadPyodideOptions"]["packages"] = ["comm", "ipython", "jedi", "micropip"]
    data["federated_extensions"] = [
        it for it in data["federated_extensions"] if "pyodide" in it["name"]
    ]
    settings.write_text(json.dumps(document))
    return bare


def cold_start(browser: Browser, url: str, is_framed: bool, selector: str) -> float:
    with new_page(browser) as page:
        start = time.perf_counter()
        page.goto(url)
        (page.frame_locator("iframe") if is_framed else page).locator(selector).first.wait_for()
        return time.perf_counter() - start


def lap(player: Player, target: Locator, watched: str) -> float:
    player.root.evaluate(STOPWATCH, watched)
    target.click()
    return player.root.evaluate("() => window.lap")


def in_notebook(notebook: Notebook) -> list[float]:
    """The milliseconds of a click, a hint, a position's probabilities and a no-guess board."""
    solver = json.loads(notebook.run(SOLVER).first.inner_text())
    notebook.run(WIDGET)
    player, field = Player(notebook.page), ms.Minefield.expert(seed=1)
    field.reveal(3, 3)
    clicks, hints = [], []
    while len(clicks) < 21:
        hints.append(lap(player, player.button("Hint"), ".ms-message"))
        cell = divmod(int((field.revealed | field.peek_mines()).argmin()), field.cols)
        field.reveal(*cell)
        clicks.append(lap(player, player.cell(*cell), ".ms-step"))
    return [statistics.median(clicks), statistics.median(hints), *solver]


def main(folder: Path) -> None:
    with chromium() as browser, StaticHost(folder) as host, server(folder) as url_of:
        bare, starts = without_our_packages(folder), []
        options = urllib.parse.urlencode({"kernel": "python", "code": "import numpy; print(1)"})
        for _ in range(ROUNDS):
            host.deploy(bare)
            console = f"{host.url}lite/repl/index.html?{options}"
            theirs = cold_start(browser, console, False, ".jp-OutputArea-output")
            host.deploy(SITE)
            host.fetched.clear()
            starts.append((cold_start(browser, f"{host.url}game.html", True, ".ms-widget"), theirs))
        files = [path.read_bytes() for path in host.fetched if path.is_file()]
        print(
            f"fetched for the game: {sum(len(gzip.compress(it, 6)) for it in files) / 1e6:.1f} MB"
        )
        ours, theirs = map(statistics.median, zip(*starts, strict=True))
        print(f"a cold start: {ours:.1f} s, against {theirs:.1f} s: {ours / theirs:.2f}x")

        with open_notebook(browser, folder, url_of, "JupyterLab") as notebook:
            native = in_notebook(notebook)
        with new_page(browser) as page:
            lesson = min(ROOT.glob("examples/*.ipynb")).name
            notebook = Notebook(page, f"{host.url}lite/lab/index.html?path={lesson}")
            notebook.load()
            cells = f"{Notebook.PANEL}.content.model.sharedModel"
            page.evaluate(f"{cells}.insertCell(0, {{ cell_type: 'code' }}) && null")
            online = in_notebook(notebook)
        names = "a click", "a hint", "expert probabilities", "a no-guess expert board"
        for name, ours, theirs in zip(names, online, native, strict=True):
            print(f"{name}: {ours:.3f} ms, against {theirs:.3f} ms: {ours / theirs:.2f}x")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(Path(folder))
