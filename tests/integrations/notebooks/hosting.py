"""Real browsers, and the running of the servers that they visit on loopback."""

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
FIREFOX_SETTINGS = {"network.dns.disabled": True, "network.proxy.type": 0}


def chromium():
    return _launched("chromium", ["chromium", "chromium-browser"], args=CHROMIUM_OPTIONS)


def firefox():
    """With this channel, Playwright drives an ordinary Firefox and not a patched one."""
    options = {"channel": "moz-firefox", "firefox_user_prefs": FIREFOX_SETTINGS}
    return _launched("firefox", ["firefox-esr", "firefox"], **options)


@contextlib.contextmanager
def _launched(kind, programs, **options):
    path = next(filter(None, map(shutil.which, programs)), None)
    assert path, f"these tests need {kind} on PATH, such as from `apt-get install {programs[0]}`"
    expect.set_options(timeout=PATIENCE_SECONDS * 1000)
    with sync_playwright() as playwright:
        browser = playwright[kind].launch(
            executable_path=path, timeout=PATIENCE_SECONDS * 1000, **options
        )
        yield browser
        browser.close()


@contextlib.contextmanager
def new_page(browser, **options):
    """A page that may ask nothing of any other machine."""
    with browser.new_context(viewport={"width": 1400, "height": 1200}, **options) as context:
        page, hosts = context.new_page(), set()
        context.set_default_timeout(PATIENCE_SECONDS * 1000)
        context.on("request", lambda to: hosts.add(urllib.parse.urlsplit(to.url).hostname))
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
