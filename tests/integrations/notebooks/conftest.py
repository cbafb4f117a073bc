"""All the tests share one browser, two servers, and one page for each host."""

import contextlib
import functools

import pytest
from hosting import chromium
from lab import open_notebook, server
from marimo_host import open_editor


@pytest.fixture(scope="session")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture(scope="session")
def jupyter(tmp_path_factory):
    """The server's folder, and a function from a host and a notebook's name to its URL."""
    with server(home := tmp_path_factory.mktemp("jupyter")) as url_of:
        yield home, url_of


@pytest.fixture(scope="session")
def notebooks(browser, jupyter):
    """Gives the open notebook of a host."""
    home, url_of = jupyter
    with contextlib.ExitStack() as pages:
        yield functools.cache(
            lambda host: pages.enter_context(
                open_notebook(browser, home, url_of, host, has_touch=True)
            )
        )


@pytest.fixture(scope="session")
def marimo(browser, tmp_path_factory):
    with open_editor(browser, tmp_path_factory.mktemp("marimo")) as page:
        yield page
