"""A real Jupyter server on loopback, and its notebooks in JupyterLab and in Notebook 7."""

import contextlib
import json
import os
import secrets

import nbformat
from hosting import new_page, serving
from playwright.sync_api import expect

PATHS = {"JupyterLab": "lab/tree", "Notebook 7": "notebooks"}
SERVER_OPTIONS = [
    "--no-browser",
    "--allow-root",
    "--expose-app-in-browser",
    "--JupyterNotebookApp.expose_app_in_browser=True",
    "--ServerApp.ip=127.0.0.1",
    "--ServerApp.port=0",
    "--ServerApp.terminals_enabled=False",
    "--ServerApp.jpserver_extensions=jupyter_lsp=False",
    "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
    "--LabApp.news_url=None",
    "--LabApp.extension_manager=readonly",
]
SETTINGS = {
    "apputils-extension/notification": {"fetchNews": "false", "checkForUpdates": False},
    "extensionmanager-extension/plugin": {"enabled": False},
    "notebook-extension/tracker": {"windowingMode": "none"},
}


def private_environment(home):
    """Keeps Jupyter away from the settings and kernels of whoever runs the tests."""
    names = "JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR"
    return {name: str(home / name.lower()) for name in names}


@contextlib.contextmanager
def server(home):
    """Serves `home`, and gives a function from a host and a notebook's name to its URL."""
    token = secrets.token_hex()
    environment = {**os.environ, **private_environment(home), "JUPYTER_TOKEN": token}
    environment["JUPYTERLAB_SETTINGS_DIR"] = str(home / "settings")
    for name, values in SETTINGS.items():
        path = home / "settings" / "@jupyterlab" / f"{name}.jupyterlab-settings"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(json.dumps(values))
    with serving(["jupyterlab", *SERVER_OPTIONS], home, environment, ready="is running at"):
        [details] = home.glob("jupyter_runtime_dir/jpserver-*.json")
        address = f"http://127.0.0.1:{json.loads(details.read_text())['port']}"
        yield lambda host, name: f"{address}/{PATHS[host]}/{name}?token={token}"


class Notebook:
    """An open notebook with one cell, whose kernel can also be asked things directly."""

    PANEL = "window.jupyterapp.shell.currentWidget"

    def __init__(self, page, url):
        self.page, self.url = page, url

    def load(self):
        self.page.goto(self.url)
        self.wait_for_kernel()
        expect(self.page.locator("#jupyterlab-splash")).to_have_count(0)

    def wait_for_kernel(self):
        self.page.wait_for_function(
            "window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel?.status"
            " === 'idle'",
            polling=250,
        )

    def call(self, method):
        """Waits for a method of the notebook's panel, such as `context.save()`."""
        self.page.evaluate(f"async () => void await {self.PANEL}.{method}")

    def run(self, code):
        """Runs `code` as the cell, and gives the cell's output."""
        self.page.evaluate(
            f"""async (code) => {{
                {self.PANEL}.content.activeCellIndex = 0;
                {self.PANEL}.content.activeCell.model.sharedModel.setSource(code);
                await window.jupyterapp.commands.execute("notebook:run-cell");
            }}""",
            code,
        )
        return self.page.locator(".jp-OutputArea-output")

    def ask(self, expression, after="pass"):
        """The `repr` of an expression, after some code has run as a later cell would."""
        reply = self.page.evaluate(
            f"""async ([code, answer]) => {{
                const request = {{ code, user_expressions: {{ answer }} }};
                const future = {self.PANEL}.sessionContext.session.kernel.requestExecute(request);
                return (await future.done).content.user_expressions.answer;
            }}""",
            [after, expression],
        )
        assert reply["status"] == "ok", reply
        return reply["data"]["text/plain"]

    def set_theme(self, name):
        self.page.evaluate(
            "(theme) => window.jupyterapp.commands.execute('apputils:change-theme', { theme })",
            name,
        )
        expect(self.page.locator("body")).to_have_attribute("data-jp-theme-name", name)
        expect(self.page.locator("#jupyterlab-splash")).to_have_count(0)


@contextlib.contextmanager
def open_notebook(browser, home, url_of, host, **page_options):
    name = f"{secrets.token_hex(4)}.ipynb"
    document = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell()])
    document.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
    nbformat.write(document, home / name)
    with new_page(browser, **page_options) as page:
        notebook = Notebook(page, url_of(host, name))
        notebook.load()
        yield notebook
