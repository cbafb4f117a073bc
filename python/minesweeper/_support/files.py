"""The one way in which this package writes a file."""

import contextlib
import errno
import os
import stat


def write_atomically(path: str | os.PathLike[str], data: bytes) -> None:
    """Replace the file at `path` with `data`. After a failure or a crash the old file is whole.

    As with a plain write, a link is followed, a read-only file is refused, and the file keeps its
    permissions. A pipe or a device is refused. Any OSError names `path`.
    """
    try:
        mode = _mode_to_keep(path)
        target = os.path.realpath(path) if os.path.islink(path) else os.fspath(path)
        _write_beside_and_rename(target, data, mode)
    except OSError as error:
        # The system's error names the temporary file, or no file at all.
        raise OSError(error.errno, error.strerror, os.fspath(path)) from None


def _mode_to_keep(path: str | os.PathLike[str]) -> int | None:
    """The permissions of the file at `path`, if there is one. Raises if it may not be replaced."""
    try:
        mode = os.stat(path).st_mode
    except FileNotFoundError:
        return None
    if not (stat.S_ISREG(mode) or stat.S_ISDIR(mode)):
        raise OSError(errno.EINVAL, "Only a regular file can be replaced")
    # A rename needs only the folder's permission, so ask for the file's own by opening it.
    os.close(os.open(path, os.O_WRONLY))
    return stat.S_IMODE(mode)


def _write_beside_and_rename(target: str, data: bytes, mode: int | None) -> None:
    # The tempfile module would make a new file private, where `open` gives the usual permissions.
    temporary = os.path.join(os.path.dirname(target), f".minesweeper-{os.urandom(8).hex()}")
    try:
        with open(temporary, "xb") as file:
            if mode is not None:
                os.chmod(temporary, mode)
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        os.replace(temporary, target)
    finally:
        with contextlib.suppress(OSError):
            os.unlink(temporary)
