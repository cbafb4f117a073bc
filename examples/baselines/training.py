"""The loop that both baselines train by: play some games, learn from their positions, save.

A run saves weights.pt, prints its reports, and draws curve.png. It also saves a checkpoint every
few seconds, from which the same command resumes. On a CPU, the weights come out as if it had never
stopped. A checkpoint that was made with other options is refused. A run uses a CUDA GPU if there is
one, though the scripts have been run only on CPUs.
"""

import argparse
import math
import time
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

import minesweeper as ms
import numpy as np
import torch
from games import Boards, curriculum, deal
from minesweeper.baselines import Network
from report import report
from soap import Soap
from torch.nn import functional
from tqdm import tqdm

DEVICE = "cuda" if torch.cuda.is_available() else "cpu"
CELLS_PER_STEP = 6144
# The curve is drawn from the weights at the last step, at half of it, at a quarter, and so on.
CURVE_POINTS = 8


class Lessons(NamedTuple):
    """Positions, and flat boards of what is to be learned about each cell."""

    counts: np.ndarray
    mines: np.ndarray
    # The chance of a mine.
    chances: np.ndarray
    # How good the position was after a safe click on the cell, or NaN where none was tried.
    outlooks: np.ndarray
    # How good a choice the cell is, from 0 to 1.
    merits: np.ndarray | None = None


Teacher = Callable[[Network, ms.MinefieldBatch, np.random.Generator], Lessons]


def minibatches(lessons: Lessons, rng: np.random.Generator) -> list[Lessons]:
    count = min(math.ceil(lessons.counts.size / CELLS_PER_STEP), len(lessons.counts))
    order = rng.permutation(len(lessons.counts))
    parts = (order[first::count] for first in range(count))
    return [Lessons(*(array[part] for array in lessons if array is not None)) for part in parts]


def loss_of(net: Network, lessons: Lessons) -> torch.Tensor:
    def tensor(array: np.ndarray) -> torch.Tensor:
        return torch.from_numpy(array).to(DEVICE)

    log_odds, trouble, scores = net(lessons.counts, lessons.mines)
    hidden = np.flatnonzero(lessons.counts < 0)
    log_odds = log_odds.flatten(1).index_select(1, tensor(hidden))
    chances = tensor(lessons.chances.ravel()[hidden]).expand_as(log_odds)
    errors = functional.binary_cross_entropy_with_logits(log_odds, chances, reduction="none")
    # Every stage has a loss, since each builds on the last, and play may stop after the first.
    loss = (errors.mean() + errors[0].mean() + errors[-1].mean()) / 2

    tried = tensor(np.isfinite(lessons.outlooks)) & trouble.isfinite()
    misses = trouble[tried].neg().exp() - tensor(lessons.outlooks)[tried]
    loss = loss + 0.3 * misses.square().sum() / len(scores)
    if lessons.merits is not None:
        # A choice that the network had ruled out teaches little, so its loss is capped.
        merit = (scores.neg().softmax(dim=1) * tensor(lessons.merits)).sum(dim=1)
        loss = loss - 0.02 * (merit + 1e-4).log().mean()
    return loss


def option_parser(description: str, name: str, steps: int) -> argparse.ArgumentParser:
    def whole(text: str, least: int = 0) -> int:
        if int(text) < least:
            raise ValueError(text)
        return int(text)

    def positive(text: str) -> int:
        return whole(text, least=1)

    parser = argparse.ArgumentParser(
        description=description, formatter_class=argparse.ArgumentDefaultsHelpFormatter
    )
    parser.add_argument("--steps", type=positive, default=steps, help="updates of the weights")
    parser.add_argument("--seed", type=whole, default=0, help="of the training")
    parser.add_argument(
        "--games",
        type=whole,
        default=10_000,
        help="games to be judged on, on each of three boards; 0 skips the judging",
    )
    parser.add_argument(
        "--out", type=Path, default=Path("runs", name), help="the folder to save in and resume from"
    )
    parser.set_defaults(script=name)
    return parser


def train(
    options: argparse.Namespace,
    teach: Teacher,
    boards_at: Callable[[float, np.random.Generator], list[Boards]] = curriculum,
) -> None:
    # The network is too small to gain from more threads, and tiny gradients would be slow.
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    torch.manual_seed(options.seed)
    net = Network().to(DEVICE)
    others = [parameter for parameter in net.parameters() if parameter.ndim < 3]
    optimizers = [
        Soap([net.inner, net.outer], lr=0.003),
        torch.optim.Adam(others, lr=0.005, betas=(0.9, 0.99), fused=True),
    ]
    settings = {key: value for key, value in vars(options).items() if key not in ("out", "games")}
    step, seconds, snapshots = 0, 0.0, {}

    checkpoint = options.out / "checkpoint.pt"
    options.out.mkdir(parents=True, exist_ok=True)
    if checkpoint.exists():
        saved = torch.load(checkpoint, map_location="cpu", weights_only=True)
        if saved["settings"] != settings:
            raise SystemExit(
                f"{checkpoint} is from a run with {saved['settings']}. "
                "Give the same options to resume it, or another --out."
            )
        step, seconds, snapshots = saved["step"], saved["seconds"], saved["snapshots"]
        for part, state in zip([net, *optimizers], saved["states"], strict=True):
            part.load_state_dict(state)

    curve_steps = {options.steps >> halvings for halvings in range(CURVE_POINTS)}
    bar = tqdm(total=options.steps, initial=step, unit="step", smoothing=0.01)
    while step < options.steps:
        began = time.process_time()
        # A round is seeded by the step at which it starts, so a resumed run is the same run.
        rng = np.random.default_rng([options.seed, step])
        queue = []
        for boards in boards_at(step / options.steps, rng):
            if (batch := deal(boards, rng)) is not None:
                queue += minibatches(teach(net, batch, rng), rng)
        for index in rng.permutation(len(queue))[: options.steps - step]:
            net.zero_grad()
            loss = loss_of(net, queue[index])
            loss.backward()
            torch.nn.utils.clip_grad_norm_(net.parameters(), 1)
            # The learning rate rises for 50 steps, stays level, and falls to 0 over the last 70%.
            pace = min((step + 1) / 50, 1, (1 - step / options.steps) / 0.7)
            for optimizer in optimizers:
                optimizer.param_groups[0]["lr"] = optimizer.defaults["lr"] * pace
                optimizer.step()
            step += 1
            bar.update()
            if step in curve_steps:
                weights = net.state_dict().items()
                snapshots[step] = {name: value.to("cpu", copy=True) for name, value in weights}
        bar.set_postfix(loss=f"{loss.item():.3f}", refresh=False)
        seconds += time.process_time() - began
        saved = {"settings": settings, "step": step, "seconds": seconds, "snapshots": snapshots}
        saved["states"] = [part.state_dict() for part in (net, *optimizers)]
        # The checkpoint is written under another name first, so Ctrl-C cannot leave half of it.
        torch.save(saved, options.out / "checkpoint.part")
        (options.out / "checkpoint.part").replace(checkpoint)
    bar.close()

    torch.save(snapshots[step], options.out / "weights.pt")
    print(f"{step:,} steps in {seconds:,.0f} CPU-seconds, saved as {options.out / 'weights.pt'}")
    if options.games:
        report(options.script, snapshots, options.games, options.out / "curve.png")
