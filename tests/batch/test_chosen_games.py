"""Pools, ranges of mines, taking, putting and resampling, against a plain model of a batch."""

import collections
import copy
import pickle

import minesweeper as ms
import numpy as np
import pytest
from support.helpers import careful_actions, describe_batch
from support.model_batch import REWARDS, ModelBatch, Place, reference_of
from support.reference import Reference

SIZE = 14


def some_games(rng, shape, flood=True, count=5):
    """In progress or untouched, with different totals, and with flags to be dropped."""
    games = []
    while len(games) < count:
        field = ms.Minefield(
            *shape, rng.integers(3, 8), seed=rng.integers(1000), first_click="any", flood=flood
        )
        for cell in rng.permutation(np.argwhere(~field.peek_mines()))[: len(games)]:
            if not field.done:
                field.reveal(*cell)
        if not field.done:
            field.flag(*np.argwhere(field.peek_mines())[0])
            games.append(field)
    return games


class Both:
    """Does each thing to a batch and to its model."""

    def __init__(self, shape, **options):
        self.rng, self.shape = np.random.default_rng(0), shape
        options |= {"rows": shape[0], "cols": shape[1], "max_steps": 6, "rewards": REWARDS}
        self.batch = ms.MinefieldBatch(SIZE, mines=(3, 7), seed=1, **options)
        self.model = ModelBatch(self.batch, (3, 7), None)
        self.seen = collections.Counter()

    def step(self):
        actions = careful_actions(self.batch, self.rng)
        verdicts, risks = self.batch.judge(actions)
        expected = list(map(self.model.judge, self.model.places, actions.tolist()))
        assert list(zip(verdicts.tolist(), risks.tolist(), strict=True)) == expected
        rewards, terminated, truncated = self.batch.step(actions)
        paid, endings = zip(*map(self.model.step, range(SIZE), actions.tolist()), strict=True)
        np.testing.assert_allclose(rewards, paid, rtol=1e-6, atol=1e-6)
        assert terminated.tolist() == [ending in ("WON", "LOST") for ending in endings]
        assert truncated.tolist() == [ending == "TRUNCATED" for ending in endings]
        self.seen.update([*endings, *map(ms.Verdict, verdicts)])

    def reset(self):
        self.batch.reset(mask=(mask := self.rng.random(SIZE) < 0.7))
        for index in np.flatnonzero(mask):
            self.model.reset(index)

    def configure(self):
        settings = (
            {"mines": 4},
            {"mines": (2, 9)},
            {"pool": some_games(self.rng, self.shape, self.batch.flood)},
        )
        setting = settings[self.seen["configure"] % 3 - 1]
        self.seen["configure"] += 1
        self.batch.configure(**setting)
        self.model.configure(**setting)
        assert self.batch.mines == setting.get("mines")

    def take(self):
        indices = self.rng.integers(-SIZE, SIZE, SIZE)
        self.batch = self.batch[indices]
        self.model.places = [copy.deepcopy(self.model.places[index]) for index in indices]

    def put_a_field(self):
        field, indices = some_games(self.rng, self.shape)[-1], self.rng.integers(0, SIZE, 3)
        self.batch[indices] = field
        for index in indices:
            self.model.put(index, Place(0, field.mines, reference_of(field, self.batch.flood)))

    def put_games(self):
        places = self.model.places
        is_allowed = [self.batch.autoreset == "disabled" or not place.ending for place in places]
        sources, targets = self.rng.choice(np.flatnonzero(is_allowed), 5), [0, 3, 3, 9, 12]
        self.batch[targets] = self.batch[sources]
        for target, source in zip(targets, [places[index] for index in sources], strict=True):
            self.model.put(target, source)

    def resample(self):
        mask = self.rng.random(SIZE) < 0.7
        self.batch.resample(self.rng.integers(1000), mask)
        for index in np.flatnonzero(mask):
            place, layout = self.model.places[index], self.batch.peek_mines()[index]
            if place.game is None:
                assert self.batch.seeds[index] != place.seed
                place.seed = int(self.batch.seeds[index])
            elif not place.ending:
                shown = place.game.counts()
                place.game = Reference(layout, self.batch.flood, place.game.open)
                assert (place.game.counts() == shown).all()
                assert len(place.game.mines) == place.total

    def pickle(self):
        stored = pickle.dumps(self.batch)
        self.batch = pickle.loads(stored)
        assert pickle.dumps(self.batch) == stored


