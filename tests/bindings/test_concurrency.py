"""Threads and forks. Each runs in its own interpreter, where a hang becomes a failure."""

import os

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
