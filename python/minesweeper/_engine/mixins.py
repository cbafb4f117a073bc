"""How a notebook shows the engine's objects, and how `copy` copies them."""

from typing import Any


class Pictured:
    def _repr_svg_(self: Any) -> str:
        """The picture that notebooks show."""
        # `display` imports the engine, so the engine can import it only now.
        from ..display._svg import notebook_picture

        return notebook_picture(self)


class Copied:
    def __copy__(self: Any) -> Any:
        return self.copy()

    def __deepcopy__(self: Any, memo: dict[int, Any]) -> Any:
        return self.copy()
