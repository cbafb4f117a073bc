"""What seeds give, and the files that hold it. The tests run this both natively and in Pyodide."""

import hashlib
import pickle
from pathlib import Path

import minesweeper as ms
import numpy as np
from support.helpers import describe, describe_batch

# One board for each length of the small kernel's vector, and one for the general kernel.
BOARDS = [(9, 9, 10), (16, 16, 40), (16, 30, 99), (20, 40, 150)]
FORMATS = ["json", "text", "mbf"]


def bots_game(board, seed, strength, **options):
    field = ms.Minefield(*board, seed=seed, **options)
    while not field.done:
        field.reveal(*field.position.best_move(strength))
    return field


def played_batch(size, steps):
    batch = ms.MinefieldBatch(size, **ms.LEVELS["expert"], seed=2**62, threads=2)
    for _ in range(steps):
        batch.step(batch.best_moves("fast"))
    return batch


def resampled():
    """So many positions that some would share a hash of 32 bits."""
    batch = ms.MinefieldBatch(300_000, rows=6, cols=6, mines=8, seed=3, autoreset="disabled")
    batch.step(np.arange(len(batch)) % 36)
    batch.resample(seed=1)
    return batch.peek_mines().tobytes()


def digests():
    games = [bots_game(board, seed, "best") for board in BOARDS for seed in (0, 2**63 - 1)]
    puzzles = [
        ms.puzzles(3, kind=kind, seed=5, **ms.LEVELS["intermediate"])
        for kind in ("single", "pair", "group", "total", "guess")
    ]
    positions = [puzzle.position for batch in puzzles for puzzle in batch]
    results = {
        "the best bot's games": [describe(game) for game in games],
        "reviews": [repr(ms.review(game)) for game in games[:4]],
        "no-guess games": [describe(bots_game(on, 7, "fast", no_guess=True)) for on in BOARDS],
        "puzzles": [str(position) for position in positions],
        "hints": [position.hint().text for position in positions],
        "probabilities": [position.probabilities().tobytes() for position in positions],
        "samples": [position.sample(5, seed=1).tobytes() for position in positions],
        "a batch": describe_batch(played_batch(16, 100)),
        "a resampled batch": resampled(),
        "an evaluation": vars(ms.evaluate("best", games=200)),
    }
    return {name: hashlib.sha256(repr(it).encode()).hexdigest() for name, it in results.items()}


def save(folder):
    Path(folder).mkdir()
    game = bots_game(BOARDS[2], 2**63 - 1, "fast")
    for format in FORMATS:
        game.save(f"{folder}/{format}", format)
    Path(folder, "pickle").write_bytes(pickle.dumps((game, played_batch(4, 10))))


def reopen(folder):
    """The text of all that `save` wrote."""
    game, batch = pickle.loads(Path(folder, "pickle").read_bytes())
    games = [game, *(ms.load(f"{folder}/{format}") for format in FORMATS)]
    return repr(([describe(game) for game in games], describe_batch(batch)))
