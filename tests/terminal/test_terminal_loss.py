"""What a player is told after a game: the risk, the proof, the luck, and the board's command."""

import json
import re
import shlex

import minesweeper as ms
import pytest
from minesweeper._play.review_wording import describe, luck_of
from minesweeper._terminal.text import invitation
from support.cli import error_of, run
from support.helpers import fixed
from support.terminal_player import Player, too_hard

PROOF = "The 1 at (0, 0) touches only 1 hidden cell, so (0, 1) is a mine."


def lost_needlessly():
    """A risk of 1 in 6 is lived through. Then (0, 3) is safe, and (0, 6) is opened instead."""
    field = fixed(".*....*.", revealed=[[col == 0 for col in range(8)]], flood=False)
    field.reveal(0, 2)
    field.reveal(0, 6)
    return field


@pytest.fixture
def player(tmp_path):
    field = lost_needlessly()
    field.undo()
    return Player(tmp_path, field).click((0, 6))


@pytest.mark.parametrize("keys", ["", "v"], ids=["loss screen", "replay"])
def test_a_loss_gives_the_risk_the_luck_and_a_proof(keys, player):
    verdict = "Reveal (0, 6): a needless risk, 25% to be a mine, while (0, 3) was safe."
    assert player.press(keys).message.endswith(f"{verdict}\nYou had an 83% chance to get this far.")
    assert (player.cells_on("safe"), player.symbol_at((0, 3))) == ({(0, 3)}, "+")
    assert player.press("i").message.startswith("Nothing settles (0, 6).")
    assert player.press("t").message.endswith("(0, 1) is a mine.")
    assert "t next step (2 of 2)" in player.text
    assert player.press("t").message.endswith("(0, 3) is safe.")
    assert (player.cells_on("because"), player.cells_on("mine")) == ({(0, 2)}, {(0, 1)})


def test_the_ending_comes_back_after_a_proof_and_goes_with_an_undo(player):
    ending = player.message
    assert player.press("t enter").message == ending
    assert (player.cells_on("safe"), player.cells_on("because")) == ({(0, 3)}, set())
    assert player.press("u").message == ""
    assert not player.cells_on("safe")


def test_any_cell_of_a_replay_is_explained_by_keys_or_a_click(player):
    assert player.press("v H H H H H i").message.endswith("(0, 1) is a mine.")
    assert player.click((0, 5)).message.startswith("Nothing settles (0, 5).")
    assert "Reveal (0, 2): a forced guess, 17%" in player.press("left").message
    assert player.press("t").message.startswith("No cell is sure to be safe.")
    assert player.press("end t i").click((0, 5)).message.startswith("Lost: ")


def test_a_guess_that_could_not_be_avoided_is_not_blamed(tmp_path):
    field = fixed("....*. *...*.", revealed=[[0, 1, 1, 1, 0, 0]] * 2)
    player = Player(tmp_path, field).click((1, 0))
    words = "a guess that could not be avoided, 50% to be a mine. (1, 5) was safe, but no move"
    assert words in player.message
    assert words in player.press("v").message
    assert player.screen.message.tone == "text"
    assert "0 needless risks, 1 unavoidable guess." in player.press("end").message


@pytest.mark.parametrize(
    ("layout", "cells", "ending"),
    [
        ("*...", [(0, 0)], "a forced guess, 25% to be a mine."),
        ("..*.*", [(0, 0), (0, 2)], "a needless risk, a certain mine."),
    ],
)
def test_a_loss_where_no_cell_was_safe(layout, cells, ending, tmp_path):
    player = Player(tmp_path, fixed(layout))
    for cell in cells:
        player.click(cell)
    assert f"{ending}\n" in player.message
    assert not player.cells_on("safe")


def test_a_guess_that_the_bot_has_a_reason_for_is_not_faulted():
    defended = faulted = 0
    for seed in range(30):
        game = ms.Minefield(8, 8, 16, seed=seed)
        while not game.done:
            game.reveal(*game.position.best_move())
        for reviewed in ms.review(game).moves:
            assert "the safest cell was" not in (words := describe(game, reviewed))
            if reviewed.risk > reviewed.least_risk * (1 + 1e-9):
                assert "to be a mine. The cell at " in words
                defended += 1
                other = game.copy()
                while len(other.moves) > reviewed.number:
                    other.undo()
                odds = other.position.probabilities()
                other.reveal(*divmod(int((odds * (odds < 1)).argmax()), 8))
                faulted += "the safest cell was" in describe(other, ms.review(other).moves[-1])
    assert defended
    assert faulted


@pytest.mark.parametrize(
    ("luck", "words"),
    [(0.26, "a 26%"), (0.08, "an 8%"), (0.11, "an 11%"), (0, "under a 1%"), (0.999, "over a 99%")],
)
def test_the_luck_in_words(luck, words):
    assert (
        luck_of(ms.Minefield(), ms.Review((), luck)) == f"You had {words} chance to get this far."
    )


