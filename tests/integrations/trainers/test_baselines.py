"""`minesweeper.baselines`: its network, its player and its weights."""

import json
import os
import pickle
import subprocess
import sys
from pathlib import Path

import minesweeper as ms
import numpy as np
import pytest
import torch
from minesweeper import baselines
from minesweeper.baselines._graph import Graph, NeighbourSum
from support.cli import error_of, run
from support.manual import run_recipe
from support.paths import FIXTURES

each_baseline = pytest.mark.parametrize("name", ["supervised", "reward"])
CPU = torch.device("cpu")


def guesses(games, **board):
    """Games that need a guess."""
    batch = ms.MinefieldBatch(games, **board, seed=0, autoreset="disabled")
    batch.step(np.full(games, 2 * batch.cols + 2))
    batch.open_safe()
    return batch[~batch.done]


# Each floor is about three standard errors below the measured rate.
@pytest.mark.parametrize(
    ("board", "games", "least"),
    [
        (ms.LEVELS["beginner"], 200, 0.93),
        (ms.LEVELS["intermediate"], 100, 0.78),
        (ms.LEVELS["expert"], 60, 0.33),
        ({"mines": 20}, 300, 0.42),
    ],
)
@each_baseline
def test_a_baseline_plays_every_level(name, board, games, least):
    result = ms.evaluate(baselines.load(name), **board, games=games)
    assert result.win_rate >= least
    assert result.stalled == 0
    assert result.avoidable_losses <= result.forced_losses / 4


@pytest.mark.parametrize(
    "board",
    [
        {"rows": 1, "cols": 1, "mines": 0},
        {"rows": 1, "cols": 12, "mines": 2},
        {"rows": 20, "cols": 2, "mines": 4},
        {"rows": 4, "cols": 4, "mines": 3, "first_click": "safe"},
        {"rows": 7, "cols": 11, "mines": (0, 25)},
        {"rows": 40, "cols": 40, "mines": 200, "games": 4},
    ],
)
@each_baseline
def test_a_baseline_is_near_the_bot_on_any_board(name, board):
    options = {"games": 100, "start": (0, 0)} | board
    result, bot = ms.evaluate(baselines.load(name), **options), ms.evaluate("fast", **options)
    assert result.stalled == 0
    assert result.wins >= bot.wins - 1 - 0.1 * bot.games


@each_baseline
def test_play_needs_nothing_but_the_network(name, tmp_path):
    """The policy gives the same answers in a process that has no engine at all."""
    episodes = ms.collect(baselines.load(name), mines=20, games=1, seed=3)
    np.save(tmp_path / "counts.npy", episodes.counts)
    script = f"""
import sys, types, numpy as np
package = sys.modules["minesweeper"] = types.ModuleType("minesweeper")
package.__path__ = {list(ms.__path__)!r}
sys.modules["minesweeper._core"] = None
from minesweeper import baselines
policy = baselines.load({name!r})
print([policy(board, 20) for board in np.load("counts.npy")])
"""
    output = subprocess.check_output([sys.executable, "-c", script], cwd=tmp_path)
    assert len(episodes.actions) > 5
    assert json.loads(output) == episodes.actions.tolist()


@each_baseline
def test_the_probabilities_are_near_the_exact_ones(name):
    batch, policy = guesses(100, mines=(12, 22)), baselines.load(name)
    chances = policy.probabilities(batch.counts, batch.mine_totals)
    assert (chances.shape, chances.dtype) == (batch.counts.shape, np.float32)
    assert not chances[batch.revealed].any()
    assert np.abs(chances - batch.probabilities())[~batch.revealed].mean() < 0.03
    alone = policy.probabilities(batch.counts[5].tolist(), int(batch.mine_totals[5]))
    np.testing.assert_allclose(alone, chances[5], atol=1e-4)


