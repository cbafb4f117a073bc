"""The rule `luck=False`, wherever games are played."""

import json
import pickle

import minesweeper as ms
import numpy as np
import pytest
from minesweeper import Verdict
from support.brute_force import fitting, tangled_field
from support.helpers import describe, describe_batch, fixed
from support.paths import FIXTURES

DENSE = {"rows": 6, "cols": 7, "mines": 18, "first_click": "safe", "luck": False}


def without_luck(field, seed=0):
    """The game as it stands, under the rule. A pool is how a fixed layout comes under it."""
    return ms.MinefieldBatch(1, pool=[field], luck=False, seed=seed)[0]


def well_played(seed, moves=None):
    field = ms.Minefield(**DENSE, seed=seed)
    while not field.done and len(field.moves) != moves:
        field.reveal(*field.position.best_move("fast"))
    return field


def layouts_backwards(field):
    field, layouts = field.copy(), []
    while field.is_laid and field.moves:
        layouts.append(field.peek_mines().tolist())
        field.undo()
    return layouts


def safest(boards, mines):
    risks = np.where(boards < 0, ms.probabilities(boards, mines, first_click="any"), 2)
    return risks.reshape(len(boards), -1).argmin(axis=1)


def test_the_rule_is_the_last_of_the_rules():
    rules = ms.Rules(luck=False)
    assert list(dict(rules).items())[-1] == ("luck", False)
    assert rules != ms.Rules()
    assert pickle.loads(pickle.dumps(rules)) == rules == ms.Minefield(**rules).rules
    assert repr(rules).endswith(", luck=False)")
    assert "luck" not in repr(ms.Rules())
    assert b"luck" not in pickle.dumps(ms.Rules())
    with pytest.raises(TypeError, match="luck"):
        ms.Rules(luck="no")


@pytest.mark.parametrize("make", [ms.Rules, ms.Minefield, ms.Options, ms.MinesweeperEnv])
def test_it_cannot_go_with_no_guess(make):
    with pytest.raises(ValueError, match="luck=False cannot go with no_guess=True"):
        make(luck=False, no_guess=True)


@pytest.mark.parametrize("policy", ["fast", "best", safest])
@pytest.mark.parametrize(
    "size", [(1, 9, 4), (5, 5, 20), (9, 9, 40), (16, 30, 170), (3, 40, 50), (4, 4, 15)]
)
@pytest.mark.parametrize("first_click", ["safe", "any"])
def test_a_policy_that_takes_no_needless_risk_wins_at_any_density(policy, size, first_click):
    rules = ms.Rules(*size, first_click=first_click, luck=False)
    assert ms.evaluate(policy, games=3 if size[2] > 100 else 12, **rules).win_rate == 1


def test_the_verdict_decides_every_click_in_a_field_a_batch_and_an_environment():
    rng, seen = np.random.default_rng(0), set()
    for seed in range(150):
        rules = ms.Rules(3, 5, 5, first_click="any", flood=seed % 2 == 0, luck=False)
        field, env = ms.Minefield(**rules, seed=seed), ms.MinesweeperEnv(**rules)
        batch = ms.MinefieldBatch(1, **rules, seed=[seed], autoreset="disabled")
        env.reset(seed=seed)
        while not field.done:
            row, col = rng.choice(np.argwhere(~field.revealed)).tolist()
            action, (verdict, risk) = row * 5 + col, field.position.judge(row, col)
            (outcomes,) = batch.outcomes([action])
            field.reveal(row, col), env.step(action), batch.step([action])
            is_flip = ms.review(field).moves[-1].was_unavoidable
            is_fatal = verdict is Verdict.NEEDLESS and not is_flip
            assert (field.exploded is not None) == is_fatal == outcomes[9]
            assert outcomes.sum() == pytest.approx(1)
            assert not is_flip or risk == pytest.approx(0.5)
            mines = field.peek_mines()
            assert (fitting(field.counts, 5) == mines).all(axis=(1, 2)).any()
            assert describe(env.field) == describe(field)
            assert (batch.peek_mines()[0] == mines).all()
            seen.add((verdict, 0 < risk < 1, is_flip))
        assert ms.review(field).luck == 1
    assert len(seen) == 5


