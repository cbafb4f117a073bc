"""The writer behind every file that the package writes."""

import os
import stat

import pytest
from minesweeper._support.files import write_atomically
from support.helpers import run_python

pytestmark = pytest.mark.skipif(os.name != "posix", reason="needs POSIX files")


def test_a_failed_write_leaves_the_old_file_and_names_it(tmp_path):
    (path := tmp_path / "board.svg").write_text("old")
    printed = run_python(f"""
        import resource
        from minesweeper._support.files import write_atomically
        resource.setrlimit(resource.RLIMIT_FSIZE, (200, 200))
        try:
            write_atomically({str(path)!r}, bytes(1000))
        except OSError as error:
            print(error.strerror, error.filename)
    """)
    assert printed == f"File too large {path}"
    assert (list(tmp_path.iterdir()), path.read_text()) == ([path], "old")


def test_a_new_file_has_the_permissions_of_a_plain_write(tmp_path):
    write_atomically(ours := tmp_path / "ours", b"new")
    (plain := tmp_path / "plain").write_bytes(b"new")
    assert (ours.read_bytes(), ours.stat().st_mode) == (b"new", plain.stat().st_mode)


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="this system has no named pipes")
def test_a_pipe_is_not_replaced(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    with pytest.raises(OSError, match=r"regular file .*pipe"):
        write_atomically(pipe, b"new")
    assert stat.S_ISFIFO(pipe.stat().st_mode)


@pytest.mark.parametrize("name", ["missing/", "missing/../board.svg", "missing/board.svg"])
def test_a_path_through_a_missing_folder_writes_nothing(name, tmp_path):
    with pytest.raises(FileNotFoundError, match=name):
        write_atomically(f"{tmp_path}/{name}", b"new")
    assert not list(tmp_path.iterdir())
