"""How a notebook shows the engine's objects, and how `copy` copies them."""

from typing import Any

# A board whose text is longer than this would bury the rest of a notebook.
_LONGEST_TEXT = 5000


class Pictured:
    def _repr_svg_(self: Any) -> str:
        """The picture that notebooks show."""
        # `display` imports the engine, so the engine can import it only now.
        from ..display._svg import notebook_picture

        return notebook_picture(self)

    def _repr_pretty_(self, printer: Any, _cycle: bool) -> None:
        """The text that an untrusted notebook shows, since it draws no SVG."""
        printer.text(summary := repr(self))
        is_in_a_container = len(printer.stack) > 1
        if not is_in_a_container and summary != (board := str(self)) and len(board) < _LONGEST_TEXT:
            printer.text(f"\n{board}")


class Copied:
    def __copy__(self: Any) -> Any:
        return self.copy()

    def __deepcopy__(self: Any, memo: dict[int, Any]) -> Any:
        return self.copy()
