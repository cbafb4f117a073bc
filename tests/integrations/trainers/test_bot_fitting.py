"""The script that fits the best bot's network writes weights that the engine can use."""

import runpy
import subprocess
import sys

import numpy as np
from support.paths import ROOT

SCRIPT = ROOT / "examples/bot/fit.py"


def test_the_weights_find_an_effect_in_features_of_any_scale(tmp_path):
    fit = runpy.run_path(str(SCRIPT))
    features, units = fit["FEATURES"], fit["UNITS"]
    rng = np.random.default_rng(0)
    inputs = rng.normal(5, 3, (2 * 8000, features))
    # Each example has two guesses of one outcome, whose wins in 50 games follow the fourth feature.
    wins = 1 + 0.01 * (inputs[:, 3] - 5)
    rows = np.column_stack([np.arange(len(inputs)) % 2, 50 * wins, np.ones(len(inputs)), inputs])
    rows.astype("<f4").tofile(tmp_path / "features.bin")
    subprocess.run(
        [sys.executable, SCRIPT, "features.bin", "weights.bin"], cwd=tmp_path, check=True
    )

    written = tmp_path / "weights.bin"
    assert written.stat().st_size == (ROOT / "src/bot/appraisal/weights.bin").stat().st_size
    biases, *weights, output = np.fromfile(written, "<f4").reshape(-1, units)
    corrections = np.maximum(biases + inputs @ weights, 0) @ output
    assert np.abs(np.diff(corrections) - np.diff(wins)).mean() < 0.1 * np.abs(np.diff(wins)).mean()
