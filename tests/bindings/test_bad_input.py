"""Bad input gets an ordinary exception that names the cause, and changes nothing."""

import ctypes
import operator
import re
import sys

import gymnasium as gym
import minesweeper as ms
import numpy as np
import pytest
from support.helpers import describe, describe_batch, run_python

CASES = [
    ("ms.Minefield(0, 9)", ValueError, "rows must be from 1 to 4096, not 0"),
    ("ms.Minefield(9, 4097)", ValueError, "cols must be from 1 to 4096"),
    ("ms.Minefield(10**30)", ValueError, "rows=1000000000000000000000000000000 is out of range"),
    ("ms.Minefield(10**5000)", ValueError, "rows is out of range"),
    ("ms.Minefield(9.0)", TypeError, "rows must be an integer, not float"),
    ("ms.Minefield(mines=-1)", ValueError, "mines must be from 0 to 72, not -1"),
    ("ms.Minefield(mines=80)", ValueError, '(at most 72); try first_click="safe"'),
    ("ms.Minefield(mines=81, first_click='any')", ValueError, "(at most 80)"),
    ("ms.Minefield(first_click='x')", ValueError, '"opening" or "safe" or "any", not "x"'),
    ("ms.Minefield(first_click=None)", TypeError, "first_click must be a string"),
    ("ms.Minefield(flood='no')", TypeError, "flood must be True or False"),
    (
        "ms.Minefield.from_mines([0, 1])",
        ValueError,
        "layout must have shape (rows, cols), not (2,)",
    ),
    ("ms.Minefield.from_mines([[0], [0, 1]])", ValueError, "layout is not a regular array"),
    ("ms.Minefield.from_mines([[0.0, 1.0]])", TypeError, "layout must be bools, not float64"),
    ("ms.Minefield.from_mines([[0, 2]])", ValueError, "only 0 and 1, not 2"),
    ("ms.Minefield.from_mines([[True]])", ValueError, "at least one must be safe"),
    ("ms.Minefield.from_mines(np.broadcast_to(False, (10**6, 10**6)))", ValueError, "4096"),
    ("ms.Minefield.from_mines([[0, 1]], revealed=[[0, 1]])", ValueError, "(0, 1) is a mine"),
    ("ms.Minefield.from_mines([[0, 1]], revealed=[[0]])", ValueError, "revealed must have shape"),
    ("ms.Minefield('beginner')", TypeError, "write Minefield.beginner()"),
    ("ms.MinesweeperEnv('Expert')", TypeError, 'LEVELS["expert"]'),
    ("ms.Minefield.from_mines(['*..', '...'])", TypeError, "minesweeper.loads("),
    ("field.reveal(field.position.best_move())", TypeError, "reveal(*cell)"),
    ("field.flag((0, 0))", TypeError, "unpack a (row, col)"),
    ("field.reveal(-1, 0)", IndexError, "(-1, 0) is outside the 9x9 board"),
    ("field.chord(0, 9)", IndexError, "(0, 9) is outside"),
    ("field.flag(2**70, 0)", IndexError, "row=1180591620717411303424"),
    ("field.toggle_flag(0, 1.0)", TypeError, "col must be an integer"),
    ("field.play(ms.Move('dig', 0, 0))", ValueError, 'not "dig"'),
    ("field.play(3)", TypeError, "move must be a Move"),
    ("field.reset(-1)", ValueError, "seed must be from 0 to 9223372036854775807"),
    ("field.reset(2**63)", ValueError, "below 2**63"),
    ("field.reset('1')", TypeError, "seed must be an integer"),
    ("field.dumps('xml')", ValueError, 'format must be "json"'),
    ("ms.loads(None)", TypeError, "str or bytes"),
    ("ms.MinefieldBatch(0)", ValueError, "size must be from 1 to 16777216"),
    ("ms.MinefieldBatch(10**12)", ValueError, "size must be from 1 to 16777216"),
    ("ms.MinefieldBatch(129, rows=4096, cols=4096)", ValueError, "128 boards of 4096x4096"),
    ("ms.MinefieldBatch(1, threads=0)", ValueError, "threads must be from 1 to 256"),
    ("ms.MinefieldBatch(1, max_steps=0)", ValueError, "max_steps must be from 1"),
    ("ms.MinefieldBatch(1, autoreset='on')", ValueError, "autoreset must be"),
    ("ms.MinefieldBatch(1, rewards={'win': np.nan})", ValueError, "reward win must be a finite"),
    ("ms.MinefieldBatch(1, rewards={'wins': 1})", TypeError, "wins"),
    ("ms.MinefieldBatch(1, rewards=1)", TypeError, "rewards must be a Rewards or a dict"),
    ("ms.Rewards(loss=-1e39)", ValueError, "reward loss must be a finite"),
    ("ms.Rewards(safe=10**400)", ValueError, "reward safe is too large"),
    ("ms.Rewards(repeat='1')", TypeError, "reward repeat must be a number"),
    ("batch.step([0, 0])", ValueError, "actions must have shape (3,), not (2,)"),
    ("batch.step([[0], [0], [0]])", ValueError, "not (3, 1)"),
    ("batch.step(None)", ValueError, "not ()"),
    ("batch.step([0, 0, 1.0])", TypeError, "actions must be integers, not float64"),
    ("batch.step([True] * 3)", TypeError, "not bool"),
    ("batch.step([0, 0, None])", TypeError, "action must be an integer"),
    ("batch.step([0, 0, 81])", IndexError, "action 81 for game 2 is outside the 9x9 board"),
    ("batch.step([0, -1, 0])", IndexError, "action -1 for game 1"),
    ("batch.step([0, 2**32, 0])", IndexError, "action 4294967296 for game 1"),
    ("batch.step(np.full(3, 2**64 - 1, 'u8'))", IndexError, "action 18446744073709551615"),
    ("batch.step([0, 0, 2**70])", IndexError, "action=1180591620717411303424"),
    ("batch.reset([1, 2])", ValueError, "expected 3 seeds"),
    ("batch.reset(range(10**15))", ValueError, "expected 3 seeds"),
    ("batch.reset([1, 2, -3])", ValueError, "seed must be from 0"),
    ("batch.reset(1.5)", TypeError, "seed must be an integer"),
    ("batch.reset({1, 2, 3})", TypeError, "seed must be an integer"),
    ("batch.reset(mask=[0, 1, 2])", TypeError, "mask must be bools"),
    ("batch.reset(mask=[True])", ValueError, "mask must have shape (3,)"),
    ("batch[3]", IndexError, "no game 3 in a batch of 3"),
    ("batch[1.0]", TypeError, "index must be an integer"),
    ("batch[3:]", ValueError, "no game is selected"),
    ("batch[[]]", ValueError, "no game is selected"),
    ("batch[[0, -4]]", IndexError, "no game -4 in a batch of 3"),
    ("batch[[True, False]]", ValueError, "index must have shape (3,), not (2,)"),
    ("batch[[[0]]]", ValueError, "index must have shape (n,)"),
    ("batch[[0.0]]", TypeError, "not float64"),
    ("batch[0, 1]", TypeError, "cannot be a tuple"),
    ("batch[np.broadcast_to(0, 10**12)]", ValueError, "at most 16777216"),
    ("put(batch, [0, 3], field)", IndexError, "no game 3"),
    ("put(batch, 0, 5)", TypeError, "a Minefield or a MinefieldBatch, not int"),
    ("put(batch, 0, ms.Minefield(8, 9))", ValueError, "8x9 game does not fit a batch of 9x9"),
    ("put(batch, 0, ms.Minefield(mines=11))", ValueError, "needs the batch's own rules"),
    ("put(batch, 0, ms.Minefield(flood=False))", ValueError, "needs the batch's own rules"),
    ("put(batch, [0, 1], batch)", ValueError, "expected 2 games to put"),
    ("put(batch, [0, 1], one_won())", ValueError, "place 1 is over, so it can be put only"),
    ("put(ms.MinefieldBatch(3, max_steps=1), slice(3), batch)", ValueError, "reached max_steps"),
    ("batch.configure()", TypeError, "either mines or pool"),
    ("batch.configure(mines=5, pool=batch)", ValueError, "not both"),
    ("batch.configure(mines=(5, 73))", ValueError, "73 mines do not fit"),
    ("batch.configure(mines=(-1, 5))", ValueError, "mines must be from 0"),
    ("batch.configure(mines=(6, 5))", ValueError, "mines=(6, 5) is empty"),
    ("batch.configure(mines=range(5, 9))", ValueError, "a pair (low, high), not 4 values"),
    ("batch.configure(mines=(5, 6.0))", TypeError, "mines must be an integer"),
    ("batch.configure(pool=[])", ValueError, "the pool is empty"),
    ("batch.configure(pool=field)", TypeError, "a sequence of Minefields, not Minefield"),
    ("batch.configure(pool=[field, 3])", TypeError, "game 1 of the pool must be a Minefield"),
    ("batch.configure(pool=[field, ms.Minefield()])", ValueError, "game 1 of the pool: its mines"),
    ("batch.configure(pool=one_won())", ValueError, "game 1 of the pool: it is over"),
    ("batch.configure(pool=[field, ms.Minefield(8)])", ValueError, "it is 8x9, but game 0 is 9x9"),
    ("batch.configure(pool=range(10**15))", ValueError, "at most 16777216 games"),
    ("env.configure(pool=[ms.Minefield(8, first_click='any')])", ValueError, "cannot change"),
    ("ms.MinefieldBatch.from_mines([[0, 1]])", ValueError, "shape (n, rows, cols)"),
    ("ms.MinefieldBatch.from_mines(np.zeros((0, 2, 2), bool))", ValueError, "number of layouts"),
    ("ms.MinefieldBatch.from_mines([[[1, 1]]])", ValueError, "at least one must be safe"),
    ("ms.MinefieldBatch.from_mines([[[0, 1]]], revealed=[0, 1])", ValueError, "(0, 1) is a mine"),
    ("ms.MinefieldBatch.from_mines([[[0, 1]]], revealed=[0] * 3)", ValueError, "must broadcast"),
    ("ms.MinefieldBatch.from_mines([[[0, 1]]], mines=1)", TypeError, "mines"),
    ("batch.resample(-1)", ValueError, "seed must be from 0"),
    ("batch.resample(mask=[True])", ValueError, "mask must have shape (3,)"),
    ("batch.play_out('random')", ValueError, "strength must be"),
    ("batch.judge([0, 0, 81])", IndexError, "action 81 for game 2"),
    ("field.position.judge(9, 0)", IndexError, "(9, 0) is outside"),
    ("ms.probabilities([-1], 1)", ValueError, "(..., rows, cols)"),
    ("ms.probabilities(batch.counts, [10, 10])", ValueError, "mines must broadcast to shape (3,)"),
    ("ms.probabilities(batch.counts, 10.0)", TypeError, "mines must be integers"),
    ("ms.evaluate('fast', mines=(9, 5))", ValueError, "mines=(9, 5) is empty"),
    ("ms.encode([[-1]], 'onehot_density')", TypeError, "needs mines="),
    ("ms.encode([[-1, 1]], 'onehot_density', mines=2)", ValueError, "from 0 to 1 for board 0"),
    ("ms.encode(batch.counts, 'onehot_density', mines=[1, 2])", ValueError, "must broadcast"),
    ("ms.MinesweeperEnv(level='hard')", ValueError, "level must be one of beginner"),
    ("env.skip(0)", ValueError, "limit must be from 1"),
    ("env.reset(options={'flood': False})", ValueError, "cannot change 'flood'"),
    ("ms.evaluate('fast', threads=0)", ValueError, "threads must be from 1"),
    ("ms.Rewards(risk=np.nan)", ValueError, "reward risk must be a finite"),
    ("batch.reset(np.ma.masked_equal([1, 2, 3], 2))", ValueError, "seed has masked entries"),
    ("batch.step(np.ma.masked_equal([1, 2, 3], 2))", ValueError, "actions has masked entries"),
    ("batch.reset(np.zeros((3, 3), int))", TypeError, "seed must have one dimension"),
    ("batch.observe(out=writeable(batch.counts))", ValueError, "out overlaps the batch"),
    ("batch.observe(out=writeable(batch.revealed)[::-1])", ValueError, "out overlaps the batch"),
    ("batch.observe('rgb')", ValueError, 'encoding must be "counts" or "onehot"'),
    ("batch.observe(out=batch.counts)", ValueError, "out is read-only"),
    ("batch.observe(out=np.zeros((3, 9, 9)))", TypeError, "out must be int8, not float64"),
    ("batch.observe('onehot', np.zeros(5, 'f4'))", ValueError, "shape (3, 10, 9, 9)"),
    ("batch.observe(out=[])", TypeError, "out must be a numpy array"),
    ("ms.encode([[9]], 'onehot')", ValueError, "from -1 (hidden) to 8, not 9"),
    ("ms.encode([[255]], 'counts')", ValueError, "not 255"),
    ("ms.encode([[0.5]], 'counts')", TypeError, "counts must be integers"),
    ("ms.encode([0], 'onehot')", ValueError, "(..., rows, cols)"),
    ("ms.encode(np.zeros((0, 0), int), 'onehot')", ValueError, "(..., rows, cols)"),
    ("ms.MinesweeperEnv(encoding='rgb')", ValueError, "encoding must be"),
    ("ms.MinesweeperEnv(render_mode='gif')", ValueError, "render_mode must be"),
    ("ms.MinesweeperEnv(max_steps=0)", ValueError, "max_steps must be"),
    ("ms.MinesweeperEnv(rewards={'win': np.inf})", ValueError, "reward win"),
    ("ms.MinesweeperEnv().step(0)", gym.error.ResetNeeded, "reset()"),
    ("ms.MinesweeperVectorEnv(2, autoreset_mode='on')", ValueError, "autoreset_mode must be"),
    ("ms.MinesweeperVectorEnv(2, max_episode_steps=0)", ValueError, "max_episode_steps must be"),
    ("env.step(81)", IndexError, "action 81 is outside"),
    ("env.step(1.0)", TypeError, "action must be an integer"),
    ("env.reset(seed=-1)", ValueError, "seed must be from 0"),
]