@pytest.mark.parametrize("autoreset", ["same_step", "next_step", "disabled"])
@pytest.mark.parametrize(
    ("shape", "options"),
    [
        ((5, 6), {"threads": 1}),
        ((4, 5), {"threads": 3, "first_click": "any", "flood": False}),
        ((2, 33), {"threads": 2, "first_click": "safe"}),
    ],
)
def test_a_batch_does_as_its_model(autoreset, shape, options):
    both = Both(shape, autoreset=autoreset, **options)
    changes = ["reset", "configure", "take", "put_a_field", "put_games", "resample", "pickle"]
    for change in both.rng.permutation(changes * 7):
        for action in "step", change:
            getattr(both, action)()
            both.model.check(both.batch)
            both.model.check_finished(both.batch)
    assert both.seen.keys() >= {"LOST", "TRUNCATED", *list(ms.Verdict)[:3]}


def is_uniform(draws, kinds):
    seen = collections.Counter(draws)
    mean = seen.total() / kinds
    chi_square = sum((count - mean) ** 2 / mean for count in seen.values())
    return len(seen) == kinds and abs(chi_square - (kinds - 1)) < 4 * (2 * (kinds - 1)) ** 0.5


def test_totals_and_pooled_games_are_drawn_uniformly():
    batch = ms.MinefieldBatch(20_000, mines=(5, 41), seed=range(20_000))
    assert (batch.mine_totals.min(), batch.mine_totals.max()) == (5, 41)
    assert is_uniform(batch.mine_totals.tolist(), 37)
    batch.configure(pool=ms.MinefieldBatch(10, first_click="any"))
    draws = []
    for _ in range(2):
        batch.reset()
        draws.append(batch.pool_indices.tolist())
    assert is_uniform(zip(*draws, strict=True), 100)


def test_games_laid_together_are_those_of_their_seeds():
    for level in ms.LEVELS.values():
        rows, cols = level["rows"], level["cols"]
        batch = ms.MinefieldBatch(300, rows=rows, cols=cols, mines=(1, rows * cols - 9), seed=0)
        seeds, totals, actions = batch.seeds, batch.mine_totals, np.arange(300) % (rows * cols)
        batch.step(actions)
        layouts = batch.peek_mines()
        layouts[batch.finished()[0]] = batch.finished_games().peek_mines()
        for seed, total, action, layout in zip(seeds, totals, actions, layouts, strict=True):
            field = ms.Minefield(rows, cols, total, seed=seed)
            field.reveal(*divmod(action, cols))
            assert (field.peek_mines() == layout).all()


def test_resampling_is_uniform_and_the_same_for_any_threads():
    field = ms.Minefield.from_mines([[0, 1, 0, 0], [0, 0, 0, 1], [1, 0, 0, 0]])
    field.reveal(0, 0)
    field.reveal(1, 2)
    layouts = []
    for threads in 1, 3:
        batch = ms.MinefieldBatch(6000, pool=[field], threads=threads)
        batch.resample(5)
        layouts.append([layout.tobytes() for layout in batch.peek_mines()])
    assert layouts[0] == layouts[1]
    assert is_uniform(layouts[0], field.position.count_layouts())
    assert (batch[0].seed, batch[0].first_click, batch[0].position) == (None, "any", field.position)


