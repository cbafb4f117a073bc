"""The convolutional policy for sb3-contrib's MaskablePPO."""

from .._support.extras import require
from . import public
from .policies import ConvolutionalActorCritic

require("minesweeper.sb3", "sb3_contrib")

from sb3_contrib.common.maskable.policies import MaskableActorCriticPolicy  # noqa: E402


@public
class MaskableConvPolicy(ConvolutionalActorCritic, MaskableActorCriticPolicy):
    """`ConvPolicy` for MaskablePPO, which never clicks an open cell."""
