"""The built site, under a sub-path of a plain server, in a browser that reaches nothing else.

The browser is Chromium, or Firefox if the environment has BROWSER=firefox.
"""

import os
import sys
from pathlib import Path

import pytest

sys.path.append(str(Path(__file__).parents[1] / "notebooks"))

import hosting
from static_host import StaticHost

IS_FIREFOX = os.environ.get("BROWSER") == "firefox"


@pytest.fixture(scope="session")
def browser():
    with hosting.firefox() if IS_FIREFOX else hosting.chromium() as browser:
        yield browser


@pytest.fixture
def touch_page(browser):
    if IS_FIREFOX:
        pytest.skip("Playwright gives an ordinary Firefox no touch screen")
    with hosting.new_page(browser, has_touch=True, is_mobile=True) as page:
        yield page


@pytest.fixture
def page(browser):
    with hosting.new_page(browser) as page:
        yield page


@pytest.fixture
def host(tmp_path):
    with StaticHost(tmp_path) as host:
        yield host
