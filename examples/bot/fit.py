"""Fits the network with which the "best" bot corrects its scores, and writes its weights.

    cargo build --release --features training --example bot
    target/release/examples/bot play 0 84000 > examples.jsonl
    target/release/examples/bot play 300000 385000 >> examples.jsonl
    target/release/examples/bot describe < examples.jsonl > features.bin
    python examples/bot/fit.py features.bin src/bot/appraisal/weights.bin

Those two ranges of seeds, which can be played side by side, take 35 minutes of CPU time in all. The
rest takes five minutes, and needs PyTorch. After a change to the features, set `FEATURES`, and
give weights.bin its new length so that the engine compiles. The games need not be played again.
"""

import argparse
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch

# These three are as in src/bot/appraisal/.
FEATURES, UNITS, MOST_CORRECTION = 32, 24, 0.3
# A row begins with the guess's index, its wins, and the outcome's share of the guess's score.
LEADING_COLUMNS = 3
MOST_GUESSES = 5
BATCH_EXAMPLES = 512
# The corrections that matter are a few hundredths, and the network's own output is about 1.
OUTPUT_SCALE = 0.05
# Only the ratios of a position's scores are fitted, so a small penalty keeps their level in place.
LEVEL_PENALTY = 0.2


class Batch(NamedTuple):
    features: torch.Tensor
    shares: torch.Tensor
    # Each row's place in `wins`, counted along its rows.
    places: torch.Tensor
    wins: torch.Tensor


def batches_of(rows: np.ndarray) -> list[Batch]:
    """Neighbouring examples share a batch, so that a game is all held out or all fitted to."""
    guesses = rows[:, 0].astype(np.int64)
    is_first = np.diff(guesses, prepend=1) < 0
    bounds = [*np.flatnonzero(is_first)[::BATCH_EXAMPLES], len(rows)]
    batches = []
    for part in map(slice, bounds, bounds[1:]):
        examples = np.cumsum(is_first[part]) - 1
        wins = np.zeros((examples[-1] + 1, MOST_GUESSES), np.float32)
        wins[examples, guesses[part]] = rows[part, 1]
        places = examples * MOST_GUESSES + guesses[part]
        arrays = rows[part, LEADING_COLUMNS:], rows[part, 2], places, wins
        batches.append(Batch(*map(torch.from_numpy, arrays)))
    return batches


def scores_of(batch: Batch, corrections: torch.Tensor) -> torch.Tensor:
    terms = batch.shares * (1 + corrections.clamp(-MOST_CORRECTION, MOST_CORRECTION))
    return torch.zeros(batch.wins.numel()).index_add(0, batch.places, terms).view_as(batch.wins)


def loss_of(batch: Batch, scores: torch.Tensor) -> torch.Tensor:
    """This is least where the scores of a position's guesses are in proportion to their wins.

    The luck that all the guesses shared, by being played on the same layouts, drops out.
    """
    shares = scores / scores.sum(1, keepdim=True)
    return -(batch.wins * (shares + 1e-12).log()).sum() / BATCH_EXAMPLES


def fit(batches: list[Batch], epochs: int, rate: float = 0.02) -> torch.nn.Sequential:
    torch.manual_seed(0)
    hidden, output = torch.nn.Linear(FEATURES, UNITS), torch.nn.Linear(UNITS, 1, bias=False)
    network = torch.nn.Sequential(hidden, torch.nn.ReLU(), output, torch.nn.Flatten(0))
    optimizer = torch.optim.AdamW(network.parameters(), rate, weight_decay=0.05)
    schedule = torch.optim.lr_scheduler.LinearLR(optimizer, 1, 0, epochs * len(batches))
    for _ in range(epochs):
        for index in torch.randperm(len(batches)).tolist():
            batch = batches[index]
            corrections = OUTPUT_SCALE * network(batch.features)
            level = (batch.shares * corrections.square()).mean()
            optimizer.zero_grad()
            (loss_of(batch, scores_of(batch, corrections)) + LEVEL_PENALTY * level).backward()
            optimizer.step()
            schedule.step()
    return network.requires_grad_(False)


def gain_of(network: torch.nn.Sequential, batches: list[Batch]) -> str:
    """How much more the network's choices won than the choices of the scores alone."""
    gains, wins = [], 0.0
    for batch in batches:
        corrections = OUTPUT_SCALE * network(batch.features)
        choices = [scores_of(batch, it * corrections).argmax(1, keepdim=True) for it in (0, 1)]
        plain, corrected = (batch.wins.gather(1, choice).sum().item() for choice in choices)
        gains.append(corrected - plain)
        wins += plain
    return f"{sum(gains) / wins:+.3%} ± {np.std(gains) * len(gains) ** 0.5 / wins:.3%} a guess"


def weights_of(network: torch.nn.Sequential, mean: np.ndarray, spread: np.ndarray) -> bytes:
    """The engine's `Network`, which takes the features without standardising them."""
    hidden, _, output, _ = network
    weights = hidden.weight.numpy() / spread
    parts = hidden.bias.numpy() - weights @ mean, weights.T, OUTPUT_SCALE * output.weight.numpy()
    return b"".join(part.astype("<f4").tobytes() for part in parts)


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("features", type=Path)
    parser.add_argument("weights", type=Path)
    parser.add_argument("--epochs", type=int, default=10)
    arguments = parser.parse_args()
    torch.set_num_threads(1)

    rows = np.fromfile(arguments.features, "<f4").reshape(-1, LEADING_COLUMNS + FEATURES)
    features = rows[:, LEADING_COLUMNS:]
    mean, spread = features[::7].mean(0, np.float64), features[::7].std(0, np.float64)
    features -= mean
    features /= spread
    batches = batches_of(rows)
    held_out = batches[::5]
    rest = [batch for index, batch in enumerate(batches) if index % 5]
    print("On a fifth that was held out:", gain_of(fit(rest, arguments.epochs), held_out))
    arguments.weights.write_bytes(weights_of(fit(batches, arguments.epochs), mean, spread))


if __name__ == "__main__":
    main()
