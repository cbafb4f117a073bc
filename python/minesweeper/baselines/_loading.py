"""Reads a baseline's weights."""

import io
import os
import warnings
import zipfile
from importlib import resources
from pathlib import Path

import torch
from torch import Tensor

from ._network import Network
from ._player import Player

_NAMES = ("supervised", "reward")
# The first version's files have this many blocks, and none of these layers.
_FIRST_BLOCKS, _LATER_LAYERS = 22, ("embed_risk.", "overlaps.", "trouble.")
_STACKS = ("inner", "bias", "outer")

Weights = dict[str, Tensor]


def load(name_or_path: str | os.PathLike[str]) -> Player:
    """The baseline "supervised" or "reward", or the weights in a file, as a policy on the CPU.

    A file holds a `Network`'s `state_dict()`, as `torch.save` writes it. No code in it is run.

    Raises:
        FileNotFoundError: If it is neither a baseline's name nor a file.
        ValueError: If the file is damaged, or holds anything but such weights.
    """
    if not isinstance(name_or_path, str | os.PathLike):
        raise TypeError(
            f"load takes a baseline's name or a path, not {type(name_or_path).__name__}"
        )
    if name_or_path in _NAMES:
        data = resources.files(__package__).joinpath(f"{name_or_path}.pt").read_bytes()
    else:
        try:
            data = Path(name_or_path).read_bytes()
        except FileNotFoundError as error:
            cause = 'No such file, and the baselines are "supervised" and "reward"'
            raise FileNotFoundError(error.errno, cause, error.filename) from None
    # The weights replace the network's random ones, which must not use up the caller's stream.
    with torch.random.fork_rng(devices=[]):
        network = Network()
    wanted = network.state_dict()
    try:
        weights = _migrated(_tensors_in(data), wanted)
        _check(weights, wanted)
    except ValueError as error:
        raise ValueError(
            f"{name_or_path} is not a baseline's weights: {error}"
        ) from error.__cause__
    network.load_state_dict(weights)
    return Player(network)


def _tensors_in(data: bytes) -> Weights:
    try:
        _verify_checksums(data)
        with warnings.catch_warnings():
            # PyTorch warns about some pickles just before it refuses them.
            warnings.simplefilter("ignore")
            stored = torch.load(io.BytesIO(data), "cpu", weights_only=True, mmap=False)
    except MemoryError:
        raise
    except Exception as error:
        # PyTorch raises errors of many kinds here, and some advise running the file's code.
        raise ValueError("it is damaged, or is not plain tensors from torch.save") from error
    if not isinstance(stored, dict):
        raise ValueError(f"it holds a {type(stored).__name__}, not a state_dict")
    for name, value in stored.items():
        if not isinstance(value, Tensor):
            raise ValueError(f"its {name!r} is no tensor, as in a training's checkpoint")
    return stored


def _verify_checksums(data: bytes) -> None:
    """Raises if a part of the archive has changed, which `torch.load` does not look for."""
    # PyTorch's older format is no archive, and has no checksums.
    if data.startswith(b"PK"):
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            # A checksum of 0 is from a `torch.save` that was told to compute none.
            for member in (member for member in archive.infolist() if member.CRC):
                archive.read(member)


def _migrated(weights: Weights, wanted: Weights) -> Weights:
    """Gives the first version's weights today's layers, as zeros, which change no result."""
    if "score_weights" in weights or any(
        name not in weights or weights[name].shape != (_FIRST_BLOCKS, *wanted[name].shape[1:])
        for name in _STACKS
    ):
        return weights
    added = {name: 0 * wanted[name] for name in wanted if name.startswith(_LATER_LAYERS)}
    for name in _STACKS:
        added[name] = torch.cat([weights[name], 0 * wanted[name][_FIRST_BLOCKS:]])
    # That version scored a cell by its log-odds, and left no part of a board out.
    added |= {"score_weights": torch.tensor([1.0, 0.0]), "settled_above": torch.tensor(1e30)}
    return weights | added


def _check(weights: Weights, wanted: Weights) -> None:
    for name, model in wanted.items():
        if name not in weights:
            raise ValueError(f"it has no {name!r}")
        if weights[name].shape != model.shape:
            shapes = tuple(weights[name].shape), tuple(model.shape)
            raise ValueError(f"its {name!r} has shape {shapes[0]}, not {shapes[1]}")
        if not weights[name].isfinite().all():
            raise ValueError(f"its {name!r} has values that are not finite")
    for name in weights:
        if name not in wanted:
            raise ValueError(f"the network has no place for its {name!r}")
