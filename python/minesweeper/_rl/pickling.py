"""How the environments are stored."""

from typing import Any

from .._engine import FormatError


class VersionedPickle:
    """Pickles an object's attributes with a version.

    The attribute names of a subclass are thus a stored format. To change them, raise the version
    and migrate the older ones in `_restored`.
    """

    _PICKLE_VERSION = 1

    def __getstate__(self) -> tuple[int, dict[str, Any]]:
        return self._PICKLE_VERSION, dict(vars(self))

    def __setstate__(self, state: tuple[int, dict[str, Any]]) -> None:
        version, stored = state
        if version not in range(1, self._PICKLE_VERSION + 1):
            raise FormatError(
                f"this {type(self).__name__} was pickled as version {version}, and this release "
                f"reads up to version {self._PICKLE_VERSION}; upgrade minesweeper-rs"
            )
        vars(self).update(self._restored(version, dict(stored)))

    def _restored(self, version: int, stored: dict[str, Any]) -> dict[str, Any]:
        """The attributes that a pickle of this version stands for."""
        return stored
