"""The render modes of the environments."""

import collections
import weakref
from typing import Any, TypeAlias

import gymnasium as gym
import numpy as np
from numpy.typing import NDArray

from .._engine import Minefield, MinefieldBatch
from .._play import tiling
from ..display._pixels import Pixels, draw_frame, frame_shape, pixels

Frame: TypeAlias = str | NDArray[np.uint8]

METADATA: dict[str, Any] = {"render_modes": ["ansi", "rgb_array", "human"], "render_fps": 4}

# The memory of each batch's frames that nobody holds any longer.
_spare: weakref.WeakKeyDictionary[MinefieldBatch, collections.deque[Pixels]]
_spare = weakref.WeakKeyDictionary()


def check_render_mode(mode: str | None) -> str | None:
    if mode not in (None, "ansi", "rgb_array", "human"):
        raise ValueError(f'render_mode must be "ansi", "rgb_array", "human" or None, not {mode!r}')
    return mode


def render(field: Minefield, mode: str | None) -> Frame | None:
    """The board as text or as pixels, or None if the mode prints it or draws nothing."""
    if mode is None:
        gym.logger.warn("render() draws nothing without a render_mode")
    elif mode == "human":
        print(field, end="\n\n")
    else:
        return pixels(field) if mode == "rgb_array" else str(field)
    return None


def render_all(batch: MinefieldBatch, mode: str | None) -> tuple[Frame, ...] | None:
    """What `render` gives for each game, or None if it gives nothing."""
    if mode == "rgb_array":
        return tuple(pictures(batch))
    frames = (render(field, mode) for field in batch)
    return tuple(frame for frame in frames if frame is not None) or None


def pictures(batch: MinefieldBatch) -> list[Pixels]:
    """The pixels of each game."""
    tiles, shape = batch.observe(), frame_shape(batch)
    for game in np.flatnonzero(batch.done).tolist():
        if (exploded := batch[game].exploded) is not None:
            tiles[game][exploded] = tiling.EXPLODED
    spare = _spare.setdefault(batch, collections.deque(maxlen=len(batch)))
    return [draw_frame(board, _blank_frame(shape, spare)) for board in tiles]


def _blank_frame(shape: tuple[int, ...], spare: collections.deque[Pixels]) -> Pixels:
    """A frame whose memory goes back to `spare` once it and every view of it are gone.

    The system takes four times as long to supply fresh memory as the drawing takes. One block for
    all the frames would be quick too, but a caller who kept one frame would keep them all.
    """
    try:
        memory = spare.pop()
    except IndexError:
        memory = np.empty(shape, np.uint8)
    # Behind a memoryview, numpy takes `frame` for the base of its views, and not `memory`.
    frame = np.asarray(memory.data)
    weakref.finalize(frame, spare.append, memory)
    return frame
