"""The Inspect tasks, found by name through the installed package's entry point."""

import subprocess
import sys

import inspect_ai
import minesweeper as ms
import numpy as np
import pytest
from inspect_ai.log import list_eval_logs, read_eval_log
from inspect_ai.model import ModelOutput, ModelUsage, get_model
from minesweeper import llm
from support.language import KINDS, babbling, blind, perfect, read_board

# The frameworks' own warnings are not ours to mend.
pytestmark = pytest.mark.filterwarnings("default")
BOARD = {"rows": 6, "cols": 6, "mines": 7}


def metrics(log):
    assert log.status == "success", log.error
    return {
        score.name: {name: metric.value for name, metric in score.metrics.items()}
        for score in log.results.scores
    }


@pytest.fixture
def run(offline):
    def run(name, player, message_limit=None, **task_args):
        def reply(messages, *_):
            output = ModelOutput.from_content("mockllm", player(messages[-1].text))
            # Without it, mockllm downloads a tokenizer to count with.
            output.usage = ModelUsage()
            return output

        model = get_model("mockllm/model", custom_outputs=reply, memoize=False)
        [log] = inspect_ai.eval(
            f"minesweeper/{name}", model, task_args=task_args, message_limit=message_limit
        )
        return log

    return run


@pytest.mark.parametrize("task", ["move", "mines"])
@pytest.mark.parametrize(("player", "score"), [(perfect, 1), (babbling, 0)])
def test_puzzles_give_an_accuracy_for_each_kind(run, task, player, score):
    [result] = metrics(run("puzzles", player, n=10, task=task, style="list")).values()
    assert {kind: result[kind] for kind in [*KINDS, "all"]} == dict.fromkeys([*KINDS, "all"], score)


def test_a_blind_player_gets_what_its_answers_are_worth(run):
    [result] = metrics(run("puzzles", blind, n=40, seed=3)).values()
    for kind in KINDS:
        records = llm.dataset(8, kind=kind, seed=3)
        scores = [llm.grade(blind(each["prompt"][0]["content"]), each).score for each in records]
        assert result[kind] == pytest.approx(np.mean(scores))
        assert result[f"{kind}_stderr"] == pytest.approx(np.std(scores, ddof=1) / 8**0.5)
    assert 0.1 < result["all"] < 0.7


@pytest.mark.parametrize("player", [perfect, blind])
def test_games_are_those_of_evaluate(run, player):
    needless = []

    def policy(counts):
        position = ms.Position(counts, BOARD["mines"])
        _, row, col = llm.parse(player(llm.describe(position)))
        needless.append(position.judge(row, col)[0] is ms.Verdict.NEEDLESS)
        return row, col

    expected = ms.evaluate(policy, batched=False, games=8, seed=1, start=(0, 0), **BOARD)
    log = run("games", player, n=8, seed=1, start=["0", "0"], **BOARD)
    result = metrics(log)
    assert result["win_rate"]["mean"] == expected.win_rate
    assert result["needless_risks"]["mean"] == sum(needless) / 8
    assert result["mistakes"]["mean"] == 0
    assert (expected.wins > 0, any(needless)) == (player is perfect, player is blind)
    assert read_board(log.samples[0].messages[0].text).counts[0, 0] == 0


def test_a_babbler_loses_every_game_in_three_turns(run):
    result = metrics(run("games", babbling, n=3))
    means = {name: values["mean"] for name, values in result.items()}
    assert means == {"win_rate": 0, "needless_risks": 0, "mistakes": 3}


def test_a_game_cut_short_by_a_limit_is_not_won_and_keeps_its_counts(run):
    result = metrics(run("games", babbling, n=2, max_mistakes=50, message_limit=5))
    assert (result["win_rate"]["mean"], result["mistakes"]["mean"]) == (0, 2)


def test_the_command_runs_both_tasks_on_a_real_model(small_model, tmp_path):
    command = "eval minesweeper/puzzles minesweeper/games --max-tokens 8 -M device=cpu"
    command += f" -M dtype=float32 --model hf/{small_model} -T n=2 -T rows=5 -T cols=5 -T mines=5"
    result = subprocess.run(
        [sys.executable, "-m", "inspect_ai", *command.split()], capture_output=True, text=True
    )
    assert result.returncode == 0, result.stderr
    logs = {log.eval.task: log for log in map(read_eval_log, list_eval_logs(str(tmp_path)))}
    assert 0 <= metrics(logs["minesweeper/puzzles"])["exact_grade"]["single"] <= 1
    assert metrics(logs["minesweeper/games"])["win_rate"]["mean"] == 0
    for log in logs.values():
        assert [bool(sample.output.completion) for sample in log.samples] == [True, True]