def test_a_game_resampled_from_its_own_seed_draws_the_same_in_any_batch():
    games = ms.MinefieldBatch(3, rows=5, cols=6, mines=8, seed=0, autoreset="disabled")
    games.step([0, 7, 14])
    games[2] = ms.Minefield(5, 6, 8)
    batch, seeds = games[[0, 1, 0, 2, 0, 0, 2]], [None, 11, 12, 13, 14, 12, 13]
    batch.resample(seeds)
    assert len({layout.tobytes() for layout in batch.peek_mines()[[0, 2, 4, 5]]}) == 3
    for game, index in (1, 1), (0, 2), (2, 3), (0, 4), (0, 5), (2, 6):
        alone = games[[game]]
        alone.resample([seeds[index]])
        assert (alone.peek_mines()[0] == batch.peek_mines()[index]).all()
        assert alone[0].seed == batch[index].seed
    with pytest.raises(ValueError, match="expected 7 seeds"):
        batch.resample([1, 2])


def test_from_mines_makes_worlds_that_fit_a_position(field):
    position = field.position
    layouts = position.sample(50, seed=0)
    worlds = ms.MinefieldBatch.from_mines(layouts, revealed=position.counts >= 0)
    assert (worlds.counts == position.counts).all()
    assert (worlds.peek_mines() == layouts).all()
    assert (worlds.autoreset, worlds.mines) == ("disabled", None)
    assert worlds.pool_indices.tolist() == list(range(50))
    worlds.reset(seed=0)
    assert (worlds.peek_mines() == layouts[worlds.pool_indices]).all()
    assert len(set(worlds.pool_indices)) < 50


def test_a_pool_is_a_copy_and_decides_the_shape(field):
    batch = ms.MinefieldBatch(2, pool=(field,))
    shown = field.counts.copy()
    field.reset()
    batch.reset()
    assert (batch.counts == shown).all()
    assert batch.max_steps == 81


def test_a_lost_fixed_game_has_its_fatal_click_and_can_be_saved(field):
    batch = ms.MinefieldBatch(1, autoreset="disabled", no_guess=True, flood=False)
    batch[0] = field
    row, col = np.argwhere(field.peek_mines())[0]
    batch.step([row * 9 + col])
    lost = ms.loads(batch[0].dumps())
    assert lost.moves == (("reveal", row, col),)
    assert (lost.seed, lost.first_click, lost.no_guess, lost.flood) == (None, "any", False, False)
    lost.reset()
    assert str(lost) == str(field)


def test_a_no_guess_batch_with_a_range_lays_each_game_for_its_own_total():
    batch = ms.MinefieldBatch(12, mines=(12, 20), seed=0, no_guess=True, autoreset="disabled")
    batch.step([40] * 12)
    for seed, total, layout in zip(batch.seeds, batch.mine_totals, batch.peek_mines(), strict=True):
        field = ms.Minefield(mines=total, seed=seed, no_guess=True)
        field.reveal(4, 4)
        assert (field.peek_mines() == layout).all()
    assert batch.play_out().all()


@pytest.mark.parametrize(
    ("index", "places"),
    [
        (slice(None, None, -2), [4, 2, 0]),
        (slice(1, 99), [1, 2, 3, 4]),
        ([True, False, False, True, False], [0, 3]),
        (range(2), [0, 1]),
        (np.array([4, 4], np.uint64), [4, 4]),
        (np.array([-1], np.int8), [4]),
    ],
)
def test_every_kind_of_index(index, places):
    batch = ms.MinefieldBatch(5, seed=range(5))
    assert batch[index].seeds.tolist() == places
    batch[index] = ms.Minefield(seed=9)
    assert np.flatnonzero(batch.seeds == 9).tolist() == sorted(set(places))


@pytest.mark.parametrize("strength", ["fast", "best"])
def test_play_out_plays_as_the_bot_would_and_changes_nothing(strength):
    batch = ms.MinefieldBatch(60, mines=(12, 22), seed=0, autoreset="disabled", threads=2)
    batch.step([40] * 60)
    batch.step([0] * 60)
    batch.reset(mask=np.arange(60) < 10)
    before, won = describe_batch(batch), batch.play_out(strength)
    assert describe_batch(batch) == before
    for _ in range(81):
        batch.step(batch.best_moves(strength))
    assert won.tolist() == batch.won.tolist()
    assert 0 < won.sum() < 60
