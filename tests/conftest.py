import signal

import minesweeper as ms
import pytest

# A shell's background jobs inherit an ignored SIGINT, and would pass it on to the programs that
# the Ctrl-C tests start.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture
def field():
    """The game that `--seed 4` gives when the middle cell is revealed first."""
    field = ms.Minefield(seed=4)
    field.reveal(4, 4)
    return field
