"""Threads and forks. Each runs in its own interpreter, where a hang becomes a failure."""

import os
import signal
import sysconfig

import pytest
from support.helpers import run_python

needs_fork = pytest.mark.skipif(not hasattr(os, "fork"), reason="this system cannot fork")


@needs_fork
def test_a_forked_child_steps_a_batch_whose_threads_stayed_behind():
    statuses = run_python("""
        import os, numpy as np, minesweeper as ms
        batch, dropped = (ms.MinefieldBatch(4096, seed=0, threads=3) for _ in range(2))
        alone, actions = ms.MinefieldBatch(4096, seed=0, threads=1), np.arange(4096) % 81
        for each in batch, dropped, alone:
            each.step(actions)
        def agrees():
            batch.step(actions[::-1]), alone.step(actions[::-1])
            return (batch.observe() == alone.counts).all()
        if (child := os.fork()) == 0:
            del dropped
            ms.MinefieldBatch(4096, threads=2).step(actions)
            os._exit(0 if agrees() else 1)
        print(os.waitpid(child, 0)[1], agrees())
    """)
    assert statuses == "0 True"


@needs_fork
def test_a_fork_in_the_middle_of_a_step_is_an_error_not_a_hang():
    refusals = run_python("""
        import os, threading, numpy as np, minesweeper as ms
        batch, actions = ms.MinefieldBatch(100_000), np.zeros(100_000, int)
        def keep_stepping():
            while True:
                batch.step(actions)
        threading.Thread(target=keep_stepping, daemon=True).start()
        refusals = 0
        for _ in range(20):
            if (child := os.fork()) == 0:
                try:
                    batch.step(actions)
                except RuntimeError as error:
                    os._exit("forked" in str(error))
                os._exit(0)
            refusals += os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
        print(refusals, flush=True)
        os._exit(0)
    """)
    assert int(refusals) > 0


def test_two_threads_take_turns_at_one_batch_and_one_game():
    agreed = run_python("""
        from concurrent.futures import ThreadPoolExecutor
        import numpy as np, minesweeper as ms
        from support.helpers import describe_batch
        shared, alone = (ms.MinefieldBatch(2000, seed=0, max_steps=7, threads=2) for _ in range(2))
        actions, field = np.arange(2000) % 81, ms.Minefield()
        def play(batch):
            for _ in range(300):
                batch.step(actions), batch.seeds, batch.observe(), batch[0], batch.counts
                field.toggle_flag(0, 0)
        with ThreadPoolExecutor(2) as pool:
            list(pool.map(play, [shared, shared]))
        play(alone), play(alone)
        print(describe_batch(shared) == describe_batch(alone), len(field.moves))
    """)
    assert agreed == "True 1200"


@pytest.mark.skipif(not os.path.isdir("/proc/self/task"), reason="counts threads as Linux does")
def test_batches_share_their_threads():
    started = run_python("""
        import os, minesweeper as ms
        before, batch = len(os.listdir("/proc/self/task")), ms.MinefieldBatch(8, threads=2)
        slices = [batch[:4] for _ in range(300)]
        for each in slices:
            each.step([0] * 4)
        print(len(os.listdir("/proc/self/task")) - before)
    """)
    assert started == "1"


def test_a_step_releases_the_gil():
    # With switching all but off, the other thread can run only if the step lets it.
    ran = run_python("""
        import sys, threading, numpy as np, minesweeper as ms
        batch, actions = ms.MinefieldBatch(50_000, threads=1), np.zeros(50_000, np.int64)
        batch.step(actions)
        sys.setswitchinterval(1000)
        go, ran = threading.Event(), []
        threading.Thread(target=lambda: ran.append(go.wait())).start()
        go.set()
        for _ in range(200):
            batch.step(actions)
        print(ran)
    """)
    assert ran == "[True]"


@pytest.mark.skipif(not sysconfig.get_config_var("Py_GIL_DISABLED"), reason="this Python has a GIL")
def test_importing_leaves_the_gil_off():
    assert run_python("import sys, minesweeper; print(sys._is_gil_enabled())") == "False"


def test_a_game_and_a_batch_stay_valid_under_many_threads():
    valid = run_python("""
        import contextlib, pickle, sys
        from gymnasium.error import ResetNeeded
        from concurrent.futures import ThreadPoolExecutor
        import numpy as np, minesweeper as ms
        sys.setswitchinterval(1e-5)
        field, env = ms.Minefield(mines=15, no_guess=True), ms.MinesweeperEnv(rewards={"risk": -1})
        batch = ms.MinefieldBatch(30, mines=(8, 15), no_guess=True, rewards={"risk": -1})
        def hammer(seed):
            rng = np.random.default_rng(seed)
            calls = (
                *[lambda cell: field.reveal(*cell), lambda cell: field.toggle_flag(*cell)] * 2,
                lambda cell: field.chord(*cell),
                lambda cell: field.undo(),
                lambda cell: field.reset(),
                # Loading plays the moves again, and checks the board against them.
                lambda cell: ms.loads(field.dumps()),
                lambda cell: env.step(cell[0]),
                lambda cell: env.reset(),
                *[lambda cell: batch.step(rng.integers(81, size=30))] * 2,
                lambda cell: batch.reset(mask=rng.random(30) < 0.2),
                lambda cell: batch.resample(),
                lambda cell: batch.__setitem__(cell, batch[cell[::-1]]),
                lambda cell: pickle.loads(pickle.dumps(batch)).probabilities(),
                lambda cell: batch.revealed,
            )
            for _ in range(1000):
                with contextlib.suppress(ms.GameOverError, ResetNeeded):
                    calls[rng.integers(len(calls))](rng.integers(9, size=2))
        with ThreadPoolExecutor(4) as pool:
            list(pool.map(hammer, range(4)))
        from support.helpers import describe, describe_batch
        print(describe(field) == describe(ms.loads(field.dumps())),
              describe_batch(batch) == describe_batch(pickle.loads(pickle.dumps(batch))))
    """)
    assert valid == "True True"


@pytest.mark.skipif(not hasattr(signal, "setitimer"), reason="needs a timer signal")
def test_ctrl_c_stops_a_judged_step_with_nothing_changed_and_its_handler_may_look():
    outcome = run_python("""
        import signal, minesweeper as ms
        from support.brute_force import tangled_field
        # The step would take many minutes.
        batch = ms.MinefieldBatch(5000, pool=[tangled_field()], rewards={"risk": -1}, threads=2)
        def interrupt(*_):
            print(batch.steps.sum())
            raise KeyboardInterrupt
        signal.signal(signal.SIGALRM, interrupt)
        signal.setitimer(signal.ITIMER_REAL, 0.3)
        try:
            batch.step([820] * 5000)
        except KeyboardInterrupt:
            print(batch.steps.sum())
    """)
    assert outcome.split() == ["0", "0"]
