"""Whole games in a real `GRPOTrainer`, played by a tiny model that has learnt to call a tool."""

import argparse
import functools
import importlib
import random
import re

import pytest
import torch
from datasets import Dataset
from minesweeper import llm
from support.pages import python_under, run_block
from support.paths import ROOT
from tokenizers import ByteLevelBPETokenizer
from transformers import AutoModelForCausalLM, PreTrainedTokenizerFast, Qwen3Config, set_seed
from transformers.utils import get_json_schema
from trl import GRPOConfig, GRPOTrainer
from trl.chat_template_utils import qwen2_5_chat_template

# The frameworks' own warnings are not ours to mend.
pytestmark = pytest.mark.filterwarnings("default")
new_game = functools.partial(llm.Game, rows=4, cols=4, mines=3, start=(0, 0))


def random_play(row, rng):
    """The messages of a game of random clicks."""
    game = new_game()
    messages = [{"role": "user", "content": row["prompt"][0]["content"] + game.reset(**row)}]
    while "Choose" in messages[-1]["content"]:
        cell = {"row": rng.randrange(4), "col": rng.randrange(4)}
        call = {"type": "function", "function": {"name": "reveal", "arguments": cell}}
        messages.append({"role": "assistant", "content": "", "tool_calls": [call]})
        messages.append({"role": "tool", "content": game.reveal(**cell)})
    return [*messages, {"role": "assistant", "content": "Done."}]


@pytest.fixture(scope="module")
def tiny_model(tmp_path_factory):
    """The folder of a model that is made from nothing, and imitates random play."""
    set_seed(0)
    rng, pieces = random.Random(0), ByteLevelBPETokenizer()
    ends = {"eos_token": "<|im_end|>", "pad_token": "<|endoftext|>"}

    def tokenizer_of(pieces):
        made = PreTrainedTokenizerFast(tokenizer_object=pieces._tokenizer, **ends)
        made.chat_template = qwen2_5_chat_template
        return made

    plays = [random_play(row, rng) for row in llm.games(100, seed=9)]
    tools = [new_game().reveal]
    texts = tokenizer_of(pieces).apply_chat_template(plays, tools=tools, tokenize=False)
    marks = [*ends.values(), "<|im_start|>"]
    pieces = ByteLevelBPETokenizer()
    pieces.train_from_iterator(texts, 600, show_progress=False, special_tokens=marks)
    tokenizer = tokenizer_of(pieces)
    config = Qwen3Config(
        vocab_size=len(tokenizer),
        hidden_size=32,
        intermediate_size=64,
        num_hidden_layers=2,
        num_attention_heads=2,
        num_key_value_heads=2,
        head_dim=16,
        eos_token_id=tokenizer.eos_token_id,
    )
    model = AutoModelForCausalLM.from_config(config)
    optimizer = torch.optim.Adam(model.parameters(), 1e-2)
    for text in texts * 2:
        encoded = tokenizer(text, return_tensors="pt", return_offsets_mapping=True)
        spoken = [said.span(1) for said in re.finditer(r"(?s)>assistant\n(.*?<\|im_end\|>)", text)]
        starts = encoded.offset_mapping[..., 0]
        is_spoken = sum((starts >= start) & (starts < end) for start, end in spoken).bool()
        optimizer.zero_grad()
        model(encoded.input_ids, labels=encoded.input_ids.where(is_spoken, -100)).loss.backward()
        torch.nn.utils.clip_grad_norm_(model.parameters(), 1)
        optimizer.step()
    folder = tmp_path_factory.mktemp("tiny")
    model.save_pretrained(folder), tokenizer.save_pretrained(folder)
    return str(folder)


@pytest.fixture
def example(monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "examples")
    return importlib.import_module("train_language_model")


def test_the_games_tool_has_the_schema_of_llm_tools():
    schema = get_json_schema(llm.Game().reveal)
    del schema["function"]["return"]
    assert [schema] == llm.tools()


def test_grpo_plays_whole_games_and_learns_from_their_rewards(tiny_model, offline, tmp_path):
    rollouts = []

    def watch(completions, seed, environments, **_):
        rewards = [game.get_reward() for game in environments]
        rollouts.extend(zip(completions, seed, rewards, strict=True))
        return [0.0] * len(completions)

    config = GRPOConfig(
        tmp_path,
        max_steps=2,
        per_device_train_batch_size=4,
        num_generations=4,
        max_completion_length=1000,
        logging_steps=2,
        use_cpu=True,
        bf16=False,
        report_to="none",
    )
    rows = Dataset.from_list(llm.games(2))
    trainer = GRPOTrainer(tiny_model, watch, config, rows, environment_factory=new_game)
    before = trainer.model.lm_head.weight.clone()
    trainer.train()

    assert sorted(seed for _, seed, _ in rollouts) == sorted(list(rows["seed"]) * 4)
    turns = []
    for messages, seed, reward in rollouts:
        replay = new_game()
        replay.reset(seed=seed)
        calls = [call["function"] for said in messages for call in said.get("tool_calls") or ()]
        answers = [replay.reveal(**call["arguments"]) for call in calls if call["name"] == "reveal"]
        shown = [said["content"] for said in messages if said.get("name") == "reveal"]
        # TRL drops a last answer that would not fit in the completion.
        assert shown in (answers, answers[:-1])
        assert replay.get_reward() == reward
        turns.append(len(answers))
    assert max(turns) > 1
    mean = sum(reward for *_, reward in rollouts) / 8
    assert trainer.state.log_history[0]["rewards/Game/mean"] == pytest.approx(mean)
    # The weights move only if the game's reward tells a row's rollouts apart.
    assert not torch.equal(before, trainer.model.lm_head.weight)


def test_the_manuals_trainers_take_a_step(tiny_model, offline, tmp_path, capsys):
    config = GRPOConfig(
        tmp_path,
        max_steps=1,
        per_device_train_batch_size=2,
        num_generations=2,
        max_completion_length=50,
        mask_truncated_completions=True,
        logging_steps=1,
        use_cpu=True,
        bf16=False,
        report_to="none",
    )
    variables = {"model": tiny_model, "config": config}
    for block in python_under("guides/language-models.md", "Train with TRL"):
        run_block(block, variables)
    assert re.findall(r"rewards/(\w+)/mean", capsys.readouterr().out) == ["reward", "Game"]


def test_the_example_trains_on_games(example, tiny_model, offline, monkeypatch, capsys, tmp_path):
    options = "--games --board 4 4 3 --grpo-steps 1 --batch 4 --puzzles 4 --tokens 600"
    monkeypatch.setattr("sys.argv", ["example", "--model", tiny_model, *options.split()])
    example.main()
    stages = re.findall(r"^(before|after GRPO): -?\d\.\d+ reward", capsys.readouterr().out, re.M)
    assert stages == ["before", "after GRPO"]
    assert (tmp_path / "language-model" / "grpo" / "model.safetensors").exists()


@pytest.mark.parametrize("is_native", [False, True])
def test_the_example_takes_bfloat16_only_where_it_is_not_emulated(example, monkeypatch, is_native):
    def is_bf16_supported(including_emulation=True):
        return is_native or including_emulation

    monkeypatch.setattr(torch.cuda, "is_available", lambda: True)
    monkeypatch.setattr(torch.cuda, "is_bf16_supported", is_bf16_supported)
    assert example.settings(argparse.Namespace(batch=4, bf16=False))["bf16"] is is_native
