"""Times the built site in Chromium: its game beside another build's, and its engine beside native.

make site .venv-notebooks/installed && .venv-notebooks/bin/python benches/browser.py [OTHER_SITE]
"""

import contextlib
import gzip
import io
import json
import statistics
import sys
import tempfile
import time
from pathlib import Path

import numpy as np

ROOT = Path(__file__).parents[1]
sys.path += [str(ROOT / "tests" / "integrations" / folder) for folder in ("notebooks", "site")]

from hosting import chromium, new_page  # noqa: E402
from lab import Notebook  # noqa: E402
from player import Player  # noqa: E402
from playwright.sync_api import Browser, Page, expect  # noqa: E402
from static_host import SITE, StaticHost  # noqa: E402

ROUNDS = 3
CLICKS = 15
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


def find_player(page: Page) -> Player:
    """Waits for the board, which another build may have in a frame."""
    is_framed = page.locator("iframe").count()
    player = Player(page, within=page.frame_locator("iframe") if is_framed else None)
    player.cells.first.wait_for()
    return player


def time_clicks(player: Player) -> list[float]:
    """The milliseconds of clicks on an expert board, each on the cell that a hint leads to."""
    # In a frame of Jupyter's, an overlay would take some of the clicks.
    player.root.evaluate(
        "() => document.querySelectorAll('.jp-OutputArea-promptOverlay').forEach(it => it.remove())"
    )
    player.pick_level("Expert")
    expect(player.cells).to_have_count(16 * 30)
    laps: list[float] = []
    while len(laps) < CLICKS:
        player.button("Hint").click()
        goal = player.root.locator(
            "[data-mark=goal], [data-mark=hint-safe], [data-mark=hint-guess]"
        )
        goal.last.wait_for()
        player.root.evaluate(STOPWATCH, ".ms-move")
        goal.last.click()
        laps.append(player.root.evaluate("() => window.lap"))
        if player.headline.inner_text() == "You lost":
            player.button("New game").click()
            expect(player.headline).to_have_text("Pick a cell")
    return laps


def visit(browser: Browser, host: StaticHost, site: Path) -> tuple[float, float, float]:
    """The megabytes and the seconds of a cold start, and the milliseconds of a click."""
    host.deploy(site)
    host.fetched.clear()
    with new_page(browser) as page:
        start = time.perf_counter()
        page.goto(f"{host.url}game.html")
        player = find_player(page)
        seconds = time.perf_counter() - start
        files = [path.read_bytes() for path in list(host.fetched) if path.is_file()]
        click = statistics.median(time_clicks(player))
    megabytes = sum(len(gzip.compress(it, 6)) for it in files) / 1e6
    print(f"{site.name}: {megabytes:.1f} MB, {seconds:.1f} s, {click:.0f} ms", flush=True)
    return megabytes, seconds, click


def report(names: list[str], ours: list[float], theirs: list[float] | None = None) -> None:
    for index, (name, figure) in enumerate(zip(names, ours, strict=True)):
        beside = f", against {theirs[index]:.3g}: {figure / theirs[index]:.2f}x" if theirs else ""
        print(f"{name}: {figure:.3g}{beside}", flush=True)


def main(folder: Path, sites: list[Path]) -> None:
    with chromium() as browser, StaticHost(folder) as host:
        rounds = [[visit(browser, host, site) for site in sites] for _ in range(ROUNDS)]
        medians = np.median(rounds, axis=0).tolist()
        report(["MB fetched", "seconds to a board", "ms for a click"], *medians)

        host.deploy(SITE)
        with new_page(browser) as page:
            lesson = min(ROOT.glob("examples/*.ipynb")).name
            notebook = Notebook(page, f"{host.url}lite/notebooks/index.html?path={lesson}")
            notebook.load()
            cells = f"{Notebook.PANEL}.content.model.sharedModel"
            page.evaluate(f"{cells}.insertCell(0, {{ cell_type: 'code' }}) && null")
            online = json.loads(notebook.run(SOLVER).first.inner_text())
    with contextlib.redirect_stdout(io.StringIO()) as printed:
        exec(SOLVER, {})
    names = ["ms for expert probabilities", "ms for a no-guess expert board"]
    report(names, online, json.loads(printed.getvalue()))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(Path(folder), [SITE, *(Path(other).resolve() for other in sys.argv[1:2])])
