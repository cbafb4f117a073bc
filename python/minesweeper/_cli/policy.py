"""Finds the policy that a command line names."""

import argparse
import contextlib
import functools
import importlib.util
import sys
import traceback
from collections.abc import Callable, Iterator
from importlib.machinery import SourceFileLoader
from pathlib import Path
from typing import Any

from .._play.agent import PolicyError
from .._support.policies import BOTS

BASELINES = ("supervised", "reward")
NAMES = ", ".join(BOTS + BASELINES)
# Not the file's own name, which could be that of a module in use, even "minesweeper".
MODULE_NAME = "__policy__"
POLICY_HELP = (
    f"{NAMES}, a baseline's weights as file.pt, "
    "or file.py:name for a function from n boards to n actions"
)


def add_policy_options(parser: argparse.ArgumentParser) -> None:
    """Adds the options that say how a function is asked. Each is None unless it is given."""
    parser.add_argument(
        "--encoding",
        choices=("counts", "onehot", "onehot_density"),
        help="how the function is given its boards; default: counts",
    )
    parser.add_argument(
        "--no-batched",
        dest="batched",
        action="store_false",
        default=None,
        help="give the function one board, for which it returns a (row, col) or an action",
    )


def find_policy(address: str) -> Any:
    if address in BOTS:
        return address
    if address not in BASELINES and not address.endswith(".pt"):
        return load_policy(address)
    try:
        import minesweeper.baselines as baselines
    except ModuleNotFoundError as error:
        raise ValueError(str(error)) from error
    return baselines.load(address)


def load_policy(address: str) -> Callable[..., Any]:
    """The function at `file.py:name`. The file can import its neighbours, as a script can."""
    file, _, name = address.rpartition(":")
    if not file or not name.isidentifier():
        raise ValueError(f"POLICY must be {NAMES}, file.pt or file.py:name, not {address!r}")
    path = Path(file).resolve()
    source = Path(file).read_bytes()
    spec = importlib.util.spec_from_loader(MODULE_NAME, SourceFileLoader(MODULE_NAME, str(path)))
    assert spec is not None
    module = sys.modules[MODULE_NAME] = importlib.util.module_from_spec(spec)
    sys.path.insert(0, str(path.parent))
    with blaming(file, path):
        exec(compile(source, path, "exec"), vars(module))
    if not hasattr(module, name):
        raise ValueError(f"{file} defines no {name!r}")
    function = getattr(module, name)
    if not callable(function):
        raise ValueError(f"{address} must be a function, not {type(function).__name__}")

    policy = blaming_calls(function, file, path)
    if callable(beliefs := getattr(function, "probabilities", None)):
        vars(policy)["probabilities"] = blaming_calls(beliefs, file, path)
    return policy


def blaming_calls(function: Callable[..., Any], file: str, path: Path) -> Callable[..., Any]:
    # The wrapped function's parameters are read, to see whether it asks for the totals.
    @functools.wraps(function, updated=())
    def call(*arguments: Any, **keywords: Any) -> Any:
        with blaming(file, path):
            return function(*arguments, **keywords)

    return call


@contextlib.contextmanager
def blaming(file: str, path: Path) -> Iterator[None]:
    """Turns whatever the user's code raises into one line, with its place in their file."""
    try:
        yield
    except (Exception, SystemExit) as error:
        frames = traceback.extract_tb(error.__traceback__)
        lines = [frame.lineno for frame in frames if frame.filename == str(path)]
        place = f"{file}, line {lines[-1]}" if lines else file
        raise PolicyError(f"{place}: {type(error).__name__}: {error}".removesuffix(": ")) from error
