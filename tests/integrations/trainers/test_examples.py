"""The training examples learn on a small budget, and the command loads what they save."""

import json
import os
import re
import subprocess
import sys

import pytest
from curves import pixels_of
from support.paths import ROOT


@pytest.mark.parametrize(("name", "steps"), [("ppo", 40_000), ("supervised", 10_000)])
def test_an_example_learns_and_its_model_is_judged_alike_by_the_command(name, steps, tmp_path):
    def python(*arguments):
        result = subprocess.run(
            [sys.executable, *map(str, arguments), "--games", "200"],
            cwd=tmp_path,
            env=os.environ | {"OMP_NUM_THREADS": "1"},
            capture_output=True,
            encoding="utf-8",
        )
        assert result.returncode == 0, result.stderr
        return result

    script = ROOT / "examples" / f"train_{name}.py"
    training = python(script, "--steps", steps)
    wins, solver_wins = map(int, re.findall(r"(\d+) won", training.stdout))
    # Random clicks win fewer than one game in a thousand.
    assert 20 < wins <= solver_wins
    assert "100%" in training.stderr
    assert pixels_of("C0", tmp_path / f"{name}.png") > 300

    judged = python("-m", "minesweeper", "evaluate", f"{script}:policy", "--json")
    assert json.loads(judged.stdout)["wins"] == wins
