"""Writes the reference's entries for the `minesweeper` command, from its parser."""

import argparse
from collections.abc import Iterator

from minesweeper._cli import parser

# argparse has no public way to list what a parser takes.
[COMMANDS] = (it.choices for it in parser()._actions if it.dest == "command")


def options(command: argparse.ArgumentParser) -> Iterator[str]:
    formatter = command._get_formatter()
    for action in command._actions:
        if action.help != argparse.SUPPRESS and action.dest != "help":
            meaning = formatter._expand_help(action) if action.help else ""
            yield f"`{formatter._format_action_invocation(action)}`\n: {meaning}\n"


def entries() -> Iterator[str]:
    for name, command in COMMANDS.items():
        yield f"## minesweeper {name}\n\n```\n{command.format_usage()}```\n"
        yield f"{command.description}\n"
        yield from options(command)
