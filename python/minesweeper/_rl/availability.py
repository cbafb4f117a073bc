"""A browser may have no Gymnasium, or one that fails to import. Only the environments need it.

Gymnasium 1.4 imports the parts of `multiprocessing` that Pyodide leaves out.
"""

import importlib
import sys
from typing import Any, NoReturn


def _failure() -> ImportError | None:
    if sys.platform == "emscripten":
        try:
            importlib.import_module("gymnasium")
        except ImportError as error:
            return error
    return None


_FAILURE = _failure()
HAS_GYMNASIUM = _FAILURE is None


def stand_ins(*names: str) -> dict[str, type]:
    """Classes to take the place of the environments. Making one says what is missing."""

    def refuse(cls: type, *_: Any, **__: Any) -> NoReturn:
        raise ImportError(
            f"{cls.__name__} needs Gymnasium, which cannot be imported here ({_FAILURE}); "
            "Gymnasium 1.2.2 works in a browser, and MinefieldBatch and evaluate need none"
        ) from _FAILURE

    return {name: type(name, (), {"__new__": refuse}) for name in names}
