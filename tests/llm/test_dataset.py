"""Records, and their grading against every layout that fits."""

import itertools
import json
import re

import minesweeper as ms
import numpy as np
import pandas as pd
import pytest
from minesweeper import llm
from support.brute_force import fitting, random_position, tangled_field
from support.helpers import run_python
from support.language import KINDS, STYLES, TASKS, read_board

PATTERNS = ["1-1", "1-2", "1-2-1", "1-2-2-1"]


def position_of(record):
    return ms.Position.loads(record["position"])


@pytest.mark.parametrize("task", TASKS)
@pytest.mark.parametrize("style", STYLES)
def test_records_are_plain_and_their_solutions_score_1(task, style):
    records = llm.dataset(18, task=task, kind=KINDS + PATTERNS, style=style, mines=14, seed=5)
    assert json.loads(json.dumps(records)) == records
    assert [record["kind"] for record in records] == (KINDS + PATTERNS) * 2
    for record in records:
        assert list(record) == ["prompt", "task", "kind", "position", "numbers", "solution"]
        [message] = record["prompt"]
        assert message["role"] == "user"
        assert read_board(message["content"]) == position_of(record)
        assert re.fullmatch(r"9x9x14\n([0-8H]{9}\n){9}", record["position"])
        outcome = "right" if task != "move" else "forced" if record["kind"] == "guess" else "safe"
        assert llm.grade(record["solution"], record) == llm.Grade(1.0, outcome)


def test_a_prompt_states_the_rules_the_coordinates_the_total_and_the_form():
    for task, form in ("move", "reveal ROW COLUMN"), ("mines", "mines: (ROW, COLUMN)"):
        prompt = llm.dataset(1, task=task, mines=12)[0]["prompt"][0]["content"]
        for fact in "8 cells around", "(row, column), counted from 0", "12 mines in all", form:
            assert fact in prompt


def test_a_solution_is_the_proof_and_then_the_answer():
    for record in llm.dataset(20, kind=KINDS[:4]):
        proof = position_of(record).explain()
        answer = "reveal {} {}".format(*proof[-1].cell)
        assert record["solution"].splitlines() == [*(step.text for step in proof), answer]


def test_a_solution_proves_each_mine_that_it_names():
    for record in llm.dataset(25, task="mines", kind=KINDS):
        *reasons, _, answer = record["solution"].splitlines()
        mines = re.findall(r"\(\d, \d\)", answer)
        assert mines
        assert all(f"{mine} is a mine" in " ".join(reasons) for mine in mines)
        assert len(set(reasons)) == len(reasons)


def test_records_are_the_puzzles_in_order_and_a_repeated_kind_repeats_none():
    records = llm.dataset(
        8, kind=["pair", "guess", "pair"], rows=6, cols=8, mines=9, seed=2, split=None
    )
    for kind, count in ("pair", 5), ("guess", 3):
        batch = ms.puzzles(count, kind=kind, rows=6, cols=8, mines=9, seed=2)
        positions = [position_of(record) for record in records if record["kind"] == kind]
        assert positions == [game.position for game in batch]


def test_puzzles_with_no_provable_mine_are_passed_over():
    options = {"kind": "guess", "rows": 5, "cols": 5, "mines": 5}
    everything = [game.position for game in ms.puzzles(200, **options)]
    suitable = [position for position in everything if (position.probabilities() == 1).any()]
    assert suitable[:30] != everything[:30]
    for n in 0, 1, 30:
        assert (
            list(map(position_of, llm.dataset(n, task="mines", split=None, **options)))
            == suitable[:n]
        )


