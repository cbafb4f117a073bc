"""The convolutional policies learn under the real algorithms, and their saved models open."""

import json
import pickle
import subprocess
import sys
from pathlib import Path

import gymnasium as gym
import minesweeper as ms
import numpy as np
import pytest
import torch
from minesweeper.sb3 import ConvDQNPolicy, ConvPolicy, MaskableConvPolicy, MinesweeperVecEnv
from sb3_contrib import MaskablePPO
from sb3_contrib.common.maskable.evaluation import evaluate_policy as evaluate_masked_policy
from stable_baselines3 import A2C, DQN, PPO
from stable_baselines3.common.evaluation import evaluate_policy
from stable_baselines3.common.vec_env import VecMonitor, VecNormalize

FIXTURES = Path(__file__).parents[2] / "fixtures"
ON_POLICY = {"n_steps": 8, "batch_size": 64, "n_epochs": 2}
ALGORITHMS = {
    PPO: (ConvPolicy, ON_POLICY),
    A2C: (ConvPolicy, {"n_steps": 2}),
    MaskablePPO: (MaskableConvPolicy, ON_POLICY),
    DQN: (
        ConvDQNPolicy,
        {"buffer_size": 10_000, "train_freq": 1, "batch_size": 64, "exploration_fraction": 1},
    ),
}
every_algorithm = pytest.mark.parametrize("algorithm", ALGORITHMS)


def small_model(algorithm, env, **options):
    policy, settings = ALGORITHMS[algorithm]
    sizes = {"channels": 8, "layers": 2}
    return algorithm(policy, env, policy_kwargs=sizes, seed=0, device="cpu", **settings, **options)


def positions(**board):
    batch = ms.MinefieldBatch(50, seed=0, **board)
    batch.step(np.arange(50) % (batch.rows * batch.cols))
    return batch.observe()


def clicks(model, observations):
    return model.predict(observations, deterministic=True)[0].tolist()


@every_algorithm
def test_it_learns_that_a_zero_has_no_mines_around_it(algorithm):
    def games():
        # Without floods, every neighbour of the first click is left for the agent to find.
        rewards = ms.Rewards(win=0, loss=-1, progress=0, safe=1, repeat=-1)
        board = {"rows": 5, "cols": 6, "mines": 15, "flood": False, "max_steps": 2}
        return VecMonitor(MinesweeperVecEnv(32, **board, rewards=rewards, seed=1))

    model = small_model(algorithm, games(), gamma=0, learning_rate=5e-3)
    evaluate = evaluate_masked_policy if algorithm is MaskablePPO else evaluate_policy
    before, _ = evaluate(model, games(), n_eval_episodes=200, deterministic=False)
    model.learn(8000)
    after, _ = evaluate(model, games(), n_eval_episodes=200)
    assert before < 1.7
    assert after > 1.95
    assert len(model.ep_success_buffer) == len(model.ep_info_buffer) == 100


@every_algorithm
def test_a_saved_model_plays_alike_and_trains_on(algorithm, tmp_path):
    model = small_model(algorithm, MinesweeperVecEnv(32)).learn(256)
    model.save(tmp_path / "model.zip")
    model.policy.save(tmp_path / "policy.pt")
    loaded = algorithm.load(tmp_path / "model.zip", MinesweeperVecEnv(8), device="cpu")
    policy = type(model.policy).load(tmp_path / "policy.pt", device="cpu")
    expected = clicks(model, positions())
    assert len(set(expected)) > 1
    assert clicks(loaded, positions()) == clicks(policy, positions()) == expected
    assert loaded.learn(256).num_timesteps == 256


@every_algorithm
def test_weights_fit_every_board_and_both_encodings(algorithm):
    trained = small_model(algorithm, MinesweeperVecEnv(32)).learn(256)
    for rows, cols, mines in (16, 30, 99), (10, 10, 10), (1, 7, 1):
        board = {"rows": rows, "cols": cols, "mines": mines}
        chosen = []
        for encoding in "counts", "onehot":
            model = small_model(algorithm, MinesweeperVecEnv(8, **board, encoding=encoding))
            model.set_parameters(trained.get_parameters())
            chosen.append(clicks(model, ms.encode(positions(**board), encoding)))
        assert chosen[0] == chosen[1]


