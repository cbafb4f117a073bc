"""A batch against separate games, and its own interface."""

import collections
import copy
import dataclasses
import pickle

import minesweeper as ms
import numpy as np
import pandas as pd
import pytest
from support.helpers import careful_actions, describe, describe_batch, run_python

REWARDS = ms.Rewards(win=5, loss=-3, progress=2, safe=0.25, repeat=-0.5)
MODES = ["same_step", "next_step", "disabled"]


class Episodes:
    """One place in a batch, played on a Minefield."""

    def __init__(self, seed, autoreset, max_steps, **rules):
        self.field = ms.Minefield(seed=seed, **rules)
        self.autoreset, self.max_steps = autoreset, max_steps
        self.steps, self.ending = 0, None

    def reset(self):
        self.field.reset()
        self.steps, self.ending = 0, None

    def step(self, action):
        """The reward, the ending, and the game as it ended if this step ended it."""
        field = self.field
        if self.ending:
            if self.autoreset == "next_step":
                self.reset()
            return 0, self.ending, None
        cell = divmod(action, field.cols)
        reward = REWARDS.repeat * field.revealed[cell]
        opened = field.reveal(*cell)
        reward += REWARDS.progress * opened / (field.rows * field.cols - field.mines)
        reward += REWARDS.safe * (opened > 0)
        reward += {"WON": REWARDS.win, "LOST": REWARDS.loss}.get(field.status.name, 0)
        self.steps += 1
        if field.done or self.steps == self.max_steps:
            self.ending = field.status.name if field.done else "TRUNCATED"
        result = reward, self.ending, self.ending and (field.counts.tolist(), field.seed)
        if self.ending and self.autoreset == "same_step":
            self.reset()
        return result


@pytest.mark.parametrize("autoreset", MODES)
@pytest.mark.parametrize(
    ("threads", "rules"),
    [
        (None, {"rows": 6, "cols": 7, "mines": 5}),
        (1, {"rows": 4, "cols": 3, "mines": 3, "first_click": "safe", "flood": False}),
        (2, {"rows": 16, "cols": 16, "mines": 15, "first_click": "any"}),
        (3, {"rows": 16, "cols": 30, "mines": 12}),
        (64, {"rows": 9, "cols": 65, "mines": 20, "first_click": "any"}),
    ],
)
def test_a_batch_plays_as_separate_games(autoreset, threads, rules):
    rng = np.random.default_rng(0)
    options = {"autoreset": autoreset, "max_steps": 9, **rules}
    batch = ms.MinefieldBatch(37, seed=1, threads=threads, rewards=REWARDS, **options)
    counts, revealed = batch.counts, batch.revealed
    games = [Episodes(seed, **options) for seed in batch.seeds]
    seen = collections.Counter()
    for turn in range(60):
        actions = careful_actions(batch, rng)
        rewards, terminated, truncated = batch.step(actions)
        paid, endings, ended = zip(*map(Episodes.step, games, actions), strict=True)
        seen.update(endings)

        np.testing.assert_allclose(rewards, paid, rtol=1e-6)
        assert terminated.tolist() == [ending in ("WON", "LOST") for ending in endings]
        assert truncated.tolist() == [ending == "TRUNCATED" for ending in endings]
        assert batch.won.tolist() == [ending == "WON" for ending in endings]
        finished = zip(*(array.tolist() for array in batch.finished()), strict=True)
        assert list(finished) == [(index, *game) for index, game in enumerate(ended) if game]

        if turn % 7 == 6:
            mask = rng.random(37) < 0.5
            batch.reset(mask=mask)
            for index in np.flatnonzero(mask):
                games[index].reset()
            assert not batch.won[mask].any()
            assert not mask[batch.finished()[0]].any()

        fields = [game.field for game in games]
        assert (counts == [field.counts for field in fields]).all()
        assert (revealed == (counts >= 0)).all()
        assert (batch.action_masks() == ~revealed.reshape(37, -1)).all()
        assert batch.seeds.tolist() == [field.seed for field in fields]
        assert batch.steps.tolist() == [game.steps for game in games]
        for index in range(turn % 6, 37, 6):
            rules_seen, (status, exploded, *_, text), layers, layout = describe(fields[index])
            as_it_stands = rules_seen, (status, exploded, batch.mines, (), text), layers, layout
            assert (
                describe(batch[index]) == describe(ms.loads(batch[index].dumps())) == as_it_stands
            )
            assert (batch.peek_mines()[index] == (layout or False)).all()
    assert seen.keys() == {None, "WON", "LOST", "TRUNCATED"}


