"""Sets of cells at one bit a cell, and the arithmetic that the game does on them.

A plane is a uint32 array of shape `(rows, words)`. Column `c` is bit `c % 32` of word `c // 32`,
so one operation on a word handles 32 cells.
"""

from collections.abc import Callable
from typing import Any

import jax
import jax.numpy as jnp
import numpy as np
from jax import Array, lax
from numpy.typing import NDArray


def pack(cells: NDArray[np.bool_]) -> NDArray[np.uint32]:
    """Turns bools of shape `(..., rows, cols)` into planes."""
    # numpy packs one long run of bits four times as fast as many short rows.
    *shape, cols = cells.shape
    words = -(-cols // 32)
    padded = np.zeros((*shape, words * 32), bool)
    padded[..., :cols] = cells
    return np.packbits(padded, bitorder="little").view("<u4").reshape(*shape, words)


def unpack_on_host(plane: Array, cols: int) -> NDArray[np.bool_]:
    """`unpack` in numpy, for a callback, which must not call JAX."""
    octets = np.ascontiguousarray(plane, "<u4").view(np.uint8)
    return np.unpackbits(octets, axis=-1, count=cols, bitorder="little").view(bool)


def unpack(plane: Array, cols: int) -> Array:
    """Turns planes into bools of shape `(..., rows, cols)`."""
    places = lax.broadcast_to_rank(jnp.arange(32, dtype=jnp.uint32), plane.ndim + 1)
    bits = plane[..., None] >> places & 1
    return bits.reshape(*plane.shape[:-1], -1)[..., :cols].astype(bool)


def single(row: Array, col: Array, shape: tuple[int, ...]) -> Array:
    """The plane of one cell, or an empty plane if there is no such row."""
    rows, words = jnp.indices(shape, row.dtype)
    return jnp.where((rows == row) & (words == col // 32), 1 << (col % 32).astype(jnp.uint32), 0)


def count(plane: Array) -> Array:
    """How many cells a plane holds."""
    return lax.population_count(plane).sum((0, 1), dtype=jnp.int32)


def zero_like(words: Array) -> Array:
    """Zeros that `shard_map` takes to differ between devices, if `words` do.

    A loop's carry that will come to differ must start out typed so. `jnp.zeros_like` keeps that
    type only in some versions of JAX.
    """
    return words & 0


def _slide(plane: Array, axis: int, by: int) -> Array:
    """Moves whole words along an axis, and fills the gap with zeros."""
    padding = [(by, -by, 0) if each == axis else (0, 0, 0) for each in range(plane.ndim)]
    return lax.pad(plane, jnp.uint32(0), padding)


def _left_and_right(plane: Array) -> tuple[Array, Array]:
    """The plane moved one column each way. A bit that leaves its word enters the next word."""
    return plane >> 1 | _slide(plane, 1, -1) << 31, plane << 1 | _slide(plane, 1, 1) >> 31


def _up_and_down(plane: Array) -> tuple[Array, Array]:
    return _slide(plane, 0, -1), _slide(plane, 0, 1)


def grow(plane: Array) -> Array:
    """The cells and their neighbours. Bits past the last column may be set too."""
    left, right = _left_and_right(plane)
    wide = plane | left | right
    up, down = _up_and_down(wide)
    return wide | up | down


def numbers(mines: Array, revealed: Array, cols: int) -> Array:
    """What the player sees, as int8: the mines around each open cell, and -1 for a hidden one."""
    left, right = _left_and_right(mines)
    neighbours = [left, right, *_up_and_down(left), *_up_and_down(mines), *_up_and_down(right)]
    # Each cell gets a sum of four binary digits, with a plane for each digit. An open cell starts
    # at 1 and adds its eight neighbours, and a hidden cell stays at 0.
    digits = [revealed] + [jnp.zeros_like(revealed)] * 3
    for neighbour in neighbours:
        carry = neighbour & revealed
        for place, digit in enumerate(digits):
            digits[place], carry = digit ^ carry, digit & carry
    # Without the barrier, XLA would work out a word's digits again for each of its 32 cells.
    digits = lax.optimization_barrier(digits)
    return sum(unpack(digit, cols).astype(jnp.int8) << at for at, digit in enumerate(digits)) - 1


def _games_last(loop: Callable[..., Array]) -> Any:
    """Makes `vmap` hand a loop all its games at once, along a last axis of every argument.

    Left alone, `vmap` puts the games first, and the processor's vectors then run along a board's
    few words. Running them along the games makes these loops about three times as fast. The loop
    must go on until every game is finished, and leave a finished game as it is.
    """
    mapped = jax.custom_batching.custom_vmap(loop)

    def rule(games: int, are_mapped: list[bool], *arguments: Array) -> tuple[Array, bool]:
        stacked = [
            argument if is_mapped else lax.broadcast(argument, [games])
            for argument, is_mapped in zip(arguments, are_mapped, strict=True)
        ]
        result = mapped(*(jnp.moveaxis(argument, 0, -1) for argument in stacked))
        return jnp.moveaxis(result, -1, 0), True

    mapped.def_vmap(rule)
    return mapped


@_games_last
def flood(clicked: Array, zeros: Array, hidden: Array) -> Array:
    """The cells that a click opens. Each turn opens the hidden cells around the zeros so far."""

    def is_spreading(last_two: tuple[Array, Array]) -> Array:
        before, opened = last_two
        return (before != opened).any()

    def spread(last_two: tuple[Array, Array]) -> tuple[Array, Array]:
        _, opened = last_two
        return opened, opened | grow(opened & zeros) & hidden

    return lax.while_loop(is_spreading, spread, spread((clicked, clicked)))[1]


def _scramble(words: Array) -> Array:
    """MurmurHash3's finaliser, which maps each word to a different, random-looking word."""
    words = (words ^ words >> 16) * jnp.uint32(0x85EBCA6B)
    words = (words ^ words >> 13) * jnp.uint32(0xC2B2AE35)
    return words ^ words >> 16


def choose(seed: Array, candidates: Array, wanted: Array) -> Array:
    """Picks `wanted` of the candidates, with every set of that size equally likely.

    The seed is two random words. Each word of the plane gets a stream of coin tosses from it, in
    the manner of SplitMix, because a call of `jax.random` for every toss would cost more than the
    rest of the step. No two streams start alike, so tosses always tell two cells apart in the end.
    """
    places = jnp.arange(candidates.size, dtype=jnp.uint32).reshape(candidates.shape)
    streams = _scramble(_scramble(seed[0] + places) ^ seed[1])
    return _choose_by_halves(streams, candidates, wanted)


@_games_last
def _choose_by_halves(streams: Array, candidates: Array, wanted: Array) -> Array:
    # In each turn, every candidate tosses a coin. If there is room for all the heads, they are
    # chosen, and the tails stay candidates for the places that are left. If not, the tails drop
    # out. Either way the candidates halve, and no cell is treated differently from another.
    def halve(carry: tuple[Array, ...]) -> tuple[Array, ...]:
        wanted, turn, candidates, chosen = carry
        heads = candidates & _scramble(streams + turn * jnp.uint32(0x9E3779B9))
        size = count(heads)
        wanted_after = jnp.where(size <= wanted, wanted - size, wanted)
        has_room = lax.broadcast_to_rank(size <= wanted, heads.ndim)
        return (
            wanted_after,
            turn + 1,
            jnp.where(has_room, candidates ^ heads, heads),
            jnp.where(has_room, chosen | heads, chosen),
        )

    chosen = zero_like(streams | candidates)
    start = wanted, jnp.uint32(0), candidates & ~chosen, chosen
    return lax.while_loop(lambda carry: carry[0].any(), halve, start)[-1]
