"""The sentences of hints and of the steps of proofs."""

import copy
import dataclasses
import pickle
import re

import minesweeper as ms
import pytest
from support.paths import FIXTURES
from support.positions import positions

FIRST = ms.Sentence(
    "The 1 at (0, 0) and the 1 at (0, 1) share (1, 0) and (1, 1).",
    ((0, 0), (0, 1)),
    ((1, 0), (1, 1)),
)


def reasons():
    position = ms.Position([[1, 1, -1], [-1, -1, -1]], 1)
    return position.hint(), *position.explain((0, 2))


def test_the_sentences_are_the_text_and_name_just_its_cells():
    texts = []
    for position in [*positions(400, seed=6), ms.Minefield().position]:
        if (position.counts < 0).sum() == position.mines:
            continue  # The game is won.
        for reason in position.hint(), *position.explain(), *position.explain_all():
            texts.append(reason.text)
            assert [it.text for it in reason.sentences] == re.split(r"(?<=\.) ", reason.text)
            for text, numbers, cells in reason.sentences:
                found = re.findall(r"\((\d+), (\d+)\)", text)
                named = sorted({(int(row), int(col)) for row, col in found})
                assert numbers == tuple(cell for cell in named if position.counts[cell] >= 0)
                assert cells == tuple(cell for cell in named if position.counts[cell] < 0)
    for words in "pattern", "Suppose", "left to find", "best guess", "safer", "first click":
        assert any(words in text for text in texts), words


def test_the_sentences_are_no_field():
    hint, step = reasons()
    cell, is_mine, probability, because, text = hint
    assert hint == ms.Hint(cell, is_mine, probability, because, text=text)
    assert repr(hint).startswith("Hint(cell=(0, 2), ")
    assert step == ms.Deduction(cell, is_mine, "pair", because, step.text, step.pattern)
    assert list(dataclasses.asdict(step)) == [
        "cell",
        "is_mine",
        "kind",
        "because",
        "text",
        "pattern",
    ]


def test_a_text_of_ones_own_is_one_sentence():
    hint, step = reasons()
    for reason in hint._replace(text="A. B."), dataclasses.replace(step, text="A. B."):
        assert reason.sentences == (("A. B.", ((0, 0), (0, 1)), ((0, 2),)),)
    retold = hint.with_sentences([FIRST, FIRST])
    assert (retold.text, retold.sentences) == (f"{FIRST.text} {FIRST.text}", (FIRST, FIRST))


@pytest.mark.parametrize("protocol", range(pickle.HIGHEST_PROTOCOL + 1))
def test_copies_keep_the_sentences(protocol):
    for reason in reasons():
        for other in pickle.loads(pickle.dumps(reason, protocol)), copy.deepcopy(reason):
            assert (other, other.sentences) == (reason, reason.sentences)


@pytest.mark.parametrize("version", ["v1", "v2"])
def test_stored_reasons_open_whole(version):
    hint, step = pickle.loads((FIXTURES / f"reasons-{version}.pickle").read_bytes())
    assert (type(hint), hint[:4]) == (ms.Hint, ((0, 2), False, 0.0, ((0, 0), (0, 1))))
    assert step == ms.Deduction((0, 2), False, "pair", hint.because, hint.text, None)
    for reason in hint, step:
        assert " ".join(sentence.text for sentence in reason.sentences) == reason.text
        assert reason.text.startswith(FIRST.text)
        assert (reason.sentences[0] == FIRST) == (version == "v2")
