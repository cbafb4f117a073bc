"""What a step says: to the word in a few cases, and true sentence by sentence in many."""

import collections
import itertools
import re

import minesweeper as ms
import numpy as np
import pytest
from support.brute_force import grid
from support.positions import positions

CELL = r"\((\d+), (\d+)\)"


@pytest.mark.parametrize(
    ("rows", "mines", "cell", "text"),
    [
        (
            "0.1.",
            1,
            (0, 3),
            "Apart from (0, 1), which is safe, the 1 at (0, 2) touches only 1 hidden cell, so "
            "(0, 3) is a mine.",
        ),
        (
            ".1 .2 .1",
            2,
            (0, 0),
            "This is the 1-2-1 pattern. The 2 at (1, 1) and the 1 at (2, 1) share (1, 0) and "
            "(2, 0). The 1 at (2, 1) needs 1 mine, so the shared cells can hold at most 1. The "
            "2 at (1, 1) needs 2 mines and has only 1 other hidden cell, so (0, 0) is a mine.",
        ),
        (
            "1.1 2.2 ...",
            3,
            (2, 1),
            "The 2 at (1, 0) touches 1 known mine, so it counts as a 1. This is the 1-1 "
            "pattern. The 1 at (0, 0) and the 2 at (1, 0) share (0, 1) and (1, 1). The 1 at (0,"
            " 0) needs 1 mine and has no other hidden cell, so the shared cells must hold 1. "
            "That is all that the 2 at (1, 0) still needs, so (2, 1) is safe.",
        ),
        (
            "2. .. .2 1.",
            3,
            (0, 1),
            "The 1 at (3, 0) needs at least 1 mine among (2, 0) and (3, 1). Now suppose (0, 1) "
            "were safe. Then the 2 at (0, 0) would need mines at (1, 0) and (1, 1). But then "
            "the 2 at (2, 1) would touch 3 mines, which is too many. So (0, 1) is a mine.",
        ),
        (
            "..1",
            1,
            (0, 0),
            "The only mine is known, and none is left to find, so (0, 0) is safe.",
        ),
        (
            "..1.",
            1,
            (0, 0),
            "There is 1 mine left to find. The 1 at (0, 2) needs 1 mine. That uses up every "
            "mine left, and (0, 0) does not touch that number, so (0, 0) is safe.",
        ),
        (
            ".1..",
            2,
            (0, 3),
            "There are 2 mines left to find. The 1 at (0, 1) needs 1 mine. That leaves 1 mine "
            "for just 1 other undecided cell, so (0, 3) is a mine.",
        ),
        (
            "... ..1 .2.",
            4,
            (1, 1),
            "There are 4 mines left to find. Suppose (1, 1) were a mine. The 1 at (1, 2) and "
            "the 2 at (2, 1) need 1 + 2 = 3 mines. They share a mine at (1, 1), so they account"
            " for at most 2. The 1 other cell still in doubt could hold at most 1. That makes "
            "at most 3, but 4 are left. So (1, 1) is safe.",
        ),
    ],
)
def test_each_kind_of_step(rows, mines, cell, text):
    assert ms.Position(grid(rows), mines).explain(cell)[-1].text == text


def test_a_mine_is_called_flagged_only_where_it_has_a_flag():
    position, flags = ms.Position(grid("1.1.."), 2), np.array([[0, 1, 0, 0, 0]], bool)
    known = "The 1 at (0, 2) already touches 1 known mine, at (0, 1), so (0, 3) is safe."
    assert position.explain()[-1].text == position.hint(known_mines=flags).text == known
    assert [step.text for step in position.explain(near=(0, 0), flags=flags)] == [
        known.replace("known", "flagged")
    ]
    assert position.explain(near=(0, 0), flags=flags[:, ::-1]) == position.explain()


def cells_in(text):
    return [(int(row), int(col)) for row, col in re.findall(CELL, text)]


