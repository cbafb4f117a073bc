"""Fine-tunes a chat model on worked solutions, and then by GRPO on the exact reward.

pip install . trl
python examples/train_language_model.py --model HuggingFaceTB/SmolLM2-135M-Instruct
"""

import argparse
from pathlib import Path
from typing import Any

import numpy as np
import torch
from blind_players import blind_scores
from datasets import Dataset
from minesweeper import llm
from transformers import AutoModelForCausalLM, AutoTokenizer, pipeline, set_seed
from trl import GRPOConfig, GRPOTrainer, SFTConfig, SFTTrainer

Records = list[dict[str, Any]]
# GRPO compares so many replies to each puzzle.
GROUP = 4


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        description=__doc__.splitlines()[0], formatter_class=argparse.ArgumentDefaultsHelpFormatter
    )
    add = parser.add_argument
    add("--model", default="HuggingFaceTB/SmolLM2-135M-Instruct", help="a name or a folder")
    add("--out", type=Path, default="language-model", help="where to save sft/ and grpo/")
    add("--kind", nargs="+", default=["single"], help="the kinds of puzzle")
    add("--board", nargs=3, type=int, default=[5, 5, 4], help="rows, columns and mines")
    add("--sft-steps", type=int, default=1000, help="steps on the solutions")
    add("--grpo-steps", type=int, default=100, help="steps on the reward")
    add("--batch", type=int, default=16, help=f"replies in a step, a multiple of {GROUP}")
    add("--sft-rate", type=float, default=3e-4, help="a learning rate; lower it for a larger model")
    add("--grpo-rate", type=float, default=5e-6, help="likewise")
    add("--tokens", type=int, default=200, help="the longest reply")
    add("--puzzles", type=int, default=200, help="unseen puzzles to score on")
    options = parser.parse_args()
    if options.batch < 1 or options.batch % GROUP:
        parser.error(f"--batch must be a positive multiple of {GROUP}")
    return options


def main() -> None:
    options = parse_options()
    set_seed(0)

    def puzzles(n: int, seed: int) -> Records:
        rows, cols, mines = options.board
        return llm.dataset(n, kind=options.kind, rows=rows, cols=cols, mines=mines, seed=seed)

    test = puzzles(options.puzzles, seed=0)
    # On a small board, another seed still gives some of the same positions.
    held_out = {record["position"] for record in test}

    def training_set(steps: int, seed: int) -> Dataset:
        records = puzzles(steps * options.batch, seed)
        return Dataset.from_list([each for each in records if each["position"] not in held_out])

    has_gpu = torch.cuda.is_available() or torch.backends.mps.is_available()
    tokenizer = AutoTokenizer.from_pretrained(options.model, padding_side="left")
    tokenizer.pad_token = tokenizer.pad_token or tokenizer.eos_token
    model = AutoModelForCausalLM.from_pretrained(options.model, dtype=torch.float32)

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
        scores = [llm.grade(*pair).score for pair in zip(replies, test, strict=True)]
        error = np.std(scores) / len(scores) ** 0.5
        print(f"{stage}: {np.mean(scores):.3f} +/- {error:.3f}, e.g. {replies[0]!r}", flush=True)

    for player, score in blind_scores(test).items():
        print(f"blind, {player}: {score:.3f}")
    report("before")

    settings = {
        "per_device_train_batch_size": options.batch,
        "bf16": torch.cuda.is_available() and torch.cuda.is_bf16_supported(),
        "use_cpu": not has_gpu,
        "save_total_limit": 1,
        "report_to": "none",
    }
    solved = training_set(options.sft_steps, seed=1).map(
        lambda record: {"completion": [{"role": "assistant", "content": record["solution"]}]}
    )
    sft = SFTConfig(
        output_dir=options.out / "sft",
        max_steps=options.sft_steps,
        learning_rate=options.sft_rate,
        warmup_steps=options.sft_steps // 20,
        max_length=None,
        **settings,
    )
    trainer = SFTTrainer(model, sft, train_dataset=solved, processing_class=tokenizer)
    trainer.train()
    trainer.save_model()
    report("after SFT")

    grpo = GRPOConfig(
        output_dir=options.out / "grpo",
        max_steps=options.grpo_steps,
        learning_rate=options.grpo_rate,
        num_generations=GROUP,
        max_completion_length=options.tokens,
        **settings,
    )
    unsolved = training_set(options.grpo_steps, seed=2)
    trainer = GRPOTrainer(model, llm.reward, grpo, unsolved, processing_class=tokenizer)
    trainer.train()
    trainer.save_model()
    report("after GRPO")


if __name__ == "__main__":
    main()
