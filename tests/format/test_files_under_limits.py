"""Reading with too little memory, and saving where an ordinary user may not."""

import json
import os
import sys

import minesweeper as ms
import pytest
from support.files import mines_of, refused
from support.helpers import fixed, run_python

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX files")


@pytest.mark.skipif(sys.platform != "linux", reason="needs RLIMIT_AS and /proc")
@pytest.mark.parametrize(
    "call",
    [
        "ms.loads(text)",
        "ms.loads(buffer)",
        "ms.loads(utf16)",
        "ms.load(path)",
        "ms.Position.loads(text)",
        "ms.loads(layout)",
        "field.dumps()",
        "field.save(path)",
    ],
)
def test_a_large_game_with_too_little_memory_is_a_memory_error(call, tmp_path):
    """The cap rises in small steps, so that each allocation in turn is the one to fail."""
    outcomes = run_python(
        f"""
        import minesweeper as ms
        from support.memory import memory_to_spare
        field = ms.Minefield(600, 600, 100, first_click="any", seed=1)
        for _ in range(40_000):
            field.toggle_flag(599, 599)
        field.save(path := {str(tmp_path / "game.json")!r})
        text, layout = field.dumps(), field.dumps("text")
        buffer, utf16 = bytearray(text.encode()), text.encode("utf-16")
        for spare in range(0, 40 << 20, 200_000):
            try:
                with memory_to_spare(spare):
                    {call}
                print("done")
                break
            except MemoryError:
                print("short")
        """,
        # Or glibc would serve large blocks from what it has kept, and the cap would not bite.
        MALLOC_MMAP_THRESHOLD_="65536",
    ).split()
    assert (outcomes[0], outcomes[-1]) == ("short", "done")


@pytest.mark.parametrize("value", ['"' + "\\n" * 10**5 + '"', "1" * 10**5, "[" * 10**5], ids="sn[")
def test_a_giant_value_in_a_saved_game_is_refused_before_it_is_copied(value):
    with refused("line 5: a value is longer than any in a saved game"):
        ms.loads(fixed("*.").dumps().replace('"seed": null', f'"seed": {value}'))


def test_the_widest_row_may_be_escaped_throughout():
    field = fixed("*" + "." * 4095)
    assert ms.loads(json.dumps(json.loads(field.dumps())).replace(".", "\\u002e")).cols == 4096


@posix_only
def test_a_read_only_file_is_not_replaced():
    """Root may write anything, so the child gives that up, in a folder open to all."""
    printed = run_python("""
        import os, tempfile, minesweeper as ms
        field = ms.Minefield()
        with tempfile.TemporaryDirectory() as folder:
            os.chmod(folder, 0o777)
            os.chdir(folder)
            with open("game.json", "w") as file:
                file.write("old")
            os.chmod("game.json", 0o444)
            if os.geteuid() == 0:
                os.seteuid(65534)
            field.save("other.json")
            try:
                field.save("game.json")
            except PermissionError as error:
                print(error.filename, *sorted(os.listdir()), open("game.json").read())
            os.seteuid(os.getuid())
    """)
    assert printed == "game.json game.json other.json old"


@posix_only
def test_a_save_through_dangling_links_makes_their_target(tmp_path):
    (tmp_path / "games").mkdir()
    (first := tmp_path / "first.json").symlink_to("games/second.json")
    (second := tmp_path / "games/second.json").symlink_to("../game.json")
    fixed("*.").save(first)
    assert first.is_symlink()
    assert second.is_symlink()
    assert mines_of(ms.load(tmp_path / "game.json")) == "*."


@posix_only
def test_a_link_that_leads_nowhere_is_left_alone(tmp_path):
    (loop := tmp_path / "loop.json").symlink_to("loop.json")
    (lost := tmp_path / "lost.json").symlink_to("no folder/game.json")
    for link in loop, lost:
        with pytest.raises(OSError, match=link.name):
            fixed("*.").save(link)
        assert link.is_symlink()


@pytest.mark.skipif(not hasattr(os, "link"), reason="this system has no hard links")
def test_another_hard_link_keeps_the_old_content(tmp_path):
    (path := tmp_path / "game.txt").write_text("old")
    os.link(path, other := tmp_path / "other.txt")
    fixed("*.").save(path)
    assert (path.read_text(), other.read_text()) == ("*.\n", "old")
