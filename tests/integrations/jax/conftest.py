import jax
import pytest

# Devices for the games to be sharded over. They must be asked for before JAX first runs.
jax.config.update("jax_num_cpu_devices", 4)


@pytest.fixture(scope="module")
def quick_compiling():
    """For tests that compile much and run little. The others run the code that users get."""
    jax.config.update("jax_disable_most_optimizations", True)
    yield
    jax.config.update("jax_disable_most_optimizations", False)


@pytest.fixture
def strict_promotion():
    with jax.numpy_rank_promotion("raise"), jax.numpy_dtype_promotion("strict"):
        yield