def one_won():
    batch = ms.MinefieldBatch(2, mines=0, autoreset="disabled")
    batch.step([0, 0])
    batch[0] = ms.Minefield(first_click="any")
    return batch


def writeable(view):
    """The same memory, as `torch.as_tensor(view).numpy()` gives it."""
    memory = (ctypes.c_int8 * view.nbytes).from_address(view.ctypes.data)
    return np.frombuffer(memory, np.int8).reshape(view.shape)


@pytest.mark.parametrize(("call", "exception", "cause"), CASES, ids=[case[0] for case in CASES])
def test_bad_input(call, exception, cause):
    env, batch = ms.MinesweeperEnv(), ms.MinefieldBatch(3, seed=0)
    env.reset(seed=0)
    env.step(40)
    batch.step([40] * 3)
    before = describe(env.field), describe_batch(batch)
    with pytest.raises(exception, match=re.escape(cause)):
        eval(
            call,
            {**globals(), "put": operator.setitem, "env": env, "field": env.field, "batch": batch},
        )
    assert (describe(env.field), describe_batch(batch)) == before


@pytest.mark.skipif(sys.platform != "linux", reason="limits the address space as Linux does")
def test_running_out_of_memory_is_a_memory_error():
    failures = run_python("""
        import resource, numpy as np, minesweeper as ms
        batch, field = ms.MinefieldBatch(100_000, threads=1), ms.Minefield(4096, 4096, 1)
        field.reveal(0, 0)
        used = int(open("/proc/self/statm").read().split()[0]) * resource.getpagesize()
        resource.setrlimit(resource.RLIMIT_AS, (used + 10_000_000,) * 2)
        for call in (
            lambda: ms.MinefieldBatch(2**24),
            lambda: ms.Minefield(4096, 4096),
            lambda: batch.observe("onehot"),
            lambda: ms.encode(np.broadcast_to(np.int8(0), (10**9, 9, 9)), "counts"),
            batch.copy, field.copy, field.dumps, field.peek_mines, field.__str__,
        ):
            try:
                call()
            except MemoryError:
                print("x", end="")
    """)
    assert failures == "x" * 9


