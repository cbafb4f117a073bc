"""These tests reach the model hub for one small model, and send nothing anywhere."""

import os
import socket

import pytest

# Read when the libraries are imported, here and in the programs that the tests start.
os.environ |= {
    "HF_HUB_DISABLE_TELEMETRY": "1",
    "HF_HUB_DISABLE_IMPLICIT_TOKEN": "1",
    "DO_NOT_TRACK": "1",
    "OTEL_SDK_DISABLED": "true",
    "CUDA_VISIBLE_DEVICES": "",
    "INSPECT_DISPLAY": "none",
}


@pytest.fixture
def small_model():
    return "HuggingFaceTB/SmolLM2-135M-Instruct"


@pytest.fixture(autouse=True)
def scratch(tmp_path, monkeypatch):
    """Inspect keeps its logs, traces and buffers here, and finds no .env of the developer's."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "data"))


@pytest.fixture
def offline(monkeypatch):
    def refuse(host, *_, **__):
        pytest.fail(f"{host} was looked up")

    monkeypatch.setattr(socket, "getaddrinfo", refuse)