@each_baseline
def test_a_turned_board_gives_turned_answers(name):
    counts = guesses(20, rows=7, cols=10, mines=15).counts
    network = baselines.load(name).network
    totals = np.full(len(counts), 15)
    turned = network.predict(np.rot90(counts, axes=(1, 2)), totals)
    for before, after in zip(network.predict(counts, totals), turned, strict=True):
        expected = np.rot90(before.reshape(counts.shape), axes=(1, 2))
        np.testing.assert_allclose(after.reshape(expected.shape), expected, 1e-3, 0.01)


def test_no_click_from_memory_is_on_a_cell_that_later_numbers_show_to_be_a_mine():
    assert (
        ms.evaluate(baselines.load("supervised"), rows=1, cols=400, mines=2, games=100).wins == 100
    )


@pytest.mark.parametrize("board", [ms.LEVELS["intermediate"], {"rows": 3, "cols": 200, "mines": 4}])
def test_a_click_is_a_new_players_or_is_certainly_safe(board):
    policy = baselines.load("supervised")
    batch = ms.MinefieldBatch(8, **board, seed=0, autoreset="disabled")
    from_memory = 0
    while not batch.done.all():
        batch = batch[~batch.done]
        clicks = policy(batch.counts, batch.mines)
        differ = clicks != baselines.Player(policy.network)(batch.counts, batch.mines)
        chances = batch.probabilities().reshape(len(batch), -1)
        assert not chances[differ, clicks[differ]].any()
        from_memory += differ.sum()
        batch.step(clicks)
    assert from_memory


def untrained_through_data(network):
    for parameter, other in zip(
        network.parameters(), baselines.Network().parameters(), strict=True
    ):
        parameter.data.copy_(other)


@pytest.mark.parametrize(
    "change",
    [
        lambda policy: policy.network.load_state_dict(baselines.Network().state_dict()),
        lambda policy: setattr(policy, "network", baselines.Network()),
        lambda policy: untrained_through_data(policy.network),
    ],
)
def test_new_weights_make_their_own_moves_at_once(change):
    torch.manual_seed(0)
    policy, batch = baselines.load("supervised"), ms.MinefieldBatch(20, seed=0)
    batch.step(np.full(20, 40))
    old = policy(batch.counts, 10)
    change(policy)
    new = baselines.Player(policy.network)(batch.counts, 10)
    assert policy(batch.counts, 10).tolist() == new.tolist() != old.tolist()


def test_a_remembered_cell_spares_a_run_but_not_under_another_total():
    policy, runs = baselines.load("supervised"), []
    policy.network.register_forward_hook(lambda *_: runs.append(1))
    (field := ms.Minefield(seed=4)).reveal(4, 4)
    for mines, expected in (10, 1), (10, 1), (11, 2):
        policy(field.counts, mines)
        assert len(runs) == expected


def test_the_network_takes_tensors_in_any_precision():
    batch, network = guesses(10, mines=15), baselines.load("supervised").network
    expected = network(batch.counts, batch.mine_totals)
    assert expected.log_odds.shape == (5, *expected.scores.shape) == (5, len(batch), 81)
    for dtype, tolerance in (torch.float32, 0), (torch.float64, 1e-4), (torch.bfloat16, 0.2):
        log_odds = network.to(dtype)(torch.tensor(batch.counts).long(), torch.tensor(15)).log_odds
        assert (log_odds.dtype, log_odds.requires_grad) == (dtype, True)
        assert (log_odds.sigmoid() - expected.log_odds.sigmoid()).abs().max() <= tolerance
        assert ms.evaluate(baselines.Player(network), games=10).wins >= 8


def test_the_recipe_for_fine_tuning_improves_the_predictions(tmp_path, monkeypatch):
    def error(policy):
        chances = policy.probabilities(batch.counts, batch.mines)
        return np.abs(chances - batch.probabilities())[~batch.revealed].mean()

    monkeypatch.chdir(tmp_path)
    run_recipe("fine_tune.py")
    batch = guesses(200, rows=8, cols=8, mines=32)
    assert error(baselines.load("tuned.pt")) < 0.8 * error(baselines.load("supervised"))


