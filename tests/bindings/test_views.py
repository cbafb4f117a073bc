"""The numpy views of the engine's memory."""

import ctypes
import gc
import sys
import weakref

import minesweeper as ms
import numpy as np
import pytest
from support.helpers import describe, describe_batch, run_python

LAYERS = [(ms.Minefield, name) for name in ("counts", "revealed", "flagged")]
LAYERS += [(lambda: ms.MinefieldBatch(3), name) for name in ("counts", "revealed")]


def scribble(view):
    """Writes through a read-only view, as torch and older numpy will."""
    ctypes.memset(view.ctypes.data, 0x5A, view.nbytes)


@pytest.mark.parametrize(("make", "name"), LAYERS)
def test_a_view_is_read_only_and_its_own(make, name):
    game = make()
    view = getattr(game, name)
    assert view.dtype == (np.int8 if name == "counts" else bool)
    assert view.flags.c_contiguous
    assert view is not getattr(game, name)
    assert view.ctypes.data == getattr(game, name).ctypes.data
    with pytest.raises(ValueError, match="read-only"):
        view[0] = 1
    with pytest.raises(ValueError, match="WRITEABLE"):
        view.flags.writeable = True


@pytest.mark.parametrize(("make", "name"), LAYERS)
def test_a_view_outlives_its_game_without_keeping_it(make, name):
    game = make()
    view, alive = getattr(game, name), weakref.ref(game)
    expected = view.copy()
    del game
    assert alive() is None
    for other in [make() for _ in range(50)]:
        scribble(getattr(other, name))
    gc.collect()
    assert (view == expected).all()


def test_views_stay_live_and_never_show_a_mine():
    field = ms.Minefield(seed=0)
    counts, revealed, flagged = field.counts, field.revealed, field.flagged
    for _ in range(3):
        assert field.reveal(4, 4) == revealed.sum() == (counts >= 0).sum()
        mines = field.peek_mines()
        first, second, *_ = map(tuple, np.argwhere(mines))
        field.flag(*first)
        field.reveal(*second)
        assert flagged[first]
        assert (counts[mines] == -1).all()
        assert not revealed[mines].any()
        mines[:] = False
        assert field.peek_mines().sum() == 10
        field.reset()
        assert (counts == -1).all()
        assert not (revealed | flagged).any()


@pytest.mark.skipif(sys.platform != "linux", reason="reads ru_maxrss as Linux counts it")
def test_nothing_leaks():
    grown_kb = run_python("""
        import resource, minesweeper as ms
        def churn(times):
            for _ in range(times):
                field, batch = ms.Minefield(100, 100, 10), ms.MinefieldBatch(100)
                for _ in range(20):
                    field.counts, field.revealed, field.flagged, batch.counts, batch.revealed
                    batch.step([0] * 100), batch.observe(), batch.finished(), field.status
            return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
        before = churn(100)
        print(churn(3000) - before)
    """)
    assert int(grown_kb) < 2000


def test_scribbles_spoil_only_the_picture():
    field, clean = ms.Minefield(40, 40, 100, seed=0), ms.Minefield(40, 40, 100, seed=0)
    batch, clean_batch = ms.MinefieldBatch(8, seed=0), ms.MinefieldBatch(8, seed=0)
    for turn in range(30):
        for view in field.counts, field.revealed, field.flagged, batch.counts, batch.revealed:
            scribble(view)
        assert field.reveal(turn, turn) == clean.reveal(turn, turn)
        if field.done:
            assert field.undo() == clean.undo()
        np.testing.assert_equal(batch.step([turn] * 8), clean_batch.step([turn] * 8))
        assert batch.observe("onehot").max() <= 1
    assert describe(field.copy()) == describe(clean)
    assert describe_batch(batch.copy()) == describe_batch(clean_batch)
