"""The widget under VS Code's own two managers, each on a real kernel with its ipywidgets.

A frame stands in for VS Code's output view, and borrows JupyterLab's connection to a new kernel.
"""

import importlib.resources

import pytest
from player import Player
from playwright.sync_api import expect
from support.paths import ROOT

TOOLS = ROOT / ".venv-vscode"
GAME = """
import ipywidgets, minesweeper as ms
assert ipywidgets.__version__.startswith("{version}.")
field = ms.Minefield.beginner(seed=4)
ms.display.widget(field)
"""
SHOW = """async ([version, managerScript, anywidgetScript, code]) => {
  const urlOf = (text) => URL.createObjectURL(new Blob([text], { type: "text/javascript" }));
  (await import(urlOf(managerScript))).activate();
  window[`vscIPyWidgets${version}`].load();
  requirejs.config({ paths: { anywidget: `${urlOf(anywidgetScript)}#` } });
  const loader = {
    widgetsRegisteredInRequireJs: new Set(["anywidget"]),
    successHandler() {},
    errorHandler: console.error,
  };
  window.kernel = await parent.jupyterapp.serviceManager.kernels.startNew({ name: "python3" });
  await kernel.info;
  const manager = new vscIPyWidgets.WidgetManager(kernel, document.body, loader, () => {});

  const run = kernel.requestExecute({ code });
  let id;
  run.onIOPub = ({ content }) =>
    (id ??= content.data?.["application/vnd.jupyter.widget-view+json"]?.model_id);
  const { content } = await run.done;
  if (content.status !== "ok") throw new Error(content.traceback.join("\\n"));
  const view = await manager.create_view(await manager.get_model(id), { el: document.body });
  await manager.display_view(undefined, view, { node: document.body });
}"""


@pytest.mark.parametrize("version", [7, 8])
def test_a_game_is_drawn_and_played(notebooks, version):
    page = notebooks("JupyterLab").page
    holder = page.evaluate_handle(
        """() => document.body.appendChild(Object.assign(document.createElement("iframe"), {
          style: "position: fixed; z-index: 9999; width: 900px; height: 900px; background: white",
        }))"""
    )
    frame = holder.content_frame()
    try:
        frame.add_script_tag(path=TOOLS / "requirejs/require.js")
        code = GAME.format(version=version)
        if version == 7:
            code = f"import sys; sys.path.insert(0, {str(TOOLS / 'ipywidgets7')!r}){code}"
        manager = TOOLS / f"vscode-jupyter-ipywidgets{version}/dist/ipywidgets.js"
        anywidget = importlib.resources.files("anywidget") / "nbextension/index.js"
        frame.evaluate(SHOW, [version, manager.read_text(), anywidget.read_text(), code])

        player = Player(page, within=frame)
        player.loses_and_undoes_by_keys()
        player.sees(4, 8, "flagged")
        player.button("Probabilities").click()
        player.sees(0, 2, "hidden, 100% a mine")
        player.pick_level("Intermediate")
        expect(player.cells).to_have_count(256)
    finally:
        frame.evaluate("window.kernel?.shutdown()")
        holder.evaluate("frame => frame.remove()")