def test_finished_boards_and_an_empty_batch_get_an_answer():
    policy = baselines.load("supervised")
    assert policy(np.zeros((2, 3, 3), int), 0).tolist() == [0, 0]
    assert policy([[1, -1]], 1) == 1
    assert policy(np.zeros((0, 3, 3), int), 0).shape == (0,)
    assert policy.probabilities(np.zeros((0, 3, 3), int), 0).shape == (0, 3, 3)


def test_a_policy_plays_one_board_at_a_time_and_survives_a_pickle():
    policy, options = baselines.load("reward"), {"games": 10, "mines": (10, 15)}
    copy = pickle.loads(pickle.dumps(policy))
    assert ms.evaluate(copy, batched=False, **options) == ms.evaluate(policy, **options)


@pytest.mark.parametrize(
    ("counts", "mines", "error", "cause"),
    [
        ([1, -1], 1, ValueError, r"must have shape .* not \(2,\)"),
        (np.zeros((1, 10, 3, 3), np.float32), 1, ValueError, 'encoding "counts"'),
        (np.zeros((2, 0, 3), int), 0, ValueError, r"not \(2, 0, 3\)"),
        ([[1, -1], [1]], 1, ValueError, "counts is not a regular array"),
        ([[1.0, -1.0]], 1, TypeError, "must be integers.*float64"),
        ([[9, -1]], 1, ValueError, "from 0 to 8.* not 9"),
        (np.uint8([[1, 255]]), 1, ValueError, "not 255"),
        ([[1, -1]], 1.0, TypeError, "mines must be an integer.*float64"),
        ([[1, -1]], None, TypeError, "not NoneType"),
        ([[[1, -1]]], (1, 1), ValueError, r"each of 1 boards, not of shape \(2,\)"),
        ([[1, -1]], 2, ValueError, "the board has 1 hidden cells, so its mine total cannot be 2"),
        ([[1, -1]], -1, ValueError, "cannot be -1"),
        ([[[-1, 1, -1]], [[-1, 2, -1]]], 1, ValueError, "board 1 shows a 2, so .* cannot be 1"),
    ],
)
def test_bad_input_is_named(counts, mines, error, cause):
    policy = baselines.load("supervised")
    for call in policy, policy.probabilities, policy.network:
        with pytest.raises(error, match=cause):
            call(counts, mines)


def test_the_neighbour_sum_and_its_gradient():
    batch = guesses(4, rows=7, cols=8, mines=14)
    graph = Graph(batch.counts, batch.mine_totals, CPU)
    cells = np.argwhere(batch.counts < 0)
    apart = np.abs(np.argwhere(batch.counts > 0)[:, None] - cells)
    touching = torch.tensor((apart[..., 0] == 0) & (apart.max(axis=2) == 1)).float()
    vectors = torch.randn(len(graph.group_sizes), 3, requires_grad=True)
    assert len(vectors) < len(cells)
    sums = NeighbourSum.apply(vectors, graph.groups_of_numbers, graph.numbers_of_groups)
    expected, gradient = touching @ vectors[graph.group_of_cells], torch.randn_like(sums)
    torch.testing.assert_close(sums, expected)
    torch.testing.assert_close(
        *(torch.autograd.grad(y, vectors, gradient) for y in (sums, expected))
    )


def test_a_graph_leaves_out_only_what_is_finished():
    graph = Graph(np.array([[[-1, 2, -1, 2, -1, 1, -1, -1]]]), np.array([4]), CPU)
    smaller, numbers, groups = graph.without(np.array([True, True, False, False, False]))
    assert (smaller.mines.tolist(), numbers.tolist()) == ([3], [1, 2])
    assert groups[smaller.group_of_cells].tolist() == graph.group_of_cells[1:].tolist()


@each_baseline
def test_the_weights_are_small_and_name_no_path(name):
    data = (Path(baselines.__file__).parent / f"{name}.pt").read_bytes()
    assert len(data) <= 10**6
    assert b"/runs/" not in data


