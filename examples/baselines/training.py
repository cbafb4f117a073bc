"""The loop that both baselines train by: play some games, learn from their positions, save."""

import argparse
import math
import time
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

import minesweeper as ms
import numpy as np
import torch
from network import DEVICE, Graph, Net, tensor
from player import first_click
from report import report
from soap import Soap
from torch.nn import functional
from tqdm import tqdm

CELLS_PER_STEP = 8192
# The curve is drawn from the weights at the last step, at half of it, at a quarter, and so on.
CURVE_POINTS = 8


class Boards(NamedTuple):
    games: int
    rows: int
    cols: int
    mines: int | tuple[int, int]


class Lessons(NamedTuple):
    counts: np.ndarray
    mines: np.ndarray
    # Flat boards: the chance of a mine to be learned for each cell, and which cells to click.
    chances: np.ndarray
    clicks: np.ndarray | None = None


Teacher = Callable[[Net, ms.MinefieldBatch, np.random.Generator], Lessons]


def curriculum(progress: float) -> list[Boards]:
    """Small dense boards have the most hard positions for their size. Expert ones join late."""
    if progress < 0.05:
        return [Boards(256, 6, 6, (6, 9))]
    small = [Boards(384, 9, 9, (14, 20)), Boards(128, 12, 12, (24, 36))]
    return small if progress < 0.7 else [*small, Boards(16, 16, 30, (75, 99))]


def deal(boards: Boards, rng: np.random.Generator) -> ms.MinefieldBatch:
    """Games after their first click. The only reward is -1, for setting off a mine."""
    batch = ms.MinefieldBatch(
        boards.games,
        rows=boards.rows,
        cols=boards.cols,
        mines=boards.mines,
        seed=rng.integers(2**62),
        rewards=ms.Rewards(win=0, loss=-1, progress=0, repeat=0),
        max_steps=10**6,
        autoreset="disabled",
        threads=1,
    )
    batch.step(np.full(boards.games, first_click(boards.rows, boards.cols)))
    return batch[~batch.won]


def click_all(batch: ms.MinefieldBatch, chosen: np.ndarray) -> np.ndarray:
    """Clicks each game's chosen cells in turn, and returns flat boards of the rewards."""
    rewards, games = np.zeros(chosen.shape, np.float32), np.arange(len(batch))
    order, lengths = np.argsort(~chosen, axis=1, kind="stable"), chosen.sum(axis=1)
    for turn in range(lengths.max()):
        # A game with no chosen cell left repeats its last click, which does nothing.
        clicks = order[games, np.minimum(turn, lengths - 1)]
        rewards[games, clicks] += batch.step(clicks)[0]
    return rewards


def minibatches(lessons: Lessons, rng: np.random.Generator) -> list[Lessons]:
    count = math.ceil(lessons.counts.size / CELLS_PER_STEP)
    order = rng.permutation(len(lessons.counts))
    parts = (order[first::count] for first in range(count))
    return [Lessons(*(array[part] for array in lessons if array is not None)) for part in parts]


def loss_of(net: Net, lessons: Lessons) -> torch.Tensor:
    graph = Graph(lessons.counts, lessons.mines)
    log_odds, scores = net(graph)
    chances = tensor(lessons.chances.ravel()[lessons.counts.ravel() < 0]).expand_as(log_odds)
    errors = functional.binary_cross_entropy_with_logits(log_odds, chances, reduction="none")
    # Every stage has a loss, since each builds on the last, and play may stop after the first.
    loss = (errors.mean() + errors[0].mean() + errors[-1].mean()) / 2
    if lessons.clicks is not None:
        policy = graph.spread(scores).neg().log_softmax(dim=1)
        right = policy.masked_fill(~tensor(lessons.clicks), -torch.inf).logsumexp(dim=1)
        loss = loss - 0.1 * right.mean()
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
        help="intermediate games to be judged on, and 40%% as many expert ones; 0 skips it",
    )
    parser.add_argument(
        "--out", type=Path, default=Path("runs", name), help="the folder to save in and resume from"
    )
    parser.set_defaults(script=name)
    return parser


def train(
    options: argparse.Namespace,
    teach: Teacher,
    boards_at: Callable[[float], list[Boards]] = curriculum,
) -> None:
    # The network is too small to gain from more threads, and tiny gradients would be slow.
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    torch.manual_seed(options.seed)
    net = Net().to(DEVICE)
    others = [parameter for parameter in net.parameters() if parameter.ndim < 3]
    optimizers = [
        Soap([net.inner, net.outer], lr=0.004),
        torch.optim.Adam(others, lr=0.01, betas=(0.9, 0.99), fused=True),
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
        for boards in boards_at(step / options.steps):
            queue += minibatches(teach(net, deal(boards, rng), rng), rng)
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
