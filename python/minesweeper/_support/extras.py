"""Says how to get a library that an optional part of the package needs."""

import importlib
import sys
from typing import Any, NoReturn

# What to install for each library that may be missing.
_DISTRIBUTIONS = {
    "anywidget": "anywidget",
    "jax": "jax",
    "PIL": "pillow",
    "resvg_py": "resvg-py",
    "sb3_contrib": "sb3-contrib",
    "stable_baselines3": "sb3-contrib stable-baselines3",
    "torch": "torch",
}


def require(job: str, *modules: str) -> None:
    """Imports each module. If one is missing, the error says how to get it for `job`."""
    for module in modules:
        try:
            importlib.import_module(module)
        except ModuleNotFoundError as error:
            if error.name != module:
                raise
            raise ModuleNotFoundError(
                f"{job} needs {module}; run: pip install {_DISTRIBUTIONS[module]}", name=module
            ) from None


def without_gymnasium(name: str, failure: ImportError) -> Any:
    """A class to take the place of an environment, which says what is missing when it is made.

    A browser may have no Gymnasium, or one that imports what Pyodide leaves out of
    `multiprocessing`. Anywhere else Gymnasium is installed with this package, so this raises.
    """
    if sys.platform != "emscripten":
        raise failure

    def refuse(*_: Any, **__: Any) -> NoReturn:
        raise ImportError(
            f"{name} needs Gymnasium, which cannot be imported here ({failure}); "
            "Gymnasium 1.2.2 works in a browser, and MinefieldBatch and evaluate need none"
        ) from failure

    return type(name, (), {"__new__": refuse})
