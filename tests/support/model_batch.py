"""A batch written plainly, a place at a time on `Reference` games, to compare the engine with."""

import copy
import dataclasses

import minesweeper as ms
import numpy as np

from support.reference import Reference, cells_of

REWARDS = ms.Rewards(win=5, loss=-3, progress=2, safe=0.25, repeat=-0.5, blunder=-7, risk=-11)
LOW_63_BITS = 2**63 - 1


def scrambled(value):
    value &= LOW_63_BITS
    value = (value ^ value >> 30) * 0xBF58476D1CE4E5B9 & LOW_63_BITS
    value = (value ^ value >> 27) * 0x94D049BB133111EB & LOW_63_BITS
    return value ^ value >> 31


def next_seed(seed):
    return scrambled(seed + 0x9E3779B97F4A7C15)


def choice(seed, count):
    """Which total or pooled game a seed draws, in every release."""
    return scrambled(scrambled(seed + 0x510E527FADE682D1)) * count >> 63


def judgement(counts, mines, cell, first_click="any"):
    """The verdict and the chance, worked out from the probabilities."""
    if counts[cell] >= 0:
        return ms.Verdict.NO_MOVE, 0
    odds = ms.Position(counts, mines, first_click=first_click).probabilities()
    if odds[cell] == 0:
        return ms.Verdict.SAFE, 0
    is_needless = odds[cell] == 1 or (odds[counts < 0] == 0).any()
    return ms.Verdict.NEEDLESS if is_needless else ms.Verdict.FORCED, odds[cell]


def reference_of(field, flood):
    game = Reference(field.peek_mines(), flood, cells_of(field.revealed))
    game.exploded = field.exploded
    return game


@dataclasses.dataclass
class Place:
    seed: int
    total: int
    # None until the mines are laid.
    game: Reference | None = None
    pool_index: int = -1
    steps: int = 0
    ending: str | None = None
    # The place as the last step left it, if that ended its game.
    finished: "Place | None" = None


class ModelBatch:
    def __init__(self, batch, mines, pool):
        self.shape = batch.rows, batch.cols
        self.first_click, self.flood = batch.first_click, batch.flood
        self.autoreset, self.max_steps = batch.autoreset, batch.max_steps
        self.configure(mines, pool)
        self.places = [self.dealt(seed) for seed in batch.seeds.tolist()]

    def configure(self, mines=None, pool=None):
        self.totals = (mines, mines) if isinstance(mines, int) else mines
        self.pool = pool and [reference_of(field, self.flood) for field in pool]

    def dealt(self, seed):
        if self.pool:
            game = copy.deepcopy(self.pool[index := choice(seed, len(self.pool))])
            return Place(seed, len(game.mines), game, index)
        low, high = self.totals
        place = Place(seed, low + choice(seed, high - low + 1))
        if self.first_click == "any":
            self.lay(place, (0, 0))
        return place

    def lay(self, place, cell):
        field = ms.Minefield(
            *self.shape, place.total, seed=place.seed, first_click=self.first_click
        )
        field.reveal(*cell)
        place.game = Reference(field.peek_mines(), self.flood)

    def counts(self, place):
        return place.game.counts() if place.game else np.full(self.shape, -1)

    def judge(self, place, action):
        if place.ending:
            return ms.Verdict.NO_MOVE, 0
        rule = "any" if place.game else self.first_click
        return judgement(self.counts(place), place.total, divmod(action, self.shape[1]), rule)

    def reset(self, index):
        self.places[index] = self.dealt(next_seed(self.places[index].seed))

    def step(self, index, action):
        """The reward and the ending."""
        place, cell = self.places[index], divmod(action, self.shape[1])
        place.finished = None
        if place.ending:
            if self.autoreset == "next_step":
                self.reset(index)
            return 0, self.places[index].ending
        verdict, risk = self.judge(place, action)
        reward = REWARDS.blunder * (verdict is ms.Verdict.NEEDLESS) + REWARDS.risk * risk
        if place.game is None:
            self.lay(place, cell)
        game = place.game
        reward += REWARDS.repeat * (cell in game.open)
        opened = game.play("reveal", cell)
        reward += REWARDS.progress * opened / len(game.cells - game.mines)
        reward += REWARDS.safe * (opened > 0)
        reward += {"WON": REWARDS.win, "LOST": REWARDS.loss}.get(game.status, 0)
        place.steps += 1
        self.find_ending(place)
        if place.ending:
            if self.autoreset == "same_step":
                self.reset(index)
            self.places[index].finished = copy.deepcopy(place)
        return reward, place.ending

    def find_ending(self, place):
        if place.game and place.game.status in ("WON", "LOST"):
            place.ending = place.game.status
        else:
            place.ending = "TRUNCATED" if place.steps >= self.max_steps else None

    def put(self, index, source):
        seed = self.places[index].seed if source.game else source.seed
        place = Place(seed, source.total, copy.deepcopy(source.game), steps=source.steps)
        self.find_ending(place)
        self.places[index] = place

    def check(self, batch, places=None):
        places = places or self.places
        assert batch.counts.tolist() == [self.counts(place).tolist() for place in places]
        assert (batch.revealed == (batch.counts >= 0)).all()
        layouts = [place.game.mines if place.game else set() for place in places]
        assert [cells_of(layout) for layout in batch.peek_mines()] == layouts
        facts = batch.seeds, batch.mine_totals, batch.pool_indices, batch.steps
        expected = [[place.seed, place.total, place.pool_index, place.steps] for place in places]
        assert np.transpose(facts).tolist() == expected
        assert batch.won.tolist() == [(place.finished or place).ending == "WON" for place in places]

    def check_finished(self, batch):
        ended = {i: place.finished for i, place in enumerate(self.places) if place.finished}
        indices, counts, seeds = batch.finished()
        assert indices.tolist() == list(ended)
        if games := batch.finished_games():
            self.check(games, list(ended.values()))
            np.testing.assert_equal((counts, seeds), (games.counts, games.seeds))
        assert (games is None) == (not ended)
