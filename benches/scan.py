"""What a step costs inside `jax.lax.scan`, beside the same step called from Python."""

import time

import jax
import jax.numpy as jnp
import minesweeper as ms
import numpy as np
from jax.experimental import io_callback
from timing import medians
from workloads import BOARDS, EXPERT, Recording


def main() -> None:
    script = np.array(Recording(BOARDS, 250, **EXPERT).timed, np.int32)
    batch = ms.MinefieldBatch(BOARDS, threads=1, **EXPERT)
    boards = jax.ShapeDtypeStruct(batch.counts.shape, jnp.int8)

    def step(actions: jax.Array) -> np.ndarray:
        batch.step(np.asarray(actions))
        return batch.observe()

    def turn(_: jax.Array, actions: jax.Array) -> tuple[jax.Array, None]:
        return io_callback(step, boards, actions, ordered=True), None

    scan = jax.jit(lambda: jax.lax.scan(turn, jnp.zeros(boards.shape, boards.dtype), script))

    def microseconds(in_scan: bool) -> float:
        began = time.process_time()
        if in_scan:
            jax.block_until_ready(scan())
        else:
            for actions in script:
                step(actions)
        return (time.process_time() - began) / len(script) * 1e6

    inside, outside = medians(lambda: microseconds(True), lambda: microseconds(False))
    print(
        f"a step of {BOARDS} expert boards: {inside:.0f} µs in a scan, {outside:.0f} µs from Python"
    )


if __name__ == "__main__":
    main()
