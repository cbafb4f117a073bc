"""`minesweeper evaluate`."""

import argparse
import contextlib
import dataclasses
import json
import sys
from pathlib import Path
from typing import Any

import minesweeper._engine as ms

from .._text.wrapping import printable
from .files import Source, add_reading_options
from .options import OPTIONS, SIZE, add_board_options, board_options, given
from .policy import POLICY_HELP, add_policy_options, find_policy

SUMMARY = "measure the win rate of a bot, a baseline, or your own policy"
DESCRIPTION = """\
Measures a policy's win rate as `ms.evaluate` does, or with `--estimate` as `ms.estimate` does.

POLICY is the name of a bot or a baseline, a baseline's weights as `file.pt`, or a function.
`file.py:name` runs that file as a module and takes its function `name`. The file can import its
neighbours, and what it prints goes to standard error.

`--boards` plays the files as a pool, so they must all have one shape. A folder's files are taken
in the order of their names. `--json` prints one object, with `policy` and the fields of the result,
less its games and `won`. `--save-losses` writes `00.json` to `99.json`, for `minesweeper replay`.
"""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("policy", metavar="POLICY", help=POLICY_HELP)
    parser.add_argument("--games", type=int, metavar="N", help="how many games; default: 10000")
    parser.add_argument(
        "--estimate", action="store_true", help="estimate the same win rate from fewer games"
    )
    parser.add_argument("--json", action="store_true", help="print the result as JSON")
    parser.add_argument(
        "--start", type=int, nargs=2, metavar=("ROW", "COL"), help="make the first click there"
    )
    parser.add_argument(
        "--no-flood", dest="flood", action="store_false", help="a click opens only one cell"
    )
    add_policy_options(parser)
    parser.add_argument(
        "--boards",
        nargs="+",
        metavar="FILE",
        help="play these files, or the files in these folders, once each, and no seeded games",
    )
    add_reading_options(parser)
    parser.add_argument(
        "--save-losses",
        type=Path,
        metavar="DIR",
        help="save the first hundred lost games in this new or empty folder, for replay",
    )
    add_board_options(parser)


def run(arguments: argparse.Namespace) -> None:
    options = game_options(arguments) | given(arguments, "flood", "encoding", "batched")
    folder = arguments.save_losses
    if arguments.estimate:
        check_estimate(arguments)
    if folder is not None and folder.exists() and any(folder.iterdir()):
        raise ValueError(f"{folder} is not empty; give --save-losses a new folder")
    # What a policy prints must not end up in the JSON.
    with contextlib.redirect_stdout(sys.stderr):
        policy = find_policy(arguments.policy)
        try:
            result = (ms.estimate if arguments.estimate else ms.evaluate)(policy, **options)
        except (TypeError, IndexError) as error:
            # The policy's answer is no action, or the start is off the board.
            raise ValueError(str(error)) from error
    if arguments.json:
        print(json.dumps(as_json(arguments.policy, result), indent=2))
    else:
        print(f"{'policy':10}{printable(arguments.policy)}\n{result}")
    if folder is not None and isinstance(result, ms.Evaluation):
        folder.mkdir(parents=True, exist_ok=True)
        for number, game in enumerate(result.lost_games):
            game.save(folder / f"{number:02}.json")


def check_estimate(arguments: argparse.Namespace) -> None:
    unequal = "whose layouts are not equally likely"
    reasons = {"no_guess": unequal, "boards": unequal, "save_losses": "as it keeps no games"}
    for name in given(arguments, *reasons):
        raise ValueError(f"--estimate cannot go with --{name.replace('_', '-')}, {reasons[name]}")


def game_options(arguments: argparse.Namespace) -> dict[str, Any]:
    if arguments.boards is None:
        if given(arguments, "input_format", "hidden"):
            raise ValueError("--from and --hidden are for the files of --boards")
        return board_options(arguments) | given(arguments, "games", "start")
    for name in given(arguments, "level", *SIZE, "first_click", "no_guess", "games", "start"):
        raise ValueError(f"--boards plays each file once as it stands; leave out {OPTIONS[name]}")
    return {"pool": read_boards(arguments)} | given(arguments, "seed", "luck")


def read_boards(arguments: argparse.Namespace) -> list[ms.Minefield]:
    """The library would refuse the same games, but could not name their files."""
    files = [file for path in arguments.boards for file in files_at(path)]
    games = [Source(file, arguments).game() for file in files]
    for file, game in zip(files, games, strict=True):
        if game.shape != games[0].shape:
            raise ValueError(
                f"{file} is {game.rows}x{game.cols}, but {files[0]} is "
                f"{games[0].rows}x{games[0].cols}; evaluate each size by itself"
            )
        if game.done or not game.is_laid:
            cause = "the game is over" if game.done else "its mines are not laid yet"
            raise ValueError(f"{file}: {cause}, so it cannot be one of the boards")
    return games


def files_at(path: str) -> list[str]:
    """A folder's files by name, less the hidden ones that systems leave there."""
    if not Path(path).is_dir():
        return [path]
    files = [file for file in Path(path).iterdir() if file.is_file() and file.name[0] != "."]
    if not files:
        raise ValueError(f"{path}: there are no files in this folder")
    return sorted(map(str, files))


def as_json(policy: str, result: ms.Evaluation | ms.Estimate) -> dict[str, Any]:
    fields = [field.name for field in dataclasses.fields(result) if field.compare]
    names = "win_rate", "interval", *fields
    return {"policy": policy} | {name: getattr(result, name) for name in names}
