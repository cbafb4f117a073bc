"""Records and rewards in Hugging Face's libraries, with a real model."""

import json
import re
import subprocess
import sys

import minesweeper as ms
import pytest
import torch
from datasets import Dataset, concatenate_datasets
from minesweeper import llm
from safetensors import safe_open
from support.language import KINDS
from support.pages import shell_command
from support.paths import ROOT
from transformers import AutoTokenizer
from transformers.utils import get_json_schema

# The frameworks' own warnings are not ours to mend.
pytestmark = pytest.mark.filterwarnings("default")


def test_records_go_straight_into_a_dataset_and_json_lines(offline, tmp_path):
    records = llm.dataset(10, kind=KINDS) + llm.dataset(10, kind=KINDS, task="mines")
    dataset = Dataset.from_list(records)
    dataset.to_json(tmp_path / "records.jsonl")
    assert list(map(json.loads, (tmp_path / "records.jsonl").read_text().splitlines())) == records
    assert llm.reward(dataset["solution"], **dataset[:]) == [1] * 20


def test_a_mixed_dataset_leaves_other_tasks_unrewarded(offline):
    sums = Dataset.from_list([{"task": "sums", "solution": "4"}])
    mixed = concatenate_datasets([Dataset.from_list(llm.dataset(1)), sums])
    assert llm.reward(mixed["solution"], **mixed[:]) == [1, None]


def test_the_tool_is_described_as_transformers_would():
    def reveal(row: int, col: int):
        """Open one hidden cell of the Minesweeper board.

        Args:
            row: The cell's row, from 0 at the top.
            col: The cell's column, from 0 at the left.
        """

    assert llm.tools() == [get_json_schema(reveal)]


def test_no_token_spans_two_cells(small_model):
    tokenizer = AutoTokenizer.from_pretrained(small_model)
    for game in ms.puzzles(3, **ms.LEVELS["expert"]):
        for line in llm.describe(game).splitlines()[2:]:
            pieces = map(tokenizer.decode, tokenizer.encode(line, add_special_tokens=False))
            cells = [piece.strip() for piece in pieces if piece.strip()][-30:]
            assert cells == line.split()[2:]


def test_the_example_takes_real_steps_of_both_trainers(tmp_path):
    _, script, *model = shell_command("guides/language-models.md", "python")
    options = "--sft-steps 4 --grpo-steps 3 --batch 4 --puzzles 4"
    # Guesses have short solutions, and on a crowded board most cells earn something different.
    options += " --kind guess --board 4 4 8 --tokens 40 --train-puzzles 16"
    result = subprocess.run(
        [sys.executable, ROOT / script, *model, *options.split()], capture_output=True, text=True
    )
    assert result.returncode == 0, result.stderr
    scores = dict(re.findall(r"^(before|after \w+): ([\d.]+)", result.stdout, re.M))
    assert list(scores) == ["before", "after SFT", "after GRPO"]
    assert float(scores["after SFT"]) > float(scores["before"])

    def weights(stage):
        with safe_open(tmp_path / "language-model" / stage / "model.safetensors", "pt") as file:
            return file.get_tensor("model.layers.0.mlp.up_proj.weight")

    # GRPO moves the weights only if the reward tells a group's replies apart.
    assert not torch.equal(weights("sft"), weights("grpo"))
