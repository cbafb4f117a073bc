"""A real Chromium, and the running of the servers that it visits on loopback."""

import contextlib
import shutil
import subprocess
import sys
import time
import urllib.parse

from playwright.sync_api import expect, sync_playwright

# Only a failing test ever waits this long.
PATIENCE_SECONDS = 180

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


@contextlib.contextmanager
def chromium():
    path = shutil.which("chromium") or shutil.which("chromium-browser")
    assert path, "these tests need Chromium on PATH, such as from `apt-get install chromium`"
    expect.set_options(timeout=PATIENCE_SECONDS * 1000)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=path, args=CHROMIUM_OPTIONS, timeout=PATIENCE_SECONDS * 1000
        )
        yield browser
        browser.close()


@contextlib.contextmanager
def new_page(browser, **options):
    """A page that may ask nothing of any other machine."""
    with browser.new_context(viewport={"width": 1400, "height": 1200}, **options) as context:
        page, hosts = context.new_page(), set()
        page.set_default_timeout(PATIENCE_SECONDS * 1000)
        page.on("request", lambda to: hosts.add(urllib.parse.urlsplit(to.url).hostname))
        yield page
        assert hosts <= {"127.0.0.1", None}


@contextlib.contextmanager
def serving(arguments, home, environment, ready):
    """Runs `python -m` with the arguments, from when it has printed `ready`."""
    log = home / "server.log"
    with log.open("w") as output:
        process = subprocess.Popen(
            [sys.executable, "-u", "-m", *arguments],
            cwd=home,
            env=environment,
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=output,
        )
    try:
        deadline = time.monotonic() + PATIENCE_SECONDS
        while ready not in log.read_text():
            assert process.poll() is None, log.read_text()
            assert time.monotonic() < deadline, log.read_text()
            time.sleep(0.25)
        yield
    finally:
        process.terminate()
        try:
            process.wait(PATIENCE_SECONDS)
        finally:
            process.kill()
