"""A real JupyterLab on loopback, and a real Chromium that drives it."""

import contextlib
import json
import os
import secrets
import shutil
import subprocess
import sys
import time
import urllib.parse

import nbformat
from playwright.sync_api import expect, sync_playwright

# Only a failing test ever waits this long.
PATIENCE_SECONDS = 180

SERVER_OPTIONS = [
    "--no-browser",
    "--allow-root",
    "--expose-app-in-browser",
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
CHROMIUM_OPTIONS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-gpu",
    "--disable-quic",
    "--disable-sync",
    "--no-first-run",
    "--no-proxy-server",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]


def private_environment(home):
    """Keeps Jupyter away from the settings and kernels of whoever runs the tests."""
    names = "JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR"
    return {name: str(home / name.lower()) for name in names}


@contextlib.contextmanager
def server(home):
    """Serves `home`, and gives the address and the token."""
    token = secrets.token_hex()
    environment = {**os.environ, **private_environment(home), "JUPYTER_TOKEN": token}
    environment["JUPYTERLAB_SETTINGS_DIR"] = str(home / "settings")
    for name, values in SETTINGS.items():
        path = home / "settings" / "@jupyterlab" / f"{name}.jupyterlab-settings"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(json.dumps(values))
    log = home / "server.log"
    with log.open("w") as output:
        command = [sys.executable, "-m", "jupyterlab", *SERVER_OPTIONS]
        process = subprocess.Popen(command, cwd=home, env=environment, stdout=output, stderr=output)
    try:
        deadline = time.monotonic() + PATIENCE_SECONDS
        while "is running at" not in log.read_text():
            assert process.poll() is None, log.read_text()
            assert time.monotonic() < deadline, log.read_text()
            time.sleep(0.25)
        [details] = home.glob("jupyter_runtime_dir/jpserver-*.json")
        yield f"http://127.0.0.1:{json.loads(details.read_text())['port']}", token
    finally:
        process.terminate()
        try:
            process.wait(PATIENCE_SECONDS)
        finally:
            process.kill()


class Notebook:
    """An open notebook with one cell, whose kernel can also be asked things directly."""

    PANEL = "window.jupyterapp.shell.currentWidget"

    def __init__(self, page):
        self.page = page
        self.hosts = set()
        page.on("request", lambda to: self.hosts.add(urllib.parse.urlsplit(to.url).hostname))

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
def open_notebook(home, **page_options):
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    assert chromium, "these tests need Chromium on PATH, such as from `apt-get install chromium`"
    document = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell()])
    document.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
    nbformat.write(document, home / "play.ipynb")
    patience = PATIENCE_SECONDS * 1000
    expect.set_options(timeout=patience)
    with server(home) as (address, token), sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=chromium, args=CHROMIUM_OPTIONS, timeout=patience
        )
        page = browser.new_page(viewport={"width": 1400, "height": 1200}, **page_options)
        page.set_default_timeout(patience)
        notebook = Notebook(page)
        page.goto(f"{address}/lab/tree/play.ipynb?token={token}")
        page.wait_for_function(
            "window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel?.status"
            " === 'idle'",
            polling=250,
        )
        expect(page.locator("#jupyterlab-splash")).to_have_count(0)
        yield notebook
        browser.close()
