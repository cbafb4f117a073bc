"""The PPO example learns from each of its seeds, as the engine judges it."""

import re
import runpy
import sys

import minesweeper as ms
from minesweeper.jax import Minesweeper
from support.paths import ROOT


def test_each_seed_learns_to_win_in_the_engine(quick_compiling, monkeypatch, capsys):
    monkeypatch.setattr(sys, "argv", ["train_jax.py", "--steps", "24000", "--games", "500"])
    main = runpy.run_path(str(ROOT / "examples/train_jax.py"))["main"]
    # A smaller board and network learn in seconds.
    rules = ms.Rules(5, 5, 4)
    env = Minesweeper(**rules, rewards={"win": 0, "progress": 0})
    main.__globals__.update(RULES=rules, ENV=env, CHANNELS=12, LAYERS=2, LEARNING_RATE=3e-2)
    main()
    wins = [int(count) for count in re.findall(r"(\d+) won", capsys.readouterr().out)]
    by_chance = ms.evaluate("random", **rules, games=500).wins
    assert len(set(wins)) == 2
    assert min(wins) > 8 * by_chance