def test_vector_code_changes_nothing():
    code = """
        import hashlib, numpy as np, minesweeper as ms
        from support.helpers import careful_actions
        digest, rng = hashlib.sha256(), np.random.default_rng(0)
        for rows, cols, mines in (9, 9, 10), (16, 16, 40), (16, 30, 99), (20, 70, 150):
            batch = ms.MinefieldBatch(50, rows=rows, cols=cols, mines=mines, seed=0)
            for _ in range(40):
                results = batch.step(careful_actions(batch, rng))
                for array in *results, *batch.finished(), batch.observe("onehot"), batch.revealed:
                    digest.update(array.tobytes())
        print(digest.hexdigest())
    """
    assert run_python(code, MINESWEEPER_SIMD="off") == run_python(code, MINESWEEPER_SIMD="")


def test_defaults_and_result_types():
    batch = ms.MinefieldBatch(4)
    assert (len(batch), batch.rows, batch.cols, batch.mines, batch.max_steps) == (4, 9, 9, 10, 81)
    assert (batch.first_click, batch.flood, batch.autoreset) == ("opening", True, "same_step")
    assert dataclasses.astuple(batch.rewards) == (1, -1, 1, 0, -0.1, 0, 0)
    assert [array.dtype for array in batch.step([0] * 4)] == [np.float32, bool, bool]
    assert [array.dtype for array in batch.finished()] == [np.int64, np.int8, np.int64]
    assert batch.seeds.dtype == batch.steps.dtype == np.int64
    assert [field.seed for field in batch] == batch.seeds.tolist()
    assert batch[-1].seed == batch.seeds[3] != ms.MinefieldBatch(4).seeds[3]
    assert ms.MinefieldBatch(1, rewards={"win": 2}).rewards == ms.Rewards(win=2)


def test_seeding():
    batch = ms.MinefieldBatch(3, seed=np.array([5, 6, 7]))
    assert batch.seeds.tolist() == [5, 6, 7]
    batch.reset([8, 9, None], mask=[True, False, True])
    following = ms.Minefield(seed=7)
    following.reset()
    assert batch.seeds.tolist() == [8, 6, following.seed]
    batch.reset(np.int64(4))
    assert (batch.seeds == ms.MinefieldBatch(100, seed=4).seeds[:3]).all()


def test_seeds_are_taken_by_position_whatever_their_labels():
    for index in [2, 0, 1], ["a", "b", "c"], [7, 8, 9]:
        assert ms.MinefieldBatch(3, seed=pd.Series([5, 6, 7], index)).seeds.tolist() == [5, 6, 7]
    assert ms.MinefieldBatch(2, seed=np.ma.array([5, 6])).seeds.tolist() == [5, 6]


@pytest.mark.parametrize(
    "actions",
    [
        (3, 4, 5),
        range(3, 6),
        np.array([5, 0, 4, 0, 3])[::-2],
        np.frombuffer(bytes(1) + np.array([3, 4, 5]).tobytes(), np.int64, offset=1),
        *(np.array([3, 4, 5], dtype) for dtype in ("i1", "u1", "i2", "i4", "u4", "u8", ">i8", "O")),
    ],
)
def test_actions_may_be_any_integer_array_like(actions):
    batch = ms.MinefieldBatch(3, flood=False)
    batch.step(actions)
    assert batch.revealed.reshape(3, -1).argmax(axis=1).tolist() == [3, 4, 5]


