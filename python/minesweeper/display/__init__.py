"""Pictures of boards: `svg` draws one, and `widget` plays one in a notebook."""

from ._svg import svg

__all__ = ["svg"]
