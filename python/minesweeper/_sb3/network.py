"""The layers of the policies. No weight depends on the size of the board.

Saved models hold the weights by the names of these attributes, which are thus a stored format.
"""

import numbers

import torch
from gymnasium import spaces
from stable_baselines3.common.torch_layers import BaseFeaturesExtractor
from torch import nn

# The planes of the "onehot" encoding. "onehot_density" has one more.
PLANES = 10


class NeighbourConv(nn.Module):
    """A 3x3 convolution whose eight outer weights are shared.

    The rules treat a cell's neighbours alike, so what a click teaches about one direction then
    holds for all eight. From reward alone, that learns much faster than a free kernel.
    """

    def __init__(self, inputs: int, outputs: int) -> None:
        super().__init__()
        self.own = nn.Conv2d(inputs, outputs, 1)
        self.around = nn.Conv2d(inputs, outputs, 1, bias=False)
        # A third is near 1 / sqrt(8), which keeps the sum on the scale of its terms.
        ring = torch.full((inputs, 1, 3, 3), 1 / 3)
        ring[:, :, 1, 1] = 0
        self.register_buffer("ring", ring, persistent=False)

    def forward(self, cells: torch.Tensor) -> torch.Tensor:
        sums = nn.functional.conv2d(cells, self.ring, padding=1, groups=len(self.ring))
        return self.own(cells) + self.around(sums)


class Trunk(BaseFeaturesExtractor):
    """Residual convolutions, from any encoding to `(n, channels, rows, cols)`."""

    def __init__(self, observation_space: spaces.Box, channels: int, layers: int) -> None:
        super().__init__(observation_space, features_dim=channels)
        planes = observation_space.shape[0] if len(observation_space.shape) == 3 else PLANES
        self.first = NeighbourConv(planes, channels)
        self.rest = nn.ModuleList(NeighbourConv(channels, channels) for _ in range(layers - 1))
        self.register_buffer("plane_counts", torch.tensor([*range(9), -1]), persistent=False)

    def forward(self, boards: torch.Tensor) -> torch.Tensor:
        if boards.ndim == 3:
            boards = (boards[..., None] == self.plane_counts).float().permute(0, 3, 1, 2)
        # An exported graph cannot branch on its data.
        is_exporting = torch.jit.is_tracing() or torch.compiler.is_compiling()
        if not is_exporting and not (boards[:, :PLANES].amax(1) == 1).all():
            raise ValueError(
                "this policy reads boards as the environment encodes them, and these have been "
                "rescaled or have their channels last; give a VecNormalize norm_obs=False, and "
                "leave out channels_last"
            )
        # Processors convolve faster with the channels innermost.
        features = self.first(boards.contiguous(memory_format=torch.channels_last)).relu()
        for layer in self.rest:
            features = features + layer(features).relu()
        return features


def cell_head(channels: int) -> nn.Module:
    """A score for each cell, in the order of the actions, and at first nearly the same for all."""
    score = nn.Conv2d(channels, 1, 1)
    nn.init.orthogonal_(score.weight, gain=0.01)
    nn.init.zeros_(score.bias)
    return nn.Sequential(score, nn.Flatten())


def board_head(channels: int) -> nn.Module:
    """One value for the whole board."""
    return nn.Sequential(
        nn.AdaptiveAvgPool2d(1),
        nn.Flatten(),
        nn.Linear(channels, channels),
        nn.ReLU(),
        nn.Linear(channels, 1),
    )


def check(observations: spaces.Space[object], actions: spaces.Space[object], **sizes: int) -> None:
    """Raises unless the spaces are those of a board and the sizes are those of a network."""
    for name, size in sizes.items():
        if not isinstance(size, numbers.Integral) or size < 1:
            raise ValueError(f"{name} must be a positive integer, not {size!r}")
    shape = observations.shape or ()
    is_board = len(shape) >= 2 and shape[:-2] in ((), (PLANES,), (PLANES + 1,))
    if not is_board or actions != spaces.Discrete(shape[-2] * shape[-1]):
        raise ValueError(
            "this policy needs observations in one of the environment's encodings, and an action "
            f"for each cell, not {observations} and {actions}"
        )