@pytest.mark.skipif(sys.platform != "linux", reason="limits the address space as Linux does")
@pytest.mark.parametrize("megabytes", [10, 100])
def test_the_solver_runs_out_of_memory_with_a_memory_error(megabytes):
    failures = run_python(f"""
        import resource, numpy as np, minesweeper as ms
        lattice = np.zeros((50, 50), bool)
        lattice[::2, ::2] = True
        layout = np.zeros(2500, bool)
        layout[np.random.default_rng(0).permutation(np.flatnonzero(~lattice))[:750]] = True
        field = ms.Minefield.from_mines(layout.reshape(50, 50), revealed=lattice)
        position, one = field.position, ms.MinefieldBatch(1, pool=[field], rewards={{"risk": -1}})
        many = ms.MinefieldBatch(2_000_000, rows=2, cols=2, mines=0, threads=1)
        used = int(open("/proc/self/statm").read().split()[0]) * resource.getpagesize()
        resource.setrlimit(resource.RLIMIT_AS, (used + {megabytes} * 10**6,) * 2)
        for call in (
            position.probabilities, position.hint, position.best_move, position.count_layouts,
            position.tiers, lambda: position.sample(1), lambda: position.judge(25, 25),
            one.resample, lambda: one.step([1275]),
            many.probabilities, many.best_moves,
        ):
            try:
                call()
            except MemoryError:
                print("x", end="")
    """)
    assert failures == "x" * 11
