"""Fine-tunes a chat model on worked solutions, and then by GRPO on the exact reward.

pip install . trl
python examples/train_language_model.py --model HuggingFaceTB/SmolLM2-135M-Instruct
"""

import argparse
from pathlib import Path

import numpy as np
import torch
from blind_players import table_scores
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
    add("--task", default="move", choices=["move", "mines", "all"], help="what is asked")
    add("--kind", nargs="+", default=["single"], help="the kinds of puzzle")
    add("--board", nargs=3, type=int, default=[5, 5, 4], help="rows, columns and mines")
    add("--sft-steps", type=int, default=1000, help="steps on the solutions")
    add("--grpo-steps", type=int, default=100, help="steps on the reward")
    add("--batch", type=int, default=16, help=f"replies in a step, a multiple of {GROUP}")
    add("--sft-rate", type=float, default=3e-4, help="a learning rate; lower it for a larger model")
    add("--grpo-rate", type=float, default=5e-6, help="the learning rate of GRPO")
    add("--bf16", action="store_true", help="train in bfloat16 on a CPU, as on a GPU that has it")
    add("--tokens", type=int, default=200, help="the longest reply")
    add("--train-puzzles", type=int, default=3000, help="puzzles to learn from")
    add("--puzzles", type=int, default=200, help="unseen puzzles to score on")
    options = parser.parse_args()
    if options.batch < 1 or options.batch % GROUP:
        parser.error(f"--batch must be a positive multiple of {GROUP}")
    return options


def main() -> None:
    options = parse_options()
    set_seed(0)

    rows, cols, mines = options.board
    puzzles = {
        "task": options.task,
        "kind": options.kind,
        "rows": rows,
        "cols": cols,
        "mines": mines,
    }
    train = llm.dataset(options.train_puzzles, split="train", **puzzles)
    test = llm.dataset(options.puzzles, split="test", **puzzles)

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
        grades = [llm.grade(*pair) for pair in zip(replies, test, strict=True)]
        scores = [grade.score for grade in grades]
        error = np.std(scores) / len(scores) ** 0.5
        unreadable = np.mean([grade.outcome == "unreadable" for grade in grades])
        print(f"{stage}: {np.mean(scores):.3f} +/- {error:.3f}, {unreadable:.0%} unreadable")
        print(f"  for example: {replies[0]!r}", flush=True)

    for table, score in table_scores(train, test).items():
        print(f"table of {table}: {score:.3f}")
    report("before")

    settings = {
        "per_device_train_batch_size": options.batch,
        "bf16": options.bf16 or (torch.cuda.is_available() and torch.cuda.is_bf16_supported()),
        "use_cpu": not has_gpu,
        "save_total_limit": 1,
        "report_to": "none",
    }
    solved = Dataset.from_list(train).map(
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
        # A reply that is cut off has no answer, which says nothing of its reasoning.
        mask_truncated_completions=True,
        **settings,
    )
    unsolved = Dataset.from_list(train)
    trainer = GRPOTrainer(model, llm.reward, grpo, unsolved, processing_class=tokenizer)
    trainer.train()
    trainer.save_model()
    report("after GRPO")


if __name__ == "__main__":
    main()