@pytest.mark.parametrize(
    ("n", "options", "error", "message"),
    [
        (-1, {}, ValueError, "n must be 0 or more"),
        (2.0, {}, TypeError, "n must be an integer"),
        (20_000_000, {"split": "test"}, ValueError, r"n must be from 1 to \d+, not 20000000$"),
        (10**15, {"task": "all"}, ValueError, '^1000000000000000 "pair" records take at least'),
        (1, {"task": "flag"}, ValueError, "task must be"),
        (1, {"split": "val"}, ValueError, "split must be"),
        (1, {"min_numbers": 0}, ValueError, "min_numbers must be"),
        (9, {"kind": "guess", "rows": 2, "cols": 2, "mines": 1}, ValueError, "split .* ran out"),
        (1, {"style": "csv"}, ValueError, "style must be"),
        (1, {"kind": []}, ValueError, "at least one kind"),
        (1, {"kind": ["pair", "hard"]}, ValueError, "kind must be"),
        (1, {"mines": 81}, ValueError, "mines"),
        (
            1,
            {"task": "mines", "kind": "guess", "rows": 2, "cols": 2, "mines": 1, "split": None},
            ValueError,
            "had no provable mine",
        ),
    ],
)
def test_bad_arguments(n, options, error, message):
    with pytest.raises(error, match=message):
        llm.dataset(n, **options)


def test_grades_agree_with_brute_force():
    rng, outcomes = np.random.default_rng(13), set()
    for _ in range(300):
        counts, mines = random_position(rng)
        record = {"position": ms.Position(counts, mines).dumps()}
        safety = 1 - fitting(counts, mines).mean(axis=0)
        best = safety[counts < 0].max()
        for cell in np.ndindex(counts.shape):
            if counts[cell] >= 0:
                score, outcome = 0, "illegal"
            elif safety[cell] == 1:
                score, outcome = 1, "safe"
            elif best == 1 or safety[cell] == 0:
                score, outcome = 0, "needless"
            else:
                score, outcome = 1 if safety[cell] == best else safety[cell] / best, "forced"
            expected = llm.Grade(score if score == 1 else pytest.approx(score), outcome)
            assert llm.grade(f"reveal {cell}", record) == expected
            outcomes.add(outcome)
        answer = f"mines: {np.argwhere(safety == 0).tolist()}"
        both = f"safe: {np.argwhere((safety == 1) & (counts < 0)).tolist()}\n{answer}"
        assert llm.grade(both, record | {"task": "all"}) == llm.Grade(1, "right")
        assert llm.grade(answer, record | {"task": "mines"}) == llm.Grade(1, "right")
    assert len(outcomes) == 4


def images(record):
    counts = position_of(record).counts
    turned = (np.rot90(each, turns) for each in (counts, counts.T) for turns in range(4))
    return frozenset((each.shape, each.tobytes()) for each in turned)


def test_the_splits_share_no_position_and_repeat_none():
    found = {"train": set(), "test": set()}
    for split, seed, (rows, cols) in itertools.product(found, [0, 1], [(4, 5), (5, 4), (5, 5)]):
        options = {"kind": "single", "rows": rows, "cols": cols, "mines": 3, "seed": seed}
        positions = set(map(images, llm.dataset(20, split=split, **options)))
        assert len(positions) == 20
        found[split] |= positions
    assert not found["train"] & found["test"]
    # Within a split these small boards do recur, so the check above could fail.
    assert len(found["test"]) < 100


@pytest.mark.parametrize("split", ["train", "test"])
def test_the_splits_are_those_of_the_puzzles(split):
    positions = [game.position for game in ms.puzzles(100, split=split, seed=3)]
    assert list(map(position_of, llm.dataset(100, split=split, seed=3))) == positions


def test_a_position_of_two_kinds_is_asked_once():
    options = {"kind": ["pair", "1-1"], "rows": 4, "cols": 5, "mines": 4}
    records = llm.dataset(60, **options)
    assert len(set(map(images, records))) == 60
    assert records[:40] == llm.dataset(40, **options)
    assert len(set(map(images, llm.dataset(60, split=None, **options)))) < 60


def test_every_record_that_a_small_board_has_can_be_had():
    options = {"kind": "guess", "rows": 3, "cols": 4, "mines": 3, "split": "train"}
    with pytest.raises(ValueError, match="ran out") as refusal:
        ms.puzzles(10_000, **options)
    there_are = int(re.search(r"after (\d+)", str(refusal.value))[1])
    games = ms.puzzles(there_are, **options)
    suitable = sum((game.position.probabilities() == 1).any() for game in games)
    assert 0 < suitable < there_are
    assert len(llm.dataset(suitable, task="mines", **options)) == suitable
    with pytest.raises(ValueError, match="ran out"):
        llm.dataset(suitable + 1, task="mines", **options)


