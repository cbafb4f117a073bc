"""Says how to install the optional libraries that some pictures and the widget need."""

import contextlib
from collections.abc import Iterator

# For each optional module, its name on PyPI and the extra of ours that installs it.
_LIBRARIES = {
    "PIL": ("pillow", "images"),
    "resvg_py": ("resvg-py", "images"),
    "anywidget": ("anywidget", "notebook"),
}


@contextlib.contextmanager
def optional_imports(job: str) -> Iterator[None]:
    """If an import in the block finds no library, the error says how to get it for `job`."""
    try:
        yield
    except ModuleNotFoundError as error:
        if error.name not in _LIBRARIES:
            raise
        library, extra = _LIBRARIES[error.name]
        raise ModuleNotFoundError(
            f"{job} needs {library}: pip install {library}, "
            f"or pip install 'minesweeper-rs[{extra}]'",
            name=error.name,
        ) from None
