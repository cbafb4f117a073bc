"""Judges a policy on a Dask cluster.

pip install . 'dask[distributed]'

For more than one machine, give `Client` your scheduler's address in place of this local cluster.
"""

import minesweeper as ms
from dask.distributed import Client, LocalCluster

if __name__ == "__main__":
    cluster = LocalCluster(n_workers=2, host="127.0.0.1", dashboard_address=None)
    with cluster, Client(cluster) as client:
        result = ms.evaluate("fast", games=20_000, executor=client.get_executor())
    print(result)
