"""The numpy views of the engine's memory."""

import ctypes
import gc
import pickle
import sys
import weakref

import minesweeper as ms
import numpy as np
import pytest
from minesweeper.display._controller import Controller
from support.helpers import describe, run_python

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


def scribble_on(game):
    for name in "counts", "revealed", "flagged":
        if hasattr(game, name):
            scribble(getattr(game, name))


@pytest.mark.parametrize("size", [(9, 9, 10), (16, 30, 40), (40, 40, 100), (1, 3, 0)])
@pytest.mark.parametrize("threads", [1, 3])
def test_nothing_that_a_batch_returns_is_read_from_a_view(size, threads):
    def results(batch, actions):
        step = batch.play(actions, "counts"), batch.play(actions[::-1], "onehot")
        observed = [batch.observe(it) for it in ("counts", "onehot", "onehot_density")]
        copies = batch[1:].counts, batch[0].counts, pickle.dumps(batch), batch._repr_svg_()
        return pickle.dumps((step, observed, batch.action_masks(), batch.finished(), copies))

    rules = ms.Rules(*size)
    batch, clean = (ms.MinefieldBatch(270, **rules, seed=0, threads=threads) for _ in range(2))
    for actions in np.random.default_rng(0).integers(size[0] * size[1], size=(3, 270)):
        scribble_on(batch)
        assert results(batch, actions) == results(clean, actions)


def test_nothing_that_is_made_of_a_game_is_read_from_a_view():
    def results(field):
        controller, views = Controller(field), []
        for command in "probabilities", "hint", "explain", "flag", "open", "undo", "undo":
            controller.handle({"do": command, "row": 8, "col": 8 - (command == "open")})
            views.append({**controller.view(), "seconds": 0})
        heat = field.position.probabilities()
        pictures = ms.display.svg(field, heat=heat), ms.display.pixels(field, heat=heat)
        texts = str(field), field.dumps(), ms.llm.describe(field)
        return views, pictures, texts, describe(field.copy()), ms.review(field)

    field, clean = ms.Minefield(seed=4), ms.Minefield(seed=4)
    for move in ("reveal", 4, 4), ("flag", 0, 2), ("reveal", 8, 0):
        assert field.play(move) == clean.play(move)
        scribble_on(field)
        np.testing.assert_equal(results(field), results(clean))


@pytest.mark.parametrize("render_mode", ["ansi", "rgb_array"])
@pytest.mark.parametrize("kind", ["single", "vector", "text"])
def test_nothing_that_an_environment_returns_is_read_from_a_view(kind, render_mode):
    def results(spoil):
        if kind == "text":
            env, actions = ms.llm.TextEnv(), ["reveal 4 4", "reveal 8 0"]
        elif kind == "single":
            env, actions = ms.MinesweeperEnv(mask_in_info=True, render_mode=render_mode), [40, 72]
        else:
            env = ms.MinesweeperVectorEnv(2, mask_in_info=True, render_mode=render_mode)
            actions = [[40, 40], [72, 0]]
        seen = [env.reset(seed=4)]
        for action in actions:
            spoil(env.batch if kind == "vector" else env.field)
            seen.append(env.step(action))
            seen.append(kind == "text" or (env.action_masks(), env.render()))
        return repr(seen) if kind == "text" else seen

    spoiled, clean = results(scribble_on), results(lambda game: None)
    assert pickle.dumps(spoiled) == pickle.dumps(clean)


def test_a_write_through_a_view_that_is_gone_leaves_no_trace():
    batch, twin = (ms.MinefieldBatch(5, seed=0, start="random") for _ in range(2))
    for step, actions in enumerate(np.random.default_rng(0).integers(81, size=(12, 5))):
        if step % 4 == 0:
            ctypes.memset((view := batch.counts).ctypes.data, 7, view.nbytes)
            del view
        assert np.array_equal(batch.play(actions).observations, twin.play(actions).observations)
    assert np.array_equal(batch.counts, twin.observe())
