"""The baselines' scripts train, resume and report."""

import importlib
import re
import subprocess
import sys

import minesweeper as ms
import numpy as np
import pytest
import torch
from curves import pixels_of
from minesweeper import baselines
from support.paths import ROOT

sys.path.append(str(ROOT / "examples" / "baselines"))
games, training, supervised, reward = map(
    importlib.import_module, ["games", "training", "supervised", "reward"]
)
each_script = pytest.mark.parametrize("script", [supervised, reward], ids=lambda s: s.__name__)


@pytest.fixture(autouse=True)
def _undo_what_training_sets():
    yield
    torch.set_flush_denormal(False)


def train(folder, teach, *arguments):
    """Four steps, a round each, and the weights that come of them."""
    parser = training.option_parser("", "test", steps=4)
    options = parser.parse_args(["--out", str(folder), "--games", "0", *arguments])
    training.train(options, teach, lambda *_: [games.Boards(8, 6, 6, 7)])
    return torch.cat([value.flatten() for value in torch.load(folder / "weights.pt").values()])


@each_script
def test_a_script_trains_and_reports(script, tmp_path):
    command = [sys.executable, script.__file__, "--steps", "4", "--games", "2"]
    run = subprocess.run(command, cwd=tmp_path, capture_output=True, encoding="utf-8")
    assert run.returncode == 0, run.stderr
    assert "4/4" in run.stderr
    assert re.findall(r"rules +(\S+),", run.stdout) == ["16x16/40", "16x30/99", "9x9/20"]
    folder = tmp_path / "runs" / script.__name__
    assert min(pixels_of(colour, folder / "curve.png") for colour in ("C0", "C1", "C2")) > 50
    assert baselines.load(folder / "weights.pt").network.trouble.weight.any()


@each_script
def test_an_interrupted_run_resumes_to_the_same_weights(script, tmp_path):
    rounds = []

    def interrupted(*arguments):
        rounds.append(None)
        if len(rounds) == 3:
            raise KeyboardInterrupt
        return script.teach(*arguments)

    with pytest.raises(KeyboardInterrupt):
        train(tmp_path / "parts", interrupted)
    resumed = train(tmp_path / "parts", interrupted)
    assert len(rounds) == 5
    # A GPU adds in no fixed order.
    if training.DEVICE == "cpu":
        assert torch.equal(resumed, train(tmp_path / "whole", script.teach))
    assert not torch.equal(resumed, train(tmp_path / "other", script.teach, "--seed", "1"))


def test_a_checkpoint_of_other_options_is_refused_and_kept(tmp_path):
    train(tmp_path, supervised.teach, "--steps", "1")
    saved = (tmp_path / "checkpoint.pt").read_bytes()
    with pytest.raises(SystemExit, match=r"'steps': 1.*another --out"):
        train(tmp_path, supervised.teach, "--steps", "2")
    assert (tmp_path / "checkpoint.pt").read_bytes() == saved


def test_every_board_of_the_curriculum_can_be_dealt():
    rng = np.random.default_rng(0)
    for progress in np.linspace(0, 1, 200):
        for boards in games.curriculum(progress, rng):
            assert boards.games > 0
            batch = games.deal(boards._replace(games=4), rng)
            assert batch is None or batch.revealed.any(axis=(1, 2)).all()


def test_an_outlook_is_the_chance_of_living_through_the_next_click():
    layout = np.array([[0, 1, 0, 0, 0, 0, 1, 0]], bool)
    batch = ms.MinefieldBatch.from_mines([layout], revealed=[np.arange(8)[None] == 0])
    costs = np.array([[np.inf, 0, 0, np.inf, np.inf, np.inf, np.inf, 0]])
    outlooks = games.try_guesses(batch, np.array([0]), costs, supervised.exact_chances)
    # Cell 1 is a mine. Cell 2 shows that cell 3 is safe, and cell 7 that cells 2 to 5 are.
    np.testing.assert_allclose(outlooks, [[np.nan, np.nan, 1.0125, *[np.nan] * 4, 1.05]])


@pytest.mark.parametrize("restarts", [True, False])
def test_the_reward_script_learns_only_what_its_clicks_did(restarts, monkeypatch):
    rng = np.random.default_rng(0)
    batch = games.deal(games.Boards(1, 9, 9, 20), rng)
    mines = batch.peek_mines().ravel()
    oracles = "peek_mines probabilities best_moves judge resample play_out outcomes tiers open_safe"
    for name in oracles.split():
        monkeypatch.delattr(ms.MinefieldBatch, name)
    for name in "peek_mines", "position":
        monkeypatch.delattr(ms.Minefield, name)
    for name in "Position", "probabilities":
        monkeypatch.delattr(ms, name)
    torch.manual_seed(0)
    lessons = reward.teach(baselines.Network().to(training.DEVICE), batch, rng, restarts)
    targets = lessons.chances[0]
    assert lessons.merits is None
    assert mines[targets == 1].all()
    assert not mines[targets == 0].any()
    assert (targets == 1).sum() == (20 if restarts else 1)