def test_a_formed_coin_flip_is_safe_on_either_side_and_by_a_chord():
    corner = fixed("....*. *...*.", revealed=[[0, 1, 1, 1, 0, 0]] * 2)
    for row in 0, 1:
        revealed, chorded = without_luck(corner), without_luck(corner)
        assert revealed.position.judge(row, 0) == (Verdict.NEEDLESS, 0.5)
        assert revealed.reveal(row, 0) == 1
        chorded.flag(1 - row, 0)
        assert chorded.chord(0, 1) == 1
        assert ms.review(chorded).moves[0].was_unavoidable


def test_a_chord_is_judged_by_what_was_seen_before_it():
    # Its first cell is a forced guess, after which the second would have been a needless one.
    for seed in range(20):
        field = without_luck(
            fixed(".*.. .... ...*", revealed=np.eye(1, 12).reshape(3, 4) > 0), seed
        )
        field.flag(1, 0)
        field.chord(0, 0)
        assert field.revealed[:2, 1].all()
        assert ms.review(field).moves[0].verdict is Verdict.FORCED


def test_a_needless_risk_is_a_mine_and_the_review_names_a_safe_cell():
    field = ms.Minefield(seed=4, luck=False)
    field.reveal(4, 4)
    assert not field.peek_mines()[8, 0]
    before = field.position
    field.reveal(8, 0)
    assert field.exploded == (8, 0)
    assert field.position == before
    assert before.explain(ms.review(field).moves[-1].safe_cell)


def test_beyond_the_solvers_limit_the_layout_decides():
    field = without_luck(tangled_field())
    mines = field.peek_mines()
    assert field.reveal(*np.argwhere(~mines & ~field.revealed)[400]) == 1
    assert (field.peek_mines() == mines).all()


def test_a_game_follows_from_its_seed_and_its_moves_whatever_was_undone():
    field = well_played(1)
    layouts = layouts_backwards(field)
    assert len({str(layout) for layout in layouts}) > 2
    other = ms.Minefield(**DENSE, seed=1)
    for move in field.moves:
        other.reveal(*np.argwhere(~other.revealed)[-1])
        other.undo()
        other.play(move)
    assert describe(other) == describe(field)
    assert layouts_backwards(other) == layouts


def test_a_fixed_game_starts_over_on_its_first_layout():
    start = well_played(1, moves=1)
    field = without_luck(start)
    while not field.done:
        field.reveal(*field.position.best_move("fast"))
    assert (field.peek_mines() != start.peek_mines()).any()
    field.reset()
    assert (field.peek_mines() == start.peek_mines()).all()


@pytest.mark.parametrize("moves", [0, 1, 6])
def test_a_saved_game_opens_whole_and_goes_on_as_it_would_have(moves):
    seeded = well_played(1, moves)
    for field in [seeded, *([without_luck(seeded, seed=9)] if moves else [])]:
        while not field.done:
            copy = pickle.loads(pickle.dumps(field))
            assert (copy.luck, describe(copy)) == (False, describe(field))
            assert layouts_backwards(copy) == layouts_backwards(field)
            for game in field, copy:
                game.reveal(*game.position.best_move("fast"))
            assert describe(copy) == describe(field)


def test_only_what_holds_the_rule_is_stored_in_a_new_version():
    assert json.loads(well_played(1).dumps())["version"] == 3
    assert json.loads(ms.Minefield().dumps())["version"] == 2
    assert b'"version":4' in pickle.dumps(ms.MinefieldBatch(1, luck=False))
    assert b'"version":3' in pickle.dumps(ms.MinefieldBatch(1))
    for ordinary in ms.Minefield(), ms.MinefieldBatch(1), ms.MinesweeperEnv():
        assert b"luck" not in pickle.dumps(ordinary)