@pytest.mark.parametrize("kind", ["single", "total", "guess"])
def test_all_passes_over_the_puzzles_that_need_no_reasoning(kind):
    def is_suitable(position):
        tiers = position.tiers()
        beside = {cell for cells, _ in position.constraints()[:-1] for cell in cells}
        settled = set(map(tuple, np.argwhere(tiers)))
        return settled <= beside and (kind == "single" or (tiers > 1).any())

    everything = [game.position for game in ms.puzzles(200, kind=kind)]
    suitable = list(filter(is_suitable, everything))[:10]
    assert list(map(position_of, llm.dataset(10, task="all", kind=kind, split=None))) == suitable
    assert kind == "single" or suitable != everything[:10]


def test_a_record_says_how_many_numbers_it_takes():
    numbers = [record["numbers"] for record in llm.dataset(5, kind=KINDS)]
    assert numbers == [2, 2, 3, 6, 0]
    assert min(record["numbers"] for record in llm.dataset(10, mines=16, min_numbers=5)) == 5


def test_a_row_of_a_data_frame_is_a_record():
    frame = pd.DataFrame(llm.dataset(1, task="all"))
    assert llm.grade(frame.solution[0], frame.iloc[0]) == llm.Grade(1, "right")


def test_a_grade_has_the_move_that_was_read():
    grade = llm.grade("flag 0 2", {"position": "3x1x1\n1HH\n"})
    assert (grade.move, repr(grade)) == (("flag", 0, 2), "Grade(score=0.0, outcome='illegal')")
    assert llm.Grade(0, "illegal").move is None


def test_a_record_that_cannot_be_graded_is_refused():
    with pytest.raises(ValueError, match='no "position"'):
        llm.grade("reveal 0 0", {"task": "move"})
    with pytest.raises(TypeError, match="a record must be a dict"):
        llm.grade({"position": "3x1x1\n1HH\n"}, "reveal 0 0")
    with pytest.raises(ValueError, match="task must be"):
        llm.grade("reveal 0 0", {"task": "Move", "position": "3x1x1\n1HH\n"})
    with pytest.raises(ms.FormatError):
        llm.grade("reveal 0 0", {"position": "3x1x1\n1H"})
    tangled = tangled_field().position
    with pytest.raises(ms.SolverLimitError):
        llm.grade("reveal 20 20", {"position": tangled.dumps()})


def test_reward_takes_what_trl_gives():
    records = llm.dataset(2) + llm.dataset(2, task="mines")
    columns = {name: [record[name] for record in records] for name in records[0]}
    replies = [records[0]["solution"], "pass", "pass", records[3]["solution"]]
    for completions in (
        replies,
        [[{"role": "assistant", "content": reply}] for reply in replies],
        [[{"role": "assistant", "content": [{"type": "text", "text": r}]}] for r in replies],
        [[{"role": "assistant", "content": ["Here goes", reply]}] for reply in replies],
    ):
        scores = llm.reward(completions=completions, trainer_state=None, prompts=[], **columns)
        assert scores == [1, 0, 0, 1]
        assert {type(score) for score in scores} == {float}


def test_reward_leaves_the_rows_of_other_tasks_alone():
    columns = {"position": ["3x1x1\n1HH\n", None, np.nan], "task": [None, "sums", None]}
    assert llm.reward(["reveal 0 2", [[4]], "4"], **columns) == [1, None, None]


def test_reward_refuses_columns_that_do_not_fit():
    position = "3x1x1\n1HH\n"
    with pytest.raises(TypeError, match="position column"):
        llm.reward(["reveal 0 2"])
    with pytest.raises(ValueError, match="position has 1 entries for 2 completions"):
        llm.reward(["a", "b"], position=[position])
    with pytest.raises(TypeError, match="completions must be a list"):
        llm.reward("a", position=[position])
    with pytest.raises(TypeError, match="a str or a list of chat messages"):
        llm.reward([[1, 2]], position=[position])


def test_no_framework_is_imported():
    code = """
        import sys
        from minesweeper import llm
        llm.dataset(1), llm.TextEnv().reset()
        print({"inspect_ai", "trl", "datasets", "transformers", "torch"} & set(sys.modules))
    """
    assert run_python(code) == "set()"
