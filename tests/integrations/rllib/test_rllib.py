"""The RLlib recipe trains on a local cluster, with a native batch in each runner."""

import contextlib
import ipaddress
import os

import minesweeper as ms
import numpy as np
import psutil
import pytest
from support.manual import RECIPES


@pytest.fixture(scope="module")
def recipe(tmp_path_factory):
    """The recipe's variables. Ray is started only if the recipe keeps it off the network."""
    source = (RECIPES / "train_rllib.py").read_text("utf-8")
    preparation, start, rest = source.partition("ray.init(")
    variables = {"__name__": "__main__"}
    with pytest.MonkeyPatch.context() as patch:
        # Ray leaves a token in the home directory, and RLlib leaves its results there.
        patch.setenv("HOME", str(tmp_path_factory.mktemp("home")))
        patch.setenv("OMP_NUM_THREADS", "1")
        exec(preparation, variables)
        ray = variables["ray"]
        assert os.environ["RAY_USAGE_STATS_ENABLED"] == "0"
        assert not ray._private.ray_constants.ENABLE_RAY_CLUSTER
        assert ray._private.node.Node.start_api_server.__name__ == "<lambda>"
        for option in 'address="local"', 'resources={"TPU": 0}', "include_dashboard=False":
            assert option in rest.partition(")")[0]
        try:
            exec(start + rest, variables)
            yield variables
        finally:
            ray.shutdown()


def on_each_runner(recipe, function):
    runners = recipe["algorithm"].env_runner_group
    return runners.foreach_env_runner(function, local_env_runner=False)


def test_it_learns(recipe):
    first, *_, last = (result["env_runners"] for result in recipe["results"])
    assert last["num_env_steps_sampled_lifetime"] >= 8 * 2048
    assert last["episode_len_mean"] > first["episode_len_mean"] + 1


def test_two_remote_runners_each_step_a_batch_of_their_own(recipe):
    found = on_each_runner(recipe, lambda runner: (os.getpid(), runner.env.unwrapped.batch))
    (one_pid, one), (other_pid, other) = found
    assert len({one_pid, other_pid, os.getpid()}) == 3
    assert len(one) == len(other) == 32
    assert len({*one.seeds, *other.seeds}) == 64


def test_the_recorded_episodes_are_whole_games(recipe):
    samples = on_each_runner(recipe, lambda runner: runner.sample(num_episodes=40))
    episodes = [episode for sample in samples for episode in sample]
    assert len(episodes) >= 80
    for episode in episodes:
        hidden = np.array(episode.get_observations())[:, 9].reshape(-1, 81)
        actions = episode.get_actions()
        assert hidden[0].all()
        assert hidden[np.arange(len(actions)), actions].all()
        won = episode.get_infos(-1)["is_success"]
        assert won == (hidden[-1].sum() == 10)
        expected = [0.1] * (len(actions) - 1) + [1.1 if won else -1]
        assert list(episode.get_rewards()) == pytest.approx(expected)


def test_a_pool_reaches_the_runners(recipe):
    pool = ms.MinefieldBatch(3, seed=0, first_click="any")
    config = recipe["config"].copy(copy_frozen=False).env_runners(num_env_runners=1)
    algorithm = config.environment(env_config={**recipe["options"], "pool": pool}).build_algo()
    try:
        algorithm.train()
        (batch,) = on_each_runner(
            {"algorithm": algorithm}, lambda runner: runner.env.unwrapped.batch
        )
    finally:
        algorithm.stop()
    assert set(batch.pool_indices) == {0, 1, 2}
    assert (batch.peek_mines() == pool.peek_mines()[batch.pool_indices]).all()


def test_the_cluster_keeps_to_loopback(recipe):
    hosts = set()
    for process in psutil.Process(), *psutil.Process().children(recursive=True):
        with contextlib.suppress(psutil.NoSuchProcess):
            for socket in process.net_connections():
                hosts |= {
                    end.ip.removeprefix("::ffff:") for end in (socket.laddr, socket.raddr) if end
                }
    assert hosts
    assert [host for host in hosts if not ipaddress.ip_address(host).is_loopback] == []


@pytest.mark.parametrize("mode", ["same_step", "disabled"])
def test_an_autoreset_mode_that_rllib_would_misread_is_refused(recipe, mode):
    config = recipe["config"].copy(copy_frozen=False).env_runners(num_env_runners=0)
    config.environment(env_config={**recipe["options"], "autoreset_mode": mode})
    with pytest.raises(ValueError, match="leave out autoreset_mode"):
        config.build_algo()
