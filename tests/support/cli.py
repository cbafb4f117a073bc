"""Runs the command line in this process, or in one of its own, away from the real home."""

import io
import os
import sys
from typing import NamedTuple
from unittest import mock

from minesweeper._cli import main

COMMAND = [sys.executable, "-m", "minesweeper"]


class Result(NamedTuple):
    status: int
    out: str
    err: str


def run(*arguments, typed=""):
    data = typed if isinstance(typed, bytes) else typed.encode()
    stdin, out, err = io.TextIOWrapper(io.BytesIO(data), "utf-8"), io.StringIO(), io.StringIO()
    with mock.patch.multiple(sys, stdin=stdin, stdout=out, stderr=err):
        try:
            status = main([str(argument) for argument in arguments])
        except SystemExit as exit:
            status = exit.code
    return Result(status, out.getvalue(), err.getvalue())


def error_of(*arguments, typed=""):
    """The one line that a failing command prints."""
    status, out, err = run(*arguments, typed=typed)
    assert status != 0
    assert out == ""
    assert err.startswith("minesweeper: ")
    assert err.count("\n") == 1
    return err


def environment(home, **changes):
    dropped = ("XDG_", "LC_", "LANG", "NO_COLOR", "LINES", "COLUMNS", "PYTHONUNBUFFERED")
    kept = {name: value for name, value in os.environ.items() if not name.startswith(dropped)}
    language = "en_US.UTF-8" if sys.platform == "darwin" else "C.UTF-8"
    return kept | {"HOME": str(home), "XDG_DATA_HOME": str(home), "LANG": language} | changes
