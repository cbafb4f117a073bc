"""Trains RLlib's PPO on two remote runners, in a private Ray cluster.

pip install . 'ray[rllib]' torch

RLlib pins its own Gymnasium, so give it a virtualenv of its own. The cluster listens on loopback
only, and contacts no other host.
"""

import os

# Ray reads these as it is imported. Despite its name, the second keeps it on loopback on Linux too.
os.environ["RAY_USAGE_STATS_ENABLED"] = "0"
os.environ["RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER"] = "0"

import ray
import torch
from ray.rllib.algorithms.ppo import PPOConfig
from ray.rllib.core.rl_module.apis import ValueFunctionAPI
from ray.rllib.core.rl_module.rl_module import RLModuleSpec
from ray.rllib.core.rl_module.torch import TorchRLModule

assert ray.util.get_node_ip_address() in ("127.0.0.1", "::1"), "Ray was imported too early"
# Even with no dashboard, the API server would ask three clouds' metadata addresses where it is
# running, and so would the search for a TPU. Ray has no option to leave that server out.
ray._private.node.Node.start_api_server = lambda *_, **__: None
ray.init(
    address="local",
    num_cpus=3,
    num_gpus=0,
    resources={"TPU": 0},
    include_dashboard=False,
    object_store_memory=200 * 2**20,
)


class MaskedConv(TorchRLModule, ValueFunctionAPI):
    """RLlib's default networks do not fit a board."""

    def setup(self) -> None:
        self.trunk = torch.nn.Sequential(torch.nn.Conv2d(10, 16, 3, padding=1), torch.nn.ReLU())
        self.scores = torch.nn.Conv2d(16, 1, 3, padding=1)
        self.value = torch.nn.Linear(16, 1)

    def _forward(self, batch: dict, **kwargs: object) -> dict:
        scores = self.scores(self.trunk(batch["obs"])).flatten(1)
        hidden = batch["obs"][:, 9].flatten(1) == 1
        return {"action_dist_inputs": scores.masked_fill(~hidden, -1e9)}

    def compute_values(self, batch: dict, embeddings: object = None) -> torch.Tensor:
        return self.value(self.trunk(batch["obs"]).mean((2, 3))).flatten()


# RLlib needs the default, next-step autoreset. A `pool` among the options is sent to each runner.
options = {"encoding": "onehot", "rewards": {"progress": 0, "safe": 0.1}}
config = (
    PPOConfig()
    # The "minesweeper:" makes each remote runner import the package.
    .environment("minesweeper:Minesweeper-v0", env_config=options)
    .env_runners(
        num_env_runners=2,
        num_envs_per_env_runner=32,
        # This gives each runner one native batch.
        gym_env_vectorize_mode="vector_entry_point",
    )
    .rl_module(rl_module_spec=RLModuleSpec(MaskedConv))
    .training(train_batch_size_per_learner=2048, num_epochs=3, lr=0.01, gamma=0)
    .debugging(seed=0)
)
algorithm = config.build_algo()
results = [algorithm.train() for _ in range(8)]
print(f"the mean return is {results[-1]['env_runners']['episode_return_mean']:.2f}")
