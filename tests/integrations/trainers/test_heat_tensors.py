"""Pictures take `heat` straight from a PyTorch model."""

import minesweeper as ms
import numpy as np
import pytest
import torch
from minesweeper import display


@pytest.mark.parametrize("dtype", [torch.float32, torch.float16, torch.bfloat16])
@pytest.mark.parametrize("shape", [(1, 6), (1, 1, 2, 3)])
def test_a_tensor_with_gradients_draws_as_its_values_do(dtype, shape):
    field, values = ms.Minefield(2, 3, 1, first_click="any"), np.arange(6) / 4
    tensor = torch.tensor(values, dtype=dtype, requires_grad=True).reshape(shape)
    assert display.svg(field, heat=tensor) == display.svg(field, heat=values)
    assert np.array_equal(display.pixels(field, heat=tensor), display.pixels(field, heat=values))
    assert tensor.requires_grad