@pytest.mark.parametrize(
    ("edit", "cause"),
    [
        (lambda saved: saved["rules"].pop("luck"), 'only a game with "luck": false'),
        (lambda saved: saved["earlier_layouts"].pop(0), "the seed and the moves make it"),
        (lambda saved: saved["earlier_layouts"].append([99, saved["layout"]]), "index of no move"),
        (lambda saved: saved.update(layout=saved["layout"][::-1]), "does not fit the board"),
        (lambda saved: saved.update(redraw_seed="1"), "a seed of its own"),
    ],
)
def test_a_saved_game_that_says_something_untrue_is_refused(edit, cause):
    saved = json.loads(well_played(1).dumps())
    edit(saved)
    with pytest.raises(ms.FormatError, match=cause):
        ms.loads(json.dumps(saved))


def test_a_batch_is_the_same_on_any_threads_and_after_a_pickle():
    batches = [ms.MinefieldBatch(40, **DENSE, seed=0, threads=threads) for threads in (1, 3, 1)]
    for _ in range(30):
        actions = batches[0].best_moves("fast")
        batches[2] = pickle.loads(pickle.dumps(batches[2]))
        assert all((batch.step(actions)[0] >= 0).all() for batch in batches)
        first, *others = (describe_batch(batch)[1] for batch in batches)
        assert others == [first, first]


def test_the_vector_and_text_environments_play_by_the_rule():
    envs, text = ms.MinesweeperVectorEnv(8, **DENSE), ms.llm.TextEnv(**DENSE)
    envs.reset(seed=0), text.reset(seed=0)
    for _ in range(30):
        assert (envs.step(envs.batch.best_moves("fast"))[1] >= 0).all()
    while not text.field.done:
        text.step("reveal {} {}".format(*text.field.position.best_move("fast")))
    assert text.field.status is ms.Status.WON


@pytest.mark.parametrize("policy", ["fast", safest])
def test_collect_and_evaluate_keep_the_games_as_they_were_played(policy):
    episodes = ms.collect(policy, games=20, **DENSE)
    assert episodes.won.all()
    assert ((episodes.last_counts < 0).sum(axis=(1, 2)) == 18).all()

    def first_hidden(boards):
        return (boards < 0).reshape(len(boards), -1).argmax(axis=1)

    result = ms.evaluate(first_hidden if callable(policy) else "random", games=20, **DENSE)
    assert (result.forced_losses, result.avoidable_losses) == (0, 20 - result.wins)
    assert {game.status for game in result.lost_games} == {ms.Status.LOST}
    assert "luck=False" in str(pickle.loads(pickle.dumps(result)))


def test_the_first_stored_games_without_luck_open_on_their_own_layouts():
    text = (FIXTURES / "no-luck-v3.json").read_text()
    field, stored = ms.loads(text), json.loads(text)
    assert (field.luck, str(field).split()) == (False, stored["board"])
    assert field.dumps("text").split() == stored["layout"]
    for number, layout in reversed(stored["earlier_layouts"]):
        while len(field.moves) > number:
            field.undo()
        assert field.dumps("text").split() == layout

    things = pickle.loads((FIXTURES / "no-luck-v4.pickle").read_bytes())
    assert things["rules"] == ms.Rules(**DENSE)
    assert (things["fixed"].seed, things["fixed"].luck) == (None, False)
    batch, env = things["batch"], things["env"]
    assert (batch.peek_mines().tolist(), batch.counts.tolist()) == things["layouts and counts"]
    assert batch.play_out("fast").all()
    while not env.field.done:
        env.step(env.field.rules.action(*env.field.position.best_move("fast")))
    assert env.field.status is ms.Status.WON
    assert (things["evaluation"].luck, things["evaluation"].win_rate) == (False, 1)