def test_a_game_taken_from_a_batch_is_independent():
    batch = ms.MinefieldBatch(2, seed=0)
    batch.step([40, 40])
    before, field = describe_batch(batch), batch[0]
    assert not field.undo()
    field.reveal(*np.argwhere(field.peek_mines())[0])
    assert describe(ms.loads(field.dumps())) == describe(field)
    assert field.undo()
    assert (field.counts == batch.counts[0]).all()
    field.reset()
    assert field.status is ms.Status.READY
    assert describe_batch(batch) == before


@pytest.mark.parametrize("autoreset", MODES)
@pytest.mark.parametrize("first_click", ["opening", "any"])
@pytest.mark.parametrize(
    "duplicate", [copy.copy, copy.deepcopy, lambda batch: pickle.loads(pickle.dumps(batch))]
)
def test_a_copy_carries_on_alike(autoreset, first_click, duplicate):
    rng = np.random.default_rng(0)
    options = {"autoreset": autoreset, "first_click": first_click, "max_steps": 6, "threads": 2}
    batch = ms.MinefieldBatch(40, mines=5, seed=0, rewards={"safe": 0.1 + 0.2}, **options)
    for _ in range(12):
        twin = duplicate(batch)
        assert describe_batch(twin) == describe_batch(batch)
        actions = careful_actions(batch, rng)
        np.testing.assert_equal(twin.step(actions), batch.step(actions))
        assert describe_batch(twin) == describe_batch(batch)


@pytest.mark.parametrize("threads", [1, 3])
def test_encodings(threads):
    batch = ms.MinefieldBatch(50, rows=5, cols=7, mines=20, seed=0, threads=threads)
    batch.step([17] * 50)
    counts = batch.observe()
    one_hot = np.stack([counts == count for count in (*range(9), -1)], axis=1).astype(np.float32)
    for encoding, expected in ("counts", batch.counts), ("onehot", one_hot):
        strided = np.zeros(expected.shape, expected.dtype, order="F")
        for out in None, np.zeros_like(expected), strided:
            for encode in batch.observe, lambda *how: ms.encode(counts.astype(int), *how):
                result = encode(encoding, out)
                assert result is out or result.flags.owndata
                np.testing.assert_array_equal(result, expected, strict=True)
                result[:] = 0
    assert ms.encode(counts.reshape(5, 10, 5, 7), "onehot").shape == (5, 10, 10, 5, 7)
    assert ms.encode(counts[:0], "onehot").shape == (0, 10, 5, 7)
    assert (ms.encode([[*range(9), -1]], "onehot")[:, 0] == np.eye(10)).all()
    assert (ms.encode(counts, "counts", out=counts) == batch.counts).all()
    batch.reset()
    assert (counts >= 0).any()


def test_the_density_plane_is_each_games_mines_over_its_hidden_cells():
    batch = ms.MinefieldBatch(300, mines=(0, 12), seed=0, autoreset="disabled", threads=3)
    batch.step([40] * 300)
    planes, hidden = batch.observe("onehot_density"), (batch.counts < 0).sum((1, 2))
    assert (planes[:, :10] == batch.observe("onehot")).all()
    assert hidden.min() == 0
    density = (batch.mine_totals / np.maximum(hidden, 1)).astype(np.float32)
    assert (planes[:, 10] == density[:, None, None]).all()
    stored = ms.encode(batch.counts, "onehot_density", mines=batch.mine_totals)
    np.testing.assert_array_equal(stored, planes, strict=True)


def test_stored_blank_boards_have_the_odds_of_the_batch_that_showed_them():
    batch = ms.MinefieldBatch(2)
    assert (ms.probabilities(batch.observe(), 10) == batch.probabilities()).all()
