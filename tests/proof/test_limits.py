"""Proofs, hints and puzzles when memory runs short, at Ctrl-C, and at the interpreter's exit."""

import sys

import pytest
from support.helpers import interrupted, run_python

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="needs RLIMIT_AS and /proc")

PRELUDE = """
        import minesweeper as ms, numpy as np
        from support.brute_force import numbers
        from support.memory import memory_to_spare

        def runs_in(spare, call):
            try:
                with memory_to_spare(spare):
                    return call() is not None
            except MemoryError:
                return False
"""


@linux_only
def test_a_tangle_too_large_for_the_memory_is_a_memory_error():
    code = """
        hidden, layout = np.ones((50, 50), bool), np.zeros((50, 50), bool)
        hidden[1::2, 1::2] = False
        layout.flat[np.random.default_rng(0).choice(np.flatnonzero(hidden), 750, False)] = True
        position = ms.Position(np.where(hidden, -1, numbers(layout)), 750)
        print([runs_in(100 << 20, call) for call in (position.hint, position.best_move)])
    """
    assert run_python(PRELUDE + code) == "[False, False]"


@linux_only
@pytest.mark.parametrize(
    "call", ["hint()", "explain((199, 199))", "explain_all()", "constraints()"]
)
def test_any_allocation_for_a_large_board_may_fail(call):
    """The cap rises in small steps, so that each allocation in turn is the one to fail."""
    code = f"""
        layout = np.random.default_rng(0).random((200, 200)) < 0.12
        layout[-6:, -6:] = False
        counts = np.where(layout, -1, numbers(layout))
        counts[-6:, -6:] = -1
        position, caps = ms.Position(counts, layout.sum()), range(0, 40 << 20, 400_000)
        print(next(spare for spare in caps if runs_in(spare, lambda: position.{call})))
    """
    # Or glibc would serve large blocks from what it has kept, and the cap would not bite.
    assert int(run_python(PRELUDE + code, MALLOC_MMAP_THRESHOLD_="65536")) > 0


@linux_only
@pytest.mark.parametrize(("rows", "cols", "numbered_cols"), [(3, 600, 600), (900, 900, 3)])
def test_the_big_integers_of_a_count_may_run_out_of_memory(rows, cols, numbered_cols):
    """A long row of numbers makes many big integers, and a wide interior makes a few huge ones."""
    code = f"""
        layout = np.random.default_rng(0).random(({rows}, {cols})) < 0.4
        is_open = np.zeros_like(layout)
        is_open[1, :{numbered_cols}:2] = True
        layout &= ~is_open
        position = ms.Position(np.where(is_open, numbers(layout), -1), layout.sum())
        caps = range(0, 100 << 20, 100_000)
        print(next(spare for spare in caps if runs_in(spare, position.count_layouts)))
    """
    assert int(run_python(PRELUDE + code, MALLOC_MMAP_THRESHOLD_="65536")) > 0


@pytest.mark.parametrize(
    "call",
    [
        "ms.puzzles(10**6, kind='group')",
        "ms.Minefield(5, 5, 4, first_click='safe').position.win_chances()",
    ],
)
def test_ctrl_c_stops_a_long_search(call):
    assert interrupted(call) == "stopped None"


def test_the_interpreter_exits_cleanly_while_daemon_threads_explain():
    code = """
        import threading, time, minesweeper as ms
        position = ms.puzzles(1, kind="total")[0].position

        def repeat(call):
            while True:
                call()

        for call in [position.explain, position.hint, position.constraints] * 2:
            threading.Thread(target=repeat, args=[call], daemon=True).start()
        time.sleep(0.2)
        print("exits")
    """
    assert run_python(code) == "exits"
