"""Players that see only the text that a language model would."""

import json
import re

import minesweeper as ms
import numpy as np

from support.brute_force import grid

STYLES = ["grid", "list", "json"]
TASKS = ["move", "mines", "all"]
KINDS = ["single", "pair", "group", "total", "guess"]


def read_board(text):
    """The position that a prompt describes, in any style."""
    if line := re.search(r"^\{.*", text, re.M):
        described = json.loads(line[0])
        rows = " ".join("".join(row) for row in described["board"].values())
        return ms.Position(grid(rows), described["mines"])
    size = re.search(r"(\d+) rows?, (\d+) columns? and (\d+) mines? in all", text)
    rows, cols, mines = map(int, size.groups())
    if lines := re.findall(r"^row \d+: (.*)", text, re.M):
        return ms.Position(grid(" ".join(line.replace(" ", "") for line in lines)), mines)
    counts = np.full((rows, cols), -1)
    for row, col, count in re.findall(r"^\((\d+), (\d+)\) shows (\d)", text, re.M):
        counts[int(row), int(col)] = int(count)
    return ms.Position(counts, mines)


def perfect(text):
    """Opens a cell of least risk, or names the provable cells if that is asked."""
    position = read_board(text)
    risks = np.where(position.counts < 0, position.probabilities(), np.inf)
    if "provably a mine" in text:
        safe, mines = (np.argwhere(risks == risk).tolist() or "none" for risk in (0, 1))
        return f"safe: {safe}\nmines: {mines}"
    return "reveal {} {}".format(*np.unravel_index(risks.argmin(), risks.shape))


def blind(text):
    """Opens the first hidden cell."""
    return "reveal {} {}".format(*np.argwhere(read_board(text).counts < 0)[0])


def babbling(text):
    return "What a lovely board! <b>Minesweeper</b> dates from 1990, or so \u2014 I think."


def play(env, player, seed):
    """The steps of one game."""
    observation, _ = env.reset(seed=seed)
    steps = [env.step(player(observation))]
    while not (steps[-1][2] or steps[-1][3]):
        steps.append(env.step(player(steps[-1][0])))
    return steps
