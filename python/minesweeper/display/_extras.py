"""Says how to install a library that only some pictures need."""

import contextlib
from collections.abc import Iterator


@contextlib.contextmanager
def needing_pillow(job: str) -> Iterator[None]:
    try:
        yield
    except ModuleNotFoundError as error:
        if error.name != "PIL":
            raise
        raise ModuleNotFoundError(
            f"{job} needs Pillow, the extra minesweeper-rs[images]: pip install pillow", name="PIL"
        ) from None
