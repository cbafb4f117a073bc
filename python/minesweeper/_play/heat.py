"""Reads a number for each cell from whatever a user's model gives."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray


def heat_values(heat: ArrayLike, shape: tuple[int, ...]) -> NDArray[np.float64]:
    """The values in the board's shape. A model may give them flat, or as a batch of one."""
    values = np.asarray(_detached(heat))
    if not np.can_cast(values.dtype, np.float64, "same_kind"):
        raise TypeError(f"heat must be an array of real numbers, not of {values.dtype}")
    flat = (shape[0] * shape[1],)
    if values.size != flat[0] or not (values.shape[-2:] == shape or values.shape[-1:] == flat):
        raise ValueError(f"heat must have the shape {shape} or {flat}, not {values.shape}")
    if isinstance(heat, np.ma.MaskedArray):
        values = np.where(heat.mask, np.nan, values)
    return values.astype(np.float64, copy=False).reshape(shape)


def _detached(heat: Any) -> Any:
    """numpy cannot read a PyTorch tensor that has gradients, is on a GPU or is of bfloat16."""
    if not hasattr(heat, "detach"):
        return heat
    tensor = heat.detach().cpu()
    return tensor.float() if "bfloat16" in str(getattr(tensor, "dtype", "")) else tensor
