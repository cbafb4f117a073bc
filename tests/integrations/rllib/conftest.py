"""A local Ray cluster that listens on loopback only and contacts no other host."""

import pytest


@pytest.fixture(scope="session")
def cluster(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        # Ray reads these as it is imported, and its workers inherit them.
        patch.setenv("RAY_USAGE_STATS_ENABLED", "0")
        # Despite the name, this holds on Linux too. Without it, Ray takes for its own address that
        # of the route to a public DNS server, and listens there.
        patch.setenv("RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER", "0")
        # Ray leaves a token and RLlib its results in the home directory.
        patch.setenv("HOME", str(tmp_path_factory.mktemp("home")))
        patch.setenv("OMP_NUM_THREADS", "1")
        import ray

        assert ray.util.get_node_ip_address() in ("127.0.0.1", "::1")
        # Even with the dashboard and usage reports off, this process would ask the metadata
        # addresses of three clouds where it is running.
        patch.setattr("ray._private.node.Node.start_api_server", lambda *_, **__: None)
        ray.init(
            address="local",
            num_cpus=3,
            num_gpus=0,
            # Stated, since a TPU that Ray found would be looked up at a metadata address.
            resources={"TPU": 0},
            include_dashboard=False,
            object_store_memory=200 * 2**20,
        )
        yield
        ray.shutdown()
