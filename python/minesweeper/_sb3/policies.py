"""The convolutional policies for Stable-Baselines3's own algorithms."""

from typing import Any

import torch
from gymnasium import spaces
from stable_baselines3.common.policies import ActorCriticPolicy, BasePolicy
from stable_baselines3.common.type_aliases import Schedule
from stable_baselines3.dqn.policies import DQNPolicy, QNetwork

from . import network, public


class Convolutional(BasePolicy):
    """Puts the trunk into the kind of policy that follows this class among the bases."""

    def __init__(
        self,
        observation_space: spaces.Space[Any],
        action_space: spaces.Space[Any],
        lr_schedule: Schedule,
        *,
        channels: int = 24,
        layers: int = 8,
        optimizer_class: type[torch.optim.Optimizer] = torch.optim.Adam,
        optimizer_kwargs: dict[str, Any] | None = None,
        use_sde: bool = False,
    ) -> None:
        if use_sde:
            raise ValueError("use_sde needs continuous actions, and these are cells")
        network.check(observation_space, action_space, channels=channels, layers=layers)
        super().__init__(
            observation_space,
            action_space,
            lr_schedule,
            net_arch=[],
            features_extractor_class=network.Trunk,
            features_extractor_kwargs={"channels": channels, "layers": layers},
            optimizer_class=optimizer_class,
            optimizer_kwargs=optimizer_kwargs,
        )

    def _get_constructor_parameters(self) -> dict[str, Any]:
        return {
            "observation_space": self.observation_space,
            "action_space": self.action_space,
            "lr_schedule": self._dummy_schedule,
            "optimizer_class": self.optimizer_class,
            "optimizer_kwargs": self.optimizer_kwargs,
            **self.features_extractor_kwargs,
        }


class ConvolutionalActorCritic(Convolutional):
    """Replaces an actor-critic's dense heads, which would tie it to one size of board."""

    def _build(self, lr_schedule: Schedule) -> None:
        self._build_mlp_extractor()
        self.action_net = network.cell_head(self.features_dim)
        self.value_net = network.board_head(self.features_dim)
        self.optimizer = self.optimizer_class(
            self.parameters(), lr=lr_schedule(1), **self.optimizer_kwargs
        )


@public
class ConvPolicy(ConvolutionalActorCritic, ActorCriticPolicy):
    """A fully convolutional policy for PPO and A2C, for any board and any encoding.

    It is a stack of residual 3x3 convolutions that gives one score for each cell. A kernel's eight
    outer weights are shared, since the rules treat all neighbours alike. Its `policy_kwargs` are
    `channels` (24), `layers` (8), `optimizer_class` and `optimizer_kwargs`.

    No weight depends on the board's size, so `large.set_parameters(small.get_parameters())` carries
    a model to another size. Saved models open in later releases.

    Only `minesweeper.sb3.MaskableConvPolicy` masks the open cells. The other policies must learn
    from the `repeat` reward to leave them alone.

    It needs flat actions, and observations with their planes first. Those must not be rescaled, so
    give a `VecNormalize` `norm_obs=False`. Anything else raises `ValueError`.
    """


class ConvQNetwork(QNetwork):
    """It builds its own head, since `load` builds one from the constructor's arguments alone."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.q_net = network.cell_head(self.features_dim)


@public
class ConvDQNPolicy(Convolutional, DQNPolicy):
    """The network of `ConvPolicy` for DQN, with a Q-value for each cell."""

    def make_q_net(self) -> QNetwork:
        """A trunk of its own, under the head that scores the cells."""
        arguments = self._update_features_extractor(self.net_args, features_extractor=None)
        return ConvQNetwork(**arguments).to(self.device)