def claims_in(text):
    """`(cells, fewest, most)` for each thing that a clause says of some cells."""
    cells = r"((?:\(\d+, \d+\)(?:, | and )?)+)"
    for found in re.finditer(rf"{cells} (?:would be|were|is|are) safe|no mine at {cells}", text):
        yield from (([cell], 0, 0) for cell in cells_in(found[0]))
    for found in re.finditer(rf"{cells} were (?:a mine|mines)|(?:a mine|mines) at {cells}", text):
        yield from (([cell], 1, 1) for cell in cells_in(found[0]))
    for found in re.finditer(
        rf"(?:{cells} held )?at (least|most) (\d) mines?(?: among {cells})?", text
    ):
        mines = int(found[3])
        yield cells_in(found[0]), *((mines, 8) if found[2] == "least" else (0, mines))


def ways_around(counts, number, claims):
    """Every set of mines around a number, right or not, that agrees with the claims."""
    row, col = number
    block = itertools.product(range(row - 1, row + 2), range(col - 1, col + 2))
    hidden = set(block) & set(map(tuple, np.argwhere(counts < 0).tolist()))
    claims = [claim for claim in claims if hidden.issuperset(claim[0])]
    for size in range(len(hidden) + 1):
        for mines in map(set, itertools.combinations(hidden, size)):
            if all(low <= len(mines.intersection(cells)) <= high for cells, low, high in claims):
                yield mines


def check_argument(counts, known, text):
    """Each sentence about one number follows from that number and the sentences before it."""
    scopes, checked = [[([cell], is_mine, is_mine) for cell, is_mine in known.items()]], []
    for sentence in re.split(r"(?<=\.) ", text)[:-1]:
        if case := re.match(r"Case ([\d.]+):", sentence):
            scopes[case[1].count(".") + 1 :] = [[]]
            checked.append("case")
        if "uppose" in sentence:
            scopes[-1] += claims_in(sentence)
        elif terms := re.search(r"need ([\d +]+) = (\d+)", sentence):
            numbers = cells_in(sentence[: terms.start()])
            mines = [cell for cell in known if known[cell]]
            needs = [
                counts[number] - sum(np.abs(np.subtract(number, mine)).max() == 1 for mine in mines)
                for number in numbers
            ]
            assert (terms[1], int(terms[2])) == (" + ".join(map(str, needs)), sum(needs))
            checked.append("sum")
        elif subject := re.match(rf"(?:But then t|Then t|T)he (\d) at {CELL}", sentence):
            number, rest = cells_in(subject[0])[0], sentence[subject.end() :]
            assert counts[number] == int(subject[1])
            ways = list(ways_around(counts, number, itertools.chain(*scopes)))
            if fault := re.search(r"(w|c)ould touch (?:only )?(\d|no)", rest):
                stated = 0 if fault[2] == "no" else int(fault[2])
                if fault[1] == "w":
                    assert min(map(len, ways)) == stated > counts[number]
                else:
                    assert max(map(len, ways)) == stated < counts[number]
                checked.append("fault")
            for cells, low, high in claims_in(rest):
                right = [mines for mines in ways if len(mines) == counts[number]]
                assert all(low <= len(mines.intersection(cells)) <= high for mines in right)
                scopes[-1].append((cells, low, high))
                checked.append("inference")
    return checked


def test_every_sentence_of_an_argument_follows_from_those_before():
    seen = collections.Counter()
    for position in positions(1500, seed=4):
        tiers = position.tiers()
        for cell in [*np.argwhere(tiers == 3)[:3], *np.argwhere(tiers == 4)[:2]]:
            known = {}
            for step in position.explain(cell):
                assert step.text.endswith(f"{step.cell} is {'a mine' if step.is_mine else 'safe'}.")
                assert set(step.because) <= set(cells_in(step.text))
                assert "counts as a 0" not in step.text
                if step.kind in ("group", "total"):
                    checked = check_argument(position.counts, known, step.text)
                    assert step.kind == "total" or "fault" in checked
                    seen.update(checked)
                known[step.cell] = step.is_mine
    assert min(seen[part] for part in ("inference", "fault", "case", "sum")) >= 10, seen