@pytest.mark.parametrize("version", ["v1"])
def test_stored_weights_give_the_answers_that_they_gave(version):
    stored = json.loads((FIXTURES / f"baseline-{version}.json").read_text())
    network = baselines.load(FIXTURES / f"baseline-{version}.pt").network
    counts = np.array(stored["counts"])
    answers = network.predict(counts, np.array(stored["mines"]))
    for answer, name in zip(answers, ["log_odds", "scores"], strict=True):
        np.testing.assert_allclose(answer.ravel()[counts.ravel() < 0], stored[name], 1e-3, 1e-2)


def test_loading_leaves_the_random_stream_alone():
    state = torch.get_rng_state()
    baselines.load("reward")
    assert torch.equal(torch.get_rng_state(), state)


def test_weights_with_a_hole_are_refused(tmp_path):
    data = (Path(baselines.__file__).parent / "reward.pt").read_bytes()
    for start in range(0, len(data) - 4096, 20_000):
        (tmp_path / "w.pt").write_bytes(data[:start] + bytes(4096) + data[start + 4096 :])
        with pytest.raises(ValueError, match="damaged"):
            baselines.load(tmp_path / "w.pt")


@pytest.mark.parametrize(("setting", "value"), [("load.mmap", True), ("save.compute_crc32", False)])
def test_sound_weights_load_however_pytorch_is_set(setting, value, tmp_path):
    weights = baselines.Network().state_dict()
    with torch.utils.serialization.config.patch(setting, value):
        torch.save(weights, tmp_path / "w.pt")
        torch.testing.assert_close(baselines.load(tmp_path / "w.pt").network.state_dict(), weights)


class MakesAFolder:
    def __reduce__(self):
        return os.mkdir, ("made",)


def changed(**changes):
    return lambda weights: weights | changes


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "damaged"),
        (b"Not Found\n", "damaged"),
        ((FIXTURES / "baseline-v1.pt").read_bytes()[:5000], "damaged"),
        (pickle.dumps(MakesAFolder()), "not plain tensors"),
        (changed(inner=MakesAFolder()), "not plain tensors"),
        (lambda weights: weights["inner"], "holds a Tensor, not a state_dict"),
        (lambda weights: {"step": 3, "states": [weights]}, "'step' is no tensor"),
        (lambda _: torch.nn.Linear(2, 2).state_dict(), "has no 'inner'"),
        (changed(bias=torch.zeros(3)), r"'bias' has shape \(3,\), not \(23, 64\)"),
        (changed(extra=torch.zeros(3)), "no place for its 'extra'"),
        (changed(bias=torch.full((23, 64), torch.nan)), "'bias' has values that are not finite"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_that_is_no_weights_is_refused(content, cause, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    if isinstance(content, bytes):
        Path("file.pt").write_bytes(content)
    else:
        torch.save(content(baselines.Network().state_dict()), "file.pt")
    with pytest.raises(ValueError, match=rf"^file\.pt is not a baseline's weights: .*{cause}"):
        baselines.load("file.pt")
    assert "file.pt is not a baseline's weights" in error_of("evaluate", "file.pt")
    assert os.listdir() == ["file.pt"]


def test_a_wrong_name_is_told_the_right_ones():
    with pytest.raises(FileNotFoundError, match=r'"supervised" and "reward".*supervized'):
        baselines.load("supervized")
    with pytest.raises(TypeError, match="name or a path, not int"):
        baselines.load(0)


@pytest.mark.parametrize("policy", ["supervised", "reward", str(FIXTURES / "baseline-v1.pt")])
def test_the_command_takes_a_name_or_a_file(policy):
    status, out, _ = run("evaluate", policy, "--mines", 20, "--games", 30, "--json")
    expected = ms.evaluate(baselines.load(policy), mines=20, games=30)
    assert (status, json.loads(out)["wins"]) == (0, expected.wins)
    assert expected.wins > 5
