"""Fine-tunes a chat model on worked solutions, and then by GRPO on the exact reward.

pip install . trl
python examples/train_language_model.py --model HuggingFaceTB/SmolLM2-135M-Instruct

It learns from the train split. At each stage it prints the score on the test split, beside the
lookup tables', and saves the model. It uses a GPU if there is one.

With --games it trains by GRPO alone on whole games, which takes a model that can call tools.
"""

import argparse
import functools
from pathlib import Path
from typing import Any

import numpy as np
import torch
from blind_players import blind_scores
from datasets import Dataset
from minesweeper import llm
from transformers import AutoModelForCausalLM, AutoTokenizer, pipeline, set_seed
from trl import GRPOConfig, GRPOTrainer, SFTConfig, SFTTrainer

# How many replies to each puzzle GRPO compares.
GROUP = 4


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        description=__doc__.splitlines()[0], formatter_class=argparse.ArgumentDefaultsHelpFormatter
    )
    add = parser.add_argument
    add("--model", default="HuggingFaceTB/SmolLM2-135M-Instruct", help="a name or a folder")
    add("--out", type=Path, default="language-model", help="where to save sft/ and grpo/")
    add("--games", action="store_true", help="train on whole games, and not on puzzles")
    add("--task", default="move", choices=["move", "mines", "all"], help="what is asked")
    add("--kind", nargs="+", default=["single"], help="the kinds of puzzle")
    add("--board", nargs=3, type=int, default=[5, 5, 4], help="rows, columns and mines")
    add("--sft-steps", type=int, default=1000, help="steps on the solutions")
    add("--grpo-steps", type=int, default=100, help="steps on the reward")
    add("--batch", type=int, default=16, help=f"replies in a step, a multiple of {GROUP}")
    add("--sft-rate", type=float, default=3e-4, help="a learning rate; lower it for a larger model")
    add("--grpo-rate", type=float, default=5e-6, help="the learning rate of GRPO")
    add("--bf16", action="store_true", help="train in bfloat16 on a CPU, as on a GPU that has it")
    add("--tokens", type=int, help="the longest reply, 200, or the longest game, 4000")
    add("--train-puzzles", type=int, default=3000, help="puzzles or games to learn from")
    add("--puzzles", type=int, default=200, help="unseen puzzles or games to score on")
    options = parser.parse_args()
    if options.batch < 1 or options.batch % GROUP:
        parser.error(f"--batch must be a positive multiple of {GROUP}")
    options.tokens = options.tokens or (4000 if options.games else 200)
    return options


def settings(options: argparse.Namespace) -> dict[str, Any]:
    """What both trainers are told."""
    has_cuda = torch.cuda.is_available()
    # Unless told not to, PyTorch counts the slow emulation of an older GPU, such as a T4.
    has_bf16 = has_cuda and torch.cuda.is_bf16_supported(including_emulation=False)
    return {
        "per_device_train_batch_size": options.batch,
        "per_device_eval_batch_size": options.batch,
        "bf16": options.bf16 or has_bf16,
        "use_cpu": not (has_cuda or torch.backends.mps.is_available()),
        "save_total_limit": 1,
        "report_to": "none",
    }


def grpo_config(options: argparse.Namespace) -> GRPOConfig:
    return GRPOConfig(
        output_dir=options.out / "grpo",
        max_steps=options.grpo_steps,
        learning_rate=options.grpo_rate,
        num_generations=GROUP,
        num_generations_eval=1,
        max_completion_length=options.tokens,
        # A reply that is cut off has no answer, which says nothing of its reasoning.
        mask_truncated_completions=True,
        **settings(options),
    )


def train_on_puzzles(model: Any, tokenizer: Any, options: argparse.Namespace) -> None:
    rows, cols, mines = options.board
    puzzles = functools.partial(
        llm.dataset, task=options.task, kind=options.kind, rows=rows, cols=cols, mines=mines
    )
    train, test = puzzles(options.train_puzzles), puzzles(options.puzzles, split="test")

    def report(stage: str) -> None:
        chat = pipeline("text-generation", model.eval(), tokenizer=tokenizer)
        outputs = chat(
            [record["prompt"] for record in test],
            batch_size=4 * options.batch,
            max_new_tokens=options.tokens,
            do_sample=False,
            use_cache=True,
        )
        replies = [output[0]["generated_text"][-1]["content"] for output in outputs]
        grades = [llm.grade(*pair) for pair in zip(replies, test, strict=True)]
        scores = [grade.score for grade in grades]
        error = np.std(scores) / len(scores) ** 0.5
        unreadable = np.mean([grade.outcome == "unreadable" for grade in grades])
        print(f"{stage}: {np.mean(scores):.3f} +/- {error:.3f}, {unreadable:.0%} unreadable")
        print(f"  for example: {replies[0]!r}", flush=True)

    for player, score in blind_scores(train, test).items():
        print(f"{player}: {score:.3f}")
    report("before")

    solved = Dataset.from_list(train).map(
        lambda record: {"completion": [{"role": "assistant", "content": record["solution"]}]}
    )
    sft = SFTConfig(
        output_dir=options.out / "sft",
        max_steps=options.sft_steps,
        learning_rate=options.sft_rate,
        warmup_steps=options.sft_steps // 20,
        max_length=None,
        **settings(options),
    )
    trainer = SFTTrainer(model, sft, train_dataset=solved, processing_class=tokenizer)
    trainer.train()
    trainer.save_model()
    report("after SFT")

    unsolved, grpo = Dataset.from_list(train), grpo_config(options)
    trainer = GRPOTrainer(model, llm.reward, grpo, unsolved, processing_class=tokenizer)
    trainer.train()
    trainer.save_model()
    report("after GRPO")


def train_on_games(model: Any, tokenizer: Any, options: argparse.Namespace) -> None:
    rows, cols, mines = options.board
    game = functools.partial(llm.Game, rows=rows, cols=cols, mines=mines, start="random")
    trainer = GRPOTrainer(
        model,
        args=grpo_config(options),
        train_dataset=Dataset.from_list(llm.games(options.train_puzzles)),
        eval_dataset=Dataset.from_list(llm.games(options.puzzles, seed=1)),
        processing_class=tokenizer,
        environment_factory=game,
    )

    def report(stage: str) -> None:
        print(f"{stage}: {trainer.evaluate()['eval_reward']:.3f} reward in a game", flush=True)

    report("before")
    trainer.train()
    trainer.save_model()
    report("after GRPO")


def main() -> None:
    options = parse_options()
    set_seed(0)
    tokenizer = AutoTokenizer.from_pretrained(options.model, padding_side="left")
    tokenizer.pad_token = tokenizer.pad_token or tokenizer.eos_token
    model = AutoModelForCausalLM.from_pretrained(options.model, dtype=torch.float32)
    (train_on_games if options.games else train_on_puzzles)(model, tokenizer, options)


if __name__ == "__main__":
    main()
