"""Says how to install the library that an optional part of the package needs."""

from importlib.util import find_spec


def require(module: str, extra: str) -> None:
    """Raises if `module` is missing. `extra` names both our subpackage and what installs it."""
    if find_spec(module) is None:
        raise ModuleNotFoundError(
            f"minesweeper.{extra} needs {module}; run: pip install 'minesweeper-rs[{extra}]'",
            name=module,
        )