@pytest.mark.parametrize("no_guess", [False, True])
def test_a_no_guess_game_has_no_luck_figure(no_guess, tmp_path):
    field = ms.Minefield(seed=4, no_guess=no_guess)
    field.reveal(4, 4)
    row, col = map(int, next(zip(*field.peek_mines().nonzero(), strict=True)))
    field.save(path := tmp_path / "game.json")
    player = Player(tmp_path, field).click((row, col))
    said = [player.message, player.press("v").message, player.press("end").message]
    said += (
        run("play", path, typed=f"{row} {col}\n").out,
        run("replay", "-", typed=field.dumps()).out,
    )
    assert ["get this far" in " ".join(words.split()) for words in said] == [not no_guess] * 5
    review = json.loads(run("replay", "-", "--json", typed=field.dumps()).out)
    assert review["luck"] == (None if no_guess else 1)


def test_undoing_the_first_click_says_that_the_mines_go_with_it(tmp_path):
    player = Player(tmp_path, ms.Minefield(seed=4)).press("space").click((0, 2), "right")
    assert player.press("u").message == ""
    assert player.press("u").message == "The mines will be laid anew around your first click."
    assert player.press("u").message == "There is nothing to undo."


def test_the_plain_game_explains_a_loss(tmp_path):
    field = lost_needlessly()
    field.undo()
    field.save(tmp_path / "game.json")
    out = " ".join(run("play", tmp_path / "game.json", typed="0 6\n").out.split())
    assert f"while (0, 3) was safe. You had an 83% chance to get this far. 1. {PROOF} 2. " in out


def test_a_replay_as_json_is_the_review():
    field = lost_needlessly()
    review = json.loads(run("replay", "-", "--json", typed=field.dumps()).out)
    assert review["luck"] == pytest.approx(5 / 6)
    assert review["moves"][-1] == {
        "move": ["reveal", 0, 6],
        "verdict": "needless",
        "risk": 0.25,
        "safe_cell": [0, 3],
        "was_unavoidable": False,
        "least_risk": 0,
        "number": 1,
    }


def test_an_unknown_risk_is_null_in_json():
    (field := too_hard()).reveal(30, 30)
    (move,) = json.loads(run("replay", "-", "--json", typed=field.dumps()).out)["moves"]
    assert (move["verdict"], move["risk"]) == ("unknown", None)


def lose(field):
    for row, col in zip(*field.peek_mines().nonzero(), strict=True):
        if not field.done:
            field.reveal(row, col)
    return field


@pytest.mark.parametrize(
    "rules",
    [
        ms.Rules(),
        ms.Rules(16, 30, 99, no_guess=True),
        ms.Rules(5, 12, 15, first_click="safe"),
        ms.Rules(5, 12, 30, first_click="any"),
    ],
    ids=repr,
)
def test_the_command_for_a_friend_deals_the_same_board(rules):
    for seed in range(4):
        field = ms.Minefield(**rules, seed=seed)
        field.flag(0, 0)
        field.reveal(3, 7)
        row, col = lose(field).exploded
        _, *arguments = shlex.split(invitation(field).splitlines()[1])
        out = run(*arguments, typed=f"{row} {col}\n").out
        board = [line.split() for line in re.findall(r"\d \| (.*)", out)[-rules.rows :]]
        assert [[cell in "*!" for cell in line] for line in board] == field.peek_mines().tolist()


def test_a_board_that_no_command_deals_has_none():
    unflooded = ms.Minefield(seed=1, flood=False)
    unflooded.reveal(4, 4)
    batch = ms.MinefieldBatch(1, seed=1)
    batch.step([40])
    for field in lost_needlessly(), lose(unflooded), lose(batch[0]):
        assert invitation(field) == ""


def test_a_win_and_a_loss_on_expert_show_the_command_and_hide_no_cell(tmp_path):
    for is_won in True, False:
        field = ms.Minefield.expert(seed=123456789)
        field.reveal(8, 15)
        *others, last = zip(*(field.peek_mines() != is_won).nonzero(), strict=True)
        for cell in others * is_won:
            field.reveal(*cell)
        player = Player(tmp_path, field)
        player.click(last)
        assert "minesweeper play --level expert --seed 123456789 --start 8 15" in player.text
        assert len(player.board.split("\n")) == 16
    player.size = 14, 44
    assert len(player.board.split("\n")) == player.screen.rows.length


def test_a_start_may_end_the_game_or_be_refused():
    assert run("play", "--mines", 0, "--start", 0, 0).out.endswith("You won!\n")
    assert "--start: (9, 0) is outside" in error_of("play", "--start", 9, 0)
    assert "--start cannot go with it" in error_of("play", "game.json", "--start", 0, 0)
