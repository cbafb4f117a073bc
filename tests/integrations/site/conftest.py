"""The built site, under a sub-path of a plain server, in a browser that reaches nothing else."""

import sys
from pathlib import Path

import pytest

sys.path.append(str(Path(__file__).parents[1] / "notebooks"))

from hosting import chromium
from static_host import StaticHost


@pytest.fixture(scope="session")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture
def host(tmp_path):
    with StaticHost(tmp_path) as host:
        yield host
