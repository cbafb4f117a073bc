"""What a browser lacks either works on one thread or is refused. These run only under Pyodide."""

import concurrent.futures
import sys

import minesweeper as ms
import numpy as np
import pytest
from support.cli import run


def test_this_is_pyodide():
    assert (sys.platform, sys.maxsize) == ("emscripten", 2**31 - 1)


@pytest.mark.parametrize("threads", [None, 4])
def test_threads_make_no_difference(threads):
    many, one = (ms.MinefieldBatch(5000, seed=0, threads=count) for count in (threads, 1))
    for _ in range(3):
        actions = many.best_moves("fast")
        assert np.array_equal(many.step(actions)[0], one.step(actions)[0])
    assert np.array_equal(many.probabilities(), one.probabilities())
    wins = [ms.evaluate("fast", games=300, threads=count).wins for count in (threads, 1)]
    assert wins[0] == wins[1]


def test_a_progress_bar_needs_no_thread(capsys):
    assert ms.evaluate("fast", games=50, progress=True).games == 50
    assert "50" in capsys.readouterr().err


def test_an_executor_says_that_it_cannot_start():
    with (
        concurrent.futures.ThreadPoolExecutor(2) as executor,
        pytest.raises(RuntimeError, match="can't start new thread"),
    ):
        ms.evaluate("fast", games=50, executor=executor)


def test_the_game_in_a_terminal_falls_back_to_typed_moves():
    assert "Mines left: 10" in run("play", "--seed", 4, typed="4 4\n").out


@pytest.mark.parametrize(
    "make",
    [
        lambda: ms.MinefieldBatch(2**32 + 1),
        lambda: ms.MinefieldBatch(257, rows=4096, cols=4096, mines=10),
        lambda: ms.MinefieldBatch(2**24, **ms.LEVELS["expert"]),
        lambda: ms.MinefieldBatch(2**18, **ms.LEVELS["expert"]).observe("onehot"),
        lambda: ms.Minefield(2**32 + 9, 9, 10),
        lambda: ms.Minefield(9, 9, 2**32 + 10),
        lambda: ms.Position.loads("1.\n..", mines=2**32 + 1),
        lambda: ms.Position.loads("1.\n..", mines=1).sample(2**32 + 1),
        lambda: ms.Position.loads("1.\n..", mines=1).sample(2**30 + 1),
        lambda: ms.MinefieldBatch(2, threads=2**32 + 1),
        lambda: ms.puzzles(2**32 + 1),
    ],
)
def test_a_size_beyond_32_bits_is_refused_and_never_wraps(make):
    with pytest.raises((ValueError, MemoryError)):
        make()


def test_an_index_beyond_32_bits_is_refused_and_never_wraps():
    batch, field = ms.MinefieldBatch(2), ms.Minefield.beginner()
    for call in (
        lambda: field.reveal(2**32, 0),
        lambda: batch.step(np.array([0, 2**32])),
        lambda: batch[2**32],
        lambda: batch[np.array([2**32])],
    ):
        with pytest.raises(IndexError):
            call()
    assert ms.MinefieldBatch(1, max_steps=2**32 + 1).max_steps == 2**32 + 1
