"""A saved game's seed, which is a string from version 2 on."""

import json

import minesweeper as ms
import pytest
from support.files import refused
from support.helpers import describe
from support.paths import FIXTURES

# A double cannot hold it.
SEED = 2**63 - 25


def test_a_tool_that_reads_numbers_as_doubles_keeps_the_game():
    field = ms.Minefield(seed=SEED)
    rounded = json.loads(field.dumps(), parse_int=lambda digits: int(float(digits)))
    loaded = ms.loads(json.dumps(rounded))
    for game in field, loaded:
        game.reveal(4, 4)
    assert describe(loaded) == describe(field)


def test_a_version_2_game_opens_whole():
    field = ms.Minefield(6, 8, 9, seed=SEED)
    field.reveal(2, 3)
    field.flag(0, 7)
    assert describe(ms.load(FIXTURES / "seeded-v2.json")) == describe(field)


def test_a_version_1_seed_keeps_every_digit():
    stored = json.loads(ms.Minefield().dumps()) | {"version": 1, "seed": SEED}
    assert ms.loads(json.dumps(stored)).seed == SEED


@pytest.mark.parametrize(
    ("seed", "cause"),
    [
        (5, "expected a string"),
        ("9.2e18", '"seed": "9.2e18" is not a whole number'),
        (str(2**63), "is not a whole number below 2**63"),
    ],
)
def test_a_seed_that_a_tool_has_changed_is_refused(seed, cause):
    with refused(cause):
        ms.loads(json.dumps(json.loads(ms.Minefield().dumps()) | {"seed": seed}))