def test_the_single_environment_serves_too():
    model = small_model(MaskablePPO, MinesweeperVecEnv(8))
    single = MaskablePPO(MaskableConvPolicy, gym.make("Minesweeper-v0"), n_steps=64, device="cpu")
    assert single.learn(64).num_timesteps == 64
    assert model.predict(positions()[0])[0].shape == ()


def test_bad_settings_are_named():
    env = MinesweeperVecEnv(2)
    with pytest.raises(ValueError, match="layers must be a positive integer, not 0"):
        PPO(ConvPolicy, env, policy_kwargs={"layers": 0})
    with pytest.raises(TypeError, match="net_arch"):
        PPO(ConvPolicy, env, policy_kwargs={"net_arch": [64]})
    flat = gym.wrappers.FlattenObservation(gym.make("Minesweeper-v0"))
    with pytest.raises(ValueError, match="observations in one of the environment's encodings"):
        DQN(ConvDQNPolicy, flat, buffer_size=10)


@pytest.mark.parametrize("algorithm", [PPO, MaskablePPO, DQN])
def test_models_saved_by_the_first_release_open(algorithm):
    model = algorithm.load(FIXTURES / f"sb3-{algorithm.__name__}-v1.zip", device="cpu")
    expected = json.loads((FIXTURES / "sb3-scores-v1.json").read_text())[algorithm.__name__]
    board = torch.tensor([[[0, 1, -1], [1, 2, -1]]])
    if algorithm is DQN:
        scores = model.q_net(board)
    else:
        scores = model.policy.get_distribution(board).distribution.logits
    assert scores[0].tolist() == pytest.approx(expected, abs=1e-4)


def test_an_environment_pickled_by_the_first_release_opens():
    env = pickle.loads((FIXTURES / "sb3-env-v1.pickle").read_bytes())
    fresh = MinesweeperVecEnv(2, seed=1, max_steps=2)
    fresh.reset()
    fresh.step([0, 40])
    (*ours, infos), (*expected, expected_infos) = env.step([0, 40]), fresh.step([0, 40])
    np.testing.assert_equal(ours, expected)
    assert infos[1]["episode"]["r"] == expected_infos[1]["episode"]["r"]


def test_an_environment_pickled_with_its_forms_and_a_start_opens():
    env = pickle.loads((FIXTURES / "sb3-env-v2.pickle").read_bytes())
    forms = {"actions": "cell", "encoding": "onehot", "dtype": "uint8", "channels_last": True}
    fresh = MinesweeperVecEnv(2, seed=1, start=(4, 4), **forms)
    fresh.reset()
    clicks = np.array([[0, 0], [8, 3]])
    assert env.observation_space == fresh.observation_space
    np.testing.assert_equal(env.step(clicks)[:3], fresh.step(clicks)[:3])


@pytest.mark.parametrize(
    ("missing", "works", "fails"),
    [
        ("stable_baselines3", "import minesweeper", "import minesweeper.sb3"),
        ("sb3_contrib", "from minesweeper import sb3; sb3.ConvPolicy", "sb3.MaskableConvPolicy"),
    ],
)
def test_a_missing_library_gives_the_install_command(missing, works, fails):
    script = f"import sys; sys.modules[{missing!r}] = None; {works}; print('so far'); {fails}"
    result = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert result.stdout == "so far\n"
    assert f"{missing}; run: pip install sb3-contrib" in result.stderr.splitlines()[-1]


@every_algorithm
@pytest.mark.parametrize("encoding", ["counts", "onehot", "onehot_density"])
def test_rescaled_observations_are_refused(algorithm, encoding):
    as_encoded, rescaled = (
        VecNormalize(MinesweeperVecEnv(8, mines=(8, 12), encoding=encoding), norm_obs=norm_obs)
        for norm_obs in (False, True)
    )
    assert small_model(algorithm, as_encoded).learn(200).num_timesteps >= 200
    with pytest.raises(ValueError, match="norm_obs=False"):
        small_model(algorithm, rescaled).learn(200)


def test_a_q_network_saved_by_itself_loads(tmp_path):
    q_net = small_model(DQN, MinesweeperVecEnv(2)).q_net
    q_net.save(tmp_path / "q_net")
    boards = torch.as_tensor(positions())
    assert torch.equal(q_net.load(tmp_path / "q_net", "cpu")(boards), q_net(boards))
