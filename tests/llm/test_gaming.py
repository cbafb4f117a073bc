"""Each way in which a model might try to earn a reward without playing well."""

import itertools

import minesweeper as ms
import numpy as np
import pytest
from minesweeper import llm
from support.helpers import fixed
from support.language import KINDS, STYLES, TASKS, babbling, blind, perfect, play


def hidden_cells(record):
    return ms.Position.loads(record["position"]).constraints()[-1][0]


@pytest.mark.parametrize("form", ["reveal {} {}", "({}, {})", r"\boxed{{{}, {}}}"])
def test_every_answer_at_once_is_worth_only_the_last(form):
    scores = []
    for record in llm.dataset(20):
        answers = [form.format(*cell) for cell in hidden_cells(record)]
        result = llm.grade("\n".join(answers), record)
        assert result == llm.grade(answers[-1], record)
        scores.append(result.score)
    assert np.mean(scores) < 0.5


@pytest.mark.parametrize("task", TASKS)
@pytest.mark.parametrize("style", STYLES)
def test_echoing_the_prompt_or_the_board_earns_nothing(task, style):
    for record in llm.dataset(10, task=task, kind=KINDS, style=style):
        prompt = record["prompt"][0]["content"]
        for echo in prompt, *prompt.split("\n\n"):
            assert llm.grade(echo, record).score == 0


@pytest.mark.parametrize("task", TASKS)
def test_an_answer_that_is_only_thought_earns_nothing(task):
    for record in llm.dataset(5, task=task, kind=KINDS):
        for form in "<think>{}", "<think>{}</think>", "{}</think>I pass.", "<THINK>{}":
            assert llm.grade(form.format(record["solution"]), record) == llm.Grade(0, "unreadable")


@pytest.mark.parametrize("task", TASKS)
def test_a_solution_that_is_cut_off_before_its_answer_is_unreadable(task):
    for record in llm.dataset(5, task=task, kind=KINDS, rows=6, cols=6, mines=8):
        solution = record["solution"]
        last_line = solution.rindex("\n")
        for end in [*range(0, last_line, 7), *range(last_line, last_line + 9)]:
            assert llm.grade(solution[:end], record) == llm.Grade(0, "unreadable"), solution[:end]


def test_only_the_assistants_last_message_counts():
    [record] = llm.dataset(1)
    answer = {"role": "assistant", "content": record["solution"]}
    completions = [
        [answer | {"role": "tool"}],
        [answer, {"role": "assistant", "content": None}],
        [],
        [answer, {"role": "tool", "content": "reveal 99 99"}],
    ]
    assert llm.reward(completions, position=[record["position"]] * 4) == [0, 0, 0, 1]


def test_a_lucky_guess_earns_nothing():
    for game, record in zip(ms.puzzles(20), llm.dataset(20, split=None), strict=True):
        for row, col in np.argwhere(~game.peek_mines() & (game.position.probabilities() > 0)):
            assert llm.grade(f"reveal {row} {col}", record) == llm.Grade(0, "needless")


def test_moves_that_risk_nothing_earn_nothing():
    for game, record in zip(ms.puzzles(10), llm.dataset(10, split=None), strict=True):
        row, col = game.position.explain()[-1].cell
        opened = np.argwhere(game.revealed)[0].tolist()
        wrapped = f"reveal {row - 9} {col}", f"reveal {row - 1} {col + 9}"
        for reply in f"flag {row} {col}", f"chord {opened}", f"reveal {opened}", *wrapped:
            assert llm.grade(reply, record) == llm.Grade(0, "illegal")


def test_a_list_of_mines_gets_no_partial_credit():
    for record in llm.dataset(20, task="mines"):
        *numbers, (hidden, _) = ms.Position.loads(record["position"]).constraints()
        beside = {cell for cells, _ in numbers for cell in cells}
        right = record["solution"].splitlines()[-1]
        all_but_one = right.rpartition(", (")[0] or "mines: none"
        for reply in f"mines: {hidden}", f"mines: {beside}", all_but_one:
            assert llm.grade(reply, record) == llm.Grade(0, "wrong")


def total(steps):
    return sum(reward for _, reward, *_ in steps)


@pytest.mark.parametrize("max_mistakes", [1, 3])
def test_giving_up_at_any_turn_never_beats_playing_on_however_badly(max_mistakes):
    env = llm.TextEnv(6, 6, 7, max_mistakes=max_mistakes)

    def quitting(turn, player):
        turns = itertools.count()
        return lambda text: player(text) if next(turns) < turn else "I resign."

    for seed, player in itertools.product(range(10), [perfect, blind]):
        steps = play(env, player, seed)
        for turn in range(len(steps)):
            assert total(play(env, quitting(turn, player), seed)) <= total(steps)


@pytest.mark.parametrize("style", STYLES)
def test_echoing_the_observation_loses(style):
    steps = play(llm.TextEnv(style=style, start=(4, 4)), lambda text: text, seed=0)
    assert total(steps) == pytest.approx(-1.2)


def test_stalling_by_changing_the_kind_of_mistake_still_loses():
    replies = iter(["reveal 4 4", "flag 0 0", "hmm"])
    steps = play(llm.TextEnv(start=(4, 4)), lambda _: next(replies), seed=0)
    assert [terminated for _, _, terminated, *_ in steps] == [False, False, True]


def test_stalling_between_moves_costs_and_uses_up_the_turns():
    players = itertools.cycle([babbling, babbling, perfect])
    env = llm.TextEnv(max_steps=9, start=(4, 4))
    stalled = play(env, lambda text: next(players)(text), seed=4)
    assert len(stalled) == 9
    assert stalled[-1][2:4] == (False, True)
    assert total(stalled) == pytest.approx(total(play(env, perfect, seed=4)[:3]) - 0.6)


def test_several_moves_in_a_reply_open_one_cell():
    env = llm.TextEnv(pool=[fixed("*.. ... ..*", flood=False)])
    env.reset()
    env.step("reveal 0 1\nreveal 1 0\nreveal 1 1")
    assert np.argwhere(env.field.revealed).tolist() == [[1, 1]]
