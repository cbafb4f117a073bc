"""`ms.evaluate` gives the same result on a Dask cluster as in one process."""

import ipaddress
import os

import minesweeper as ms
import psutil
import pytest
from distributed import Client, LocalCluster
from support.manual import run_recipe


@pytest.fixture(scope="module")
def client(tmp_path_factory):
    with (
        LocalCluster(
            n_workers=2,
            threads_per_worker=1,
            host="127.0.0.1",
            dashboard_address=None,
            # Health checks are served even with no dashboard, by default on one fixed port.
            scheduler_kwargs={"dashboard_address": "127.0.0.1:0"},
            local_directory=tmp_path_factory.mktemp("dask"),
        ) as cluster,
        Client(cluster) as client,
    ):
        yield client


def whole(evaluation):
    return evaluation, [game.dumps() for game in evaluation.lost_games]


@pytest.mark.parametrize("policy", ["random", "fast", "best"])
def test_a_built_in_bot(client, policy):
    rules = {"games": 501, "mines": 14, "first_click": "safe", "seed": 7}
    here = ms.evaluate(policy, **rules)
    assert here.lost_games
    assert whole(ms.evaluate(policy, executor=client.get_executor(), **rules)) == whole(here)


def test_a_function_is_played_on_both_workers(client, tmp_path):
    def first_hidden(boards):
        (tmp_path / str(os.getpid())).touch()
        return (boards < 0).reshape(len(boards), -1).argmax(axis=1)

    there = ms.evaluate(first_hidden, games=2001, mines=3, executor=client.get_executor())
    assert {int(path.name) for path in tmp_path.iterdir()} == {*client.run(os.getpid).values()}
    assert whole(there) == whole(ms.evaluate(first_hidden, games=2001, mines=3))
    assert 0 < there.wins < 2001


def test_a_workers_error_reaches_the_caller(client):
    with pytest.raises(TypeError, match="as integers, not NoneType"):
        ms.evaluate(lambda boards: None, games=100, executor=client.get_executor())


def test_the_cluster_keeps_to_loopback(client):
    processes = [psutil.Process(pid) for pid in (os.getpid(), *client.run(os.getpid).values())]
    sockets = [socket for process in processes for socket in process.net_connections()]
    hosts = {end.ip for socket in sockets for end in (socket.laddr, socket.raddr) if end}
    assert hosts
    assert [host for host in hosts if not ipaddress.ip_address(host).is_loopback] == []


def test_the_recipe():
    recipe = run_recipe("dask_cluster.py")
    assert recipe["result"] == ms.evaluate("fast", games=20_000)
