"""The baselines train, resume and report, and their committed weights play well."""

import importlib
import json
import re
import subprocess
import sys
from pathlib import Path

import minesweeper as ms
import numpy as np
import pytest
import torch
from curves import pixels_of
from support.paths import ROOT

BASELINES = ROOT / "examples" / "baselines"
sys.path.append(str(BASELINES))
network, player, training, supervised, reward = map(
    importlib.import_module, ["network", "player", "training", "supervised", "reward"]
)
each_script = pytest.mark.parametrize("script", [supervised, reward], ids=lambda s: s.__name__)


@pytest.fixture(autouse=True)
def _undo_what_training_sets():
    yield
    torch.set_flush_denormal(False)


def python(*arguments, cwd):
    command = [sys.executable, *map(str, arguments)]
    result = subprocess.run(command, cwd=cwd, capture_output=True, encoding="utf-8")
    assert result.returncode == 0, result.stderr
    return result


def train(folder, teach, *arguments):
    """Four steps, a round each, and the weights that come of them."""
    parser = training.option_parser("", "test", steps=4)
    options = parser.parse_args(["--out", str(folder), "--games", "0", *arguments])
    training.train(options, teach, lambda _: [training.Boards(8, 6, 6, 7)])
    return torch.nn.utils.parameters_to_vector(torch.load(folder / "weights.pt").values())


def positions(games):
    batch = ms.MinefieldBatch(games, rows=7, cols=8, mines=12, seed=0)
    for _ in range(3):
        batch.step(batch.best_moves("fast"))
    return batch.counts, batch.mine_totals


@each_script
def test_a_script_trains_and_reports(script, tmp_path):
    run = python(script.__file__, "--steps", 4, "--games", 2, cwd=tmp_path)
    assert "4/4" in run.stderr
    assert re.findall(r"rules +(\S+),", run.stdout) == ["16x16/40", "16x30/99"]
    folder = tmp_path / "runs" / script.__name__
    assert min(pixels_of(colour, folder / "curve.png") for colour in ("C0", "C1")) > 50
    assert all(
        weights.isfinite().all() for weights in player.load(folder / "weights.pt").net.parameters()
    )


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
    if network.DEVICE == "cpu":
        assert torch.equal(resumed, train(tmp_path / "whole", script.teach))
    assert not torch.equal(resumed, train(tmp_path / "other", script.teach, "--seed", "1"))


def test_a_checkpoint_of_other_options_is_refused_and_kept(tmp_path):
    train(tmp_path, supervised.teach, "--steps", "1")
    saved = (tmp_path / "checkpoint.pt").read_bytes()
    with pytest.raises(SystemExit, match=r"'steps': 1.*another --out"):
        train(tmp_path, supervised.teach, "--steps", "2")
    assert (tmp_path / "checkpoint.pt").read_bytes() == saved


@pytest.mark.parametrize("restarts", [True, False])
def test_the_reward_script_learns_only_what_its_clicks_did(restarts, monkeypatch):
    rng = np.random.default_rng(0)
    batch = training.deal(training.Boards(1, 9, 9, 20), rng)
    mines = batch.peek_mines().ravel()
    for name in "peek_mines", "probabilities", "best_moves", "judge", "resample", "play_out":
        monkeypatch.delattr(ms.MinefieldBatch, name)
    for name in "Position", "probabilities":
        monkeypatch.delattr(ms, name)
    clicked = np.zeros(81, bool)

    def click_all(batch, chosen):
        clicked[chosen[0]] = True
        return training.click_all(batch, chosen)

    monkeypatch.setattr(reward, "click_all", click_all)
    torch.manual_seed(0)
    lessons = reward.teach(network.Net().to(network.DEVICE), batch, rng, restarts)
    targets = lessons.chances[0]
    assert np.array_equal(targets == 1, mines & clicked)
    assert not mines[targets == 0].any()
    if restarts:
        assert np.array_equal(targets == 0, ~mines)
    else:
        assert (targets == 1).sum() == 1


def test_the_neighbour_sum_and_its_gradient():
    counts, mines = positions(2)
    graph = network.Graph(counts, mines)
    cells, numbers = np.argwhere(counts < 0), np.argwhere(counts > 0)
    apart = np.abs(numbers[:, None] - cells)
    touching = network.tensor(np.float32((apart[..., 0] == 0) & (apart.max(axis=2) == 1)))
    vectors = torch.randn(len(cells), 3, device=network.DEVICE, requires_grad=True)
    sums = network.NeighbourSum.apply(vectors, graph.cells_of_numbers, graph.numbers_of_cells)
    torch.testing.assert_close(sums, touching @ vectors)
    sums.backward(gradient := torch.randn_like(sums))
    torch.testing.assert_close(vectors.grad, touching.T @ gradient)


@each_script
def test_the_committed_weights_are_small_tensors(script):
    path = Path(script.__file__).with_suffix(".pt")
    assert path.stat().st_size <= 10**6
    assert all(map(torch.is_tensor, torch.load(path, weights_only=True).values()))


# About three standard errors below the rates in docs/baselines.md.
@pytest.mark.parametrize(
    ("level", "games", "least"),
    [("beginner", 300, 0.93), ("intermediate", 200, 0.8), ("expert", 100, 0.35)],
)
@each_script
def test_the_committed_weights_play_every_level(script, level, games, least):
    result = ms.evaluate(script.policy, **ms.LEVELS[level], games=games)
    assert result.win_rate >= least
    assert result.stalled == 0
    assert result.avoidable_losses < result.forced_losses / 3


def test_the_command_finds_the_weights_from_any_folder(tmp_path):
    policy = f"{reward.__file__}:policy"
    run = python("-m", "minesweeper", "evaluate", policy, "--games", 50, "--json", cwd=tmp_path)
    assert json.loads(run.stdout)["wins"] == ms.evaluate(reward.policy, games=50).wins


def test_a_board_of_no_level_is_refused():
    with pytest.raises(ValueError, match=r"must tell its mine total.*not \(7, 8\)"):
        supervised.policy(positions(1)[0])
