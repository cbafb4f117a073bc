import os
import subprocess
import sys
import textwrap

import minesweeper as ms
import numpy as np

from support.paths import ROOT


def fixed(rows, **options):
    """A game from a picture such as "..* ...", with * for a mine."""
    return ms.Minefield.from_mines([[c == "*" for c in row] for row in rows.split()], **options)


def picture(field):
    return str(field).replace("\n", " ")


def describe(field):
    """All that can be seen of a game, to compare two."""
    return (
        (field.shape, field.mines, field.seed, field.first_click, field.flood),
        (field.status, field.exploded, field.mines_left, field.moves, str(field)),
        [layer.tolist() for layer in (field.counts, field.revealed, field.flagged)],
        field.peek_mines().tolist() if field.is_laid else None,
    )


def describe_batch(batch):
    arrays = batch.counts, batch.revealed, batch.seeds, batch.steps, batch.won, batch.peek_mines()
    origins = batch.mine_totals, batch.pool_indices
    return (
        (repr(batch), batch.rewards, batch.max_steps, batch.threads),
        [array.tolist() for array in (*arrays, *batch.finished(), *origins)],
    )


def careful_actions(batch, rng):
    """Mostly safe hidden cells, so that games are won as well as lost and truncated."""
    safe = batch.action_masks() & ~batch.peek_mines().reshape(len(batch), -1)
    is_careful = rng.random((len(batch), 1)) < 0.85
    return np.argmax(rng.random(safe.shape) + (safe & is_careful), axis=1)


def run_python(code, **environment):
    """What `code` prints in a new interpreter. A crash or a hang fails the test."""
    result = subprocess.run(
        [sys.executable, "-c", textwrap.dedent(code)],
        env={**os.environ, "PYTHONPATH": str(ROOT / "tests"), **environment},
        capture_output=True,
        text=True,
        timeout=120,
    )
    assert result.returncode == 0, result.stderr
    return result.stdout.strip()


def interrupted(call):
    """Gives "stopped None" if a Ctrl-C after 0.1 s ends `call` with no other error.

    Left alone, the call must take over ten times as long, or a fast machine would finish it first.
    """
    return run_python(f"""
        import _thread, threading, minesweeper as ms, numpy as np
        threading.Timer(0.1, _thread.interrupt_main).start()
        try:
            {call}
        except KeyboardInterrupt as stop:
            print("stopped", stop.__context__)
    """)
