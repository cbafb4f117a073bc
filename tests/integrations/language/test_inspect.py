"""The Inspect tasks, found by name through the installed package's entry point."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import inspect_ai
import minesweeper as ms
import numpy as np
import pytest
from inspect_ai.log import list_eval_logs, read_eval_log
from inspect_ai.model import ModelOutput, ModelUsage, get_model
from minesweeper import llm
from support.language import KINDS, TASKS, babbling, blind, perfect, read_board
from support.pages import shell_command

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
    def run(name, player, stop=lambda messages: "stop", limits=None, **task_args):
        def reply(messages, *_):
            output = ModelOutput.from_content("mockllm", player(messages[-1].text), stop(messages))
            # Without a usage, mockllm downloads a tokenizer to count with.
            output.usage = ModelUsage(total_tokens=10)
            return output

        model = get_model("mockllm/model", custom_outputs=reply, memoize=False)
        [log] = inspect_ai.eval(f"minesweeper/{name}", model, task_args=task_args, **limits or {})
        return log

    return run


def means(log):
    return {name: values["mean"] for name, values in metrics(log).items() if values.get("mean")}


@pytest.mark.parametrize("task", TASKS)
@pytest.mark.parametrize(("player", "score"), [(perfect, 1), (babbling, 0)])
def test_puzzles_give_an_accuracy_for_each_kind(run, task, player, score):
    log = run("puzzles", player, n=5, task=task, style="list")
    result = metrics(log)["exact_grade"]
    assert {kind: result[kind] for kind in [*KINDS, "all"]} == dict.fromkeys([*KINDS, "all"], score)
    assert means(log) == ({} if score else {"unreadable": 1})


def test_the_default_puzzles_are_those_for_reporting(run):
    records = llm.dataset(5, task="all", kind=KINDS, split="test", rows=12, cols=12, mines=32)
    prompts = [sample.input for sample in run("puzzles", perfect, n=5).samples]
    assert prompts == [record["prompt"][0]["content"] for record in records]


@pytest.mark.parametrize(
    ("reason", "share"),
    [("max_tokens", "cut_off"), ("model_length", "overflow"), ("content_filter", "filtered")],
)
def test_a_reply_that_was_stopped_has_a_share_of_its_own(run, reason, share):
    log = run("puzzles", perfect, lambda _: reason, {"epochs": 2}, n=2, kind="pair")
    assert (metrics(log)["exact_grade"]["pair"], means(log)) == (0, {share: 1})
    assert means(run("games", babbling, lambda _: reason, n=2)) == {share: 1}


def test_a_game_does_not_outgrow_the_context(run):
    def stop(messages):
        assert messages[0].text.startswith("This is Minesweeper.")
        return "model_length" if sum(len(message.text) for message in messages) > 1500 else "stop"

    log = run("games", perfect, stop, n=2, no_guess=True)
    assert means(log) == {"win_rate": 1}
    assert min(len(sample.store["outcomes"]) for sample in log.samples) > 5


def test_a_blind_player_gets_what_its_answers_are_worth(run):
    result = metrics(run("puzzles", blind, n=40, task="move", seed=3, **BOARD))["exact_grade"]
    for kind in KINDS:
        records = llm.dataset(8, kind=kind, split="test", seed=3, **BOARD)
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
    assert read_board(log.samples[0].input).counts[0, 0] == 0


def test_a_babbler_loses_every_game_in_three_turns(run):
    assert means(run("games", babbling, n=3)) == {"loss_rate": 1, "mistakes": 3}


def test_a_game_cut_short_by_a_limit_is_unfinished_and_keeps_its_counts(run):
    log = run("games", babbling, limits={"token_limit": 25}, n=2, max_mistakes=50)
    assert means(log) == {"unfinished": 1, "mistakes": 2}


@pytest.mark.parametrize(("limit", "turns"), [(1, 0), (2, 1), (6, 3), (7, 3)])
def test_the_message_limit_counts_the_messages_of_a_whole_game(run, limit, turns):
    log = run("games", babbling, limits={"message_limit": limit}, n=1, max_mistakes=50)
    assert means(log) == {"unfinished": 1} | ({"mistakes": turns} if turns else {})
    assert log.samples[0].limit.type == "message"


def test_without_luck_flawless_logic_wins_every_game(run):
    crowded = {"n": 6, "rows": 4, "cols": 4, "mines": 6, "first_click": "safe"}
    assert means(run("games", perfect, **crowded))["loss_rate"] > 0
    assert means(run("games", perfect, luck=False, **crowded)) == {"win_rate": 1}


def inspect_command(*arguments, **options):
    command = [sys.executable, "-m", "inspect_ai", *arguments]
    result = subprocess.run(command, capture_output=True, text=True, **options)
    assert result.returncode == 0, result.stdout + result.stderr


@pytest.mark.parametrize(("task", "n"), [("puzzles", 10), ("games", 2)])
def test_the_command_scores_a_log_again(run, task, n):
    log = run(task, perfect, n=n, **BOARD)
    inspect_command("score", log.location, "--overwrite", "--action", "overwrite")
    assert metrics(read_eval_log(log.location)) == metrics(log)


def test_an_editable_install_has_the_same_names(tmp_path):
    """The package lies outside site-packages, as `pip install -e` leaves it."""
    source, site = tmp_path / "checkout", tmp_path / "site"
    shutil.copytree(Path(ms.__file__).parent, source / "minesweeper")
    (info := site / f"minesweeper_rs-{ms.__version__}.dist-info").mkdir(parents=True)
    (info / "METADATA").write_text(f"Name: minesweeper-rs\nVersion: {ms.__version__}\n")
    (info / "entry_points.txt").write_text("[inspect_ai]\nminesweeper = minesweeper.llm._inspect")
    origin = {"url": source.as_uri(), "dir_info": {"editable": True}}
    (info / "direct_url.json").write_text(json.dumps(origin))
    command = "eval minesweeper/puzzles minesweeper/games --model none/none -T n=1 --limit 0"
    paths = {"PYTHONPATH": os.pathsep.join(map(str, [source, site]))}
    inspect_command(*command.split(), env=os.environ | paths)
    tasks = {read_eval_log(log).eval.task for log in list_eval_logs(str(tmp_path / "logs"))}
    assert tasks == {"minesweeper/puzzles", "minesweeper/games"}


def test_the_manuals_command_runs_both_tasks_on_a_real_model(tmp_path):
    _, *command = shell_command("guides/language-models.md", "inspect eval")
    smaller = "--max-tokens 8 -M device=cpu -M dtype=float32 -T n=2 -T rows=5 -T cols=5 -T mines=5"
    # A sampled reply now and then ends within the eight tokens.
    inspect_command(*command, *smaller.split(), "-M", "do_sample=false")
    logs = {log.eval.task: log for log in map(read_eval_log, list_eval_logs(str(tmp_path)))}
    for sample in logs["minesweeper/puzzles"].samples:
        assert sample.scores["exact_grade"].explanation == "cut_off"
    assert metrics(logs["minesweeper/games"])["win_rate"]["mean"] == 0
    for log in logs.values():
        assert [bool(sample.output.completion) for sample in log.samples] == [True, True]
