"""The convolutional policy for sb3-contrib's MaskablePPO."""

from .._support.extras import require
from . import public
from .policies import ConvolutionalActorCritic

require("sb3_contrib", extra="sb3")

from sb3_contrib.common.maskable.policies import MaskableActorCriticPolicy  # noqa: E402


@public
class MaskableConvPolicy(ConvolutionalActorCritic, MaskableActorCriticPolicy):
    """`ConvPolicy` for MaskablePPO, which never clicks an open cell."""
