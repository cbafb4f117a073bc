"""Whatever makes games takes the same keywords, with the same defaults and the same errors."""

import copy
import inspect
import pickle

import minesweeper as ms
import numpy as np
import pytest
from support.helpers import describe_batch


def first_record(**options):
    position = ms.Position.loads(ms.llm.dataset(1, **options)[0]["position"])
    return ms.Rules(*position.counts.shape, position.mines)


# Each maker, with a call that gives whatever has the `rows`, `cols` and `mines` that it made.
OF_RULES = {
    ms.Rules: ms.Rules,
    ms.Minefield: ms.Minefield,
    ms.puzzles: lambda **options: ms.puzzles(1, **options)[0],
    ms.llm.dataset: first_record,
}
OF_OPTIONS = {
    ms.Options: ms.Options,
    ms.MinefieldBatch: lambda **options: ms.MinefieldBatch(2, **options),
    ms.MinesweeperEnv: lambda **options: ms.MinesweeperEnv(**options).field,
    ms.MinesweeperVectorEnv: lambda **options: ms.MinesweeperVectorEnv(2, **options).batch,
    ms.llm.TextEnv: lambda **options: ms.llm.TextEnv(**options).field,
    ms.evaluate: lambda **options: ms.evaluate("random", games=1, **options),
    ms.collect: lambda **options: ms.Rules(
        *(episodes := ms.collect("random", games=1, **options)).counts.shape[1:], episodes.mines[0]
    ),
}
MAKERS = OF_RULES | OF_OPTIONS
each_maker = pytest.mark.parametrize("make", MAKERS.values(), ids=[it.__name__ for it in MAKERS])


@each_maker
@pytest.mark.parametrize(
    ("options", "size"),
    [
        ({}, (9, 9, 10)),
        ({"level": "expert"}, (16, 30, 99)),
        ({"level": "intermediate", "cols": 12, "mines": np.int8(30)}, (16, 12, 30)),
        (dict(ms.Rules(8, 10, 15, first_click="safe")), (8, 10, 15)),
    ],
)
def test_the_level_supplies_the_size_that_is_not_given(make, options, size):
    made = make(**options)
    assert (made.rows, made.cols, made.mines) == size


@each_maker
@pytest.mark.parametrize(
    "options",
    [
        {"level": "hard"},
        {"rows": 0},
        {"cols": 9.0},
        {"mines": 80, "first_click": "opening"},
        {"first_click": "corner"},
        {"flood": "yes"},
    ],
)
def test_the_errors_are_the_same(make, options):
    with pytest.raises((TypeError, ValueError)) as expected:
        ms.Rules(**options)
    with pytest.raises(expected.type) as raised:
        make(**options)
    assert str(raised.value) == str(expected.value)


@each_maker
def test_an_unknown_keyword_is_refused(make):
    with pytest.raises(TypeError, match="unexpected keyword argument 'bombs'"):
        make(bombs=3)


@pytest.mark.parametrize("maker", MAKERS)
def test_help_shows_the_keywords_with_their_defaults(maker):
    shared = inspect.signature(ms.Rules if maker in OF_RULES else ms.Options).parameters
    own = inspect.signature(maker).parameters
    assert set(shared) >= {"level", *ms.Rules().keys()}
    assert {name: own[name].default for name in shared} == {
        name: parameter.default for name, parameter in shared.items()
    }


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: ms.puzzles(1, flood=False), "cannot have flood=False"),
        (lambda: ms.llm.dataset(1, no_guess=True), "cannot have no_guess=True"),
        (lambda: ms.evaluate("fast", rewards={"win": 2}), "evaluate counts wins"),
    ],
)
def test_what_cannot_be_honoured_is_refused(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()


def test_a_level_replaces_the_size_of_rules():
    rules = ms.Rules(5, 5, 3, flood=False).replace(level="expert", mines=50)
    assert rules == ms.Rules(16, 30, 50, flood=False)


@pytest.mark.parametrize(
    "given",
    [
        {"rows": 5, "mines": (2, 7), "first_click": "safe", "max_steps": 7},
        {"no_guess": True, "rewards": ms.Rewards.only(risk=-1)},
        {"pool": ms.puzzles(5)},
    ],
)
def test_options_are_a_value_that_unpacks(given):
    options, expected = ms.Options(**given), ms.MinefieldBatch(4, seed=1, **given)
    for twin in options, pickle.loads(pickle.dumps(options)), copy.copy(options), expected.options:
        assert repr(twin) == repr(options)
        assert describe_batch(ms.MinefieldBatch(4, seed=1, **twin)) == describe_batch(expected)


def test_only_these_rewards():
    assert ms.Rewards.only(win=1, loss=-1) == ms.Rewards(1, -1, 0, 0, 0, 0, 0)
    with pytest.raises(TypeError, match="wins"):
        ms.Rewards.only(wins=1)


@pytest.mark.parametrize("encoding", ["counts", "onehot_density"])
@pytest.mark.parametrize("autoreset", ["same_step", "next_step", "disabled"])
def test_play_returns_all_that_a_step_did(encoding, autoreset):
    batch = ms.MinefieldBatch(50, rows=4, cols=4, mines=(1, 3), seed=0, autoreset=autoreset)
    twin, endings = batch.copy(), 0
    for actions in np.random.default_rng(0).integers(16, size=(6, 50)):
        steps, totals = twin.steps, twin.mine_totals
        step, stepped = batch.play(actions, encoding), twin.step(actions)
        expected = twin.observe(encoding), *stepped, twin.won, twin.mine_totals
        assert type(step) is ms.BatchStep
        assert all(map(np.array_equal, step[:-1], expected))
        indices, counts, _ = twin.finished()
        endings += len(indices)
        if autoreset != "same_step" or not len(indices):
            assert step.replaced is None
            continue
        expected = indices, steps[indices] + 1, totals[indices], counts
        assert all(map(np.array_equal, step.replaced[:-1], expected))
        last = np.stack(step.replaced.observations[indices])
        assert np.array_equal(last, ms.encode(counts, encoding, mines=totals[indices]))
    assert endings > 20


def test_an_environment_goes_on_from_its_pickle():
    environment = ms.Environment(ms.Options(max_steps=3))
    environment.reset(4), environment.step(40), environment.skip(5)
    twin = pickle.loads(pickle.dumps(environment))
    assert twin.skip(2)[1:] == environment.skip(2)[1:] == (-1.0, True, False, False, 3, None)
    assert twin.next_seed == environment.next_seed


def test_a_fixed_layout_takes_no_seed():
    field = ms.loads("*...")
    field.reveal(0, 1)
    with pytest.raises(ValueError, match="fixed layout"):
        field.reset(seed=1)
    assert len(field.moves) == 1


def test_the_engines_classes_cannot_be_inherited_from():
    with pytest.raises(TypeError, match="cannot inherit"):
        type("Mine", (ms.Minefield,), {})
