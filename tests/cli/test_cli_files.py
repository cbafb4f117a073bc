"""The commands that take a file."""

import itertools
import json
import os
from pathlib import Path

import minesweeper as ms
import pytest
from minesweeper._cli import main
from support.cli import error_of, run
from support.pages import blocks, shell_command
from support.paths import FIXTURES
from support.terminal_player import too_hard

POSITION = "1..\n2..\n...\n"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch, field):
    """Holds a game that is under way, and the same game lost."""
    monkeypatch.chdir(tmp_path)
    field.save("game.json")
    lost = field.copy()
    lost.flag(4, 8)
    lost.reveal(0, 2)
    lost.save("lost.json")
    field.save("layout.mbf")
    Path("position.txt").write_text(POSITION)


def test_play_goes_on_with_an_unfinished_game():
    assert "is already open" in run("play", "game.json", typed="4 4\n").out
    assert run("game.json") == run("play", "game.json")


def test_play_starts_a_finished_game_over_with_the_same_mines():
    out = run("play", "lost.json", typed="0 2\n").out
    assert "Mines left: 10" in out
    assert "You lost" in out


def test_replay_without_a_terminal_prints_every_move(field):
    lines = run("replay", "lost.json").out.splitlines()
    assert lines[:2] == ["1. Reveal (4, 4): safe.", "2. Flag (4, 8)."]
    assert lines[2].startswith("3. Reveal (0, 2): a needless risk, a certain mine, while ")
    assert lines[-1] == (
        "Lost: 1 safe move, 0 forced guesses, 1 needless risk. You needed no luck to get this far."
    )
    assert "Unfinished: 1 safe move" in run("replay", "-", typed=field.dumps()).out


def test_a_recorded_game_is_replayed_and_played():
    assert run("replay", FIXTURES / "won.rawvf").out.splitlines()[-1].startswith("Won: ")
    assert "Your move" in run("play", FIXTURES / "won.rawvf").out


def test_solve_prints_what_the_manual_shows():
    page = "guides/playing.md"
    position, printed = (block.code for block in blocks(page) if block.language == "text")
    Path("position.txt").write_text(position)
    assert run(*shell_command(page, "minesweeper solve")[1:]) == (0, printed, "")


def test_solve_gives_a_cell_to_reveal_though_a_mine_is_plainer():
    position = ms.Position([[1, -1, 1, -1, -1]], 2)
    assert position.hint().is_mine
    out = run("solve", "-", typed=position.dumps()).out
    assert "0 | 1 F 1 + F" in out
    assert "Next move: reveal (0, 3)." in out


def test_solve_as_json(field):
    result = json.loads(run("solve", "game.json", "--json").out)
    assert ms.Position(result["counts"], result["mines"]).counts.tolist() == field.counts.tolist()
    assert result["probabilities"] == field.position.probabilities().tolist()
    row, col = result["move"]["cell"]
    assert result["move"]["probability"] == result["probabilities"][row][col] == 0
    assert f"({row}, {col})" in result["move"]["text"]
    hint = field.position.hint(known_mines=field.position.probabilities() == 1)
    assert list(map(tuple, result["move"]["because"])) == list(hint.because) != []


def test_solve_has_no_move_for_a_won_game():
    assert "Next move: none" in run("solve", FIXTURES / "won.rawvf").out
    assert json.loads(run("solve", FIXTURES / "won.rawvf", "--json").out)["move"] is None


def test_solve_reports_the_solvers_limit():
    assert "limit" in error_of("solve", "-", typed=too_hard().dumps())


def test_convert_takes_a_layout_through_every_format(field):
    names = ["lost.json", "a.MBF", "b.txt", "c.hex", "d.json"]
    for source, target in itertools.pairwise(names):
        format = ["--format", "mbf-hex"] if target == "c.hex" else []
        assert run("convert", source, target, *format) == (0, "", "")
        assert (ms.load(target).peek_mines() == field.peek_mines()).all()
    assert Path("c.hex").read_text() == field.dumps("mbf-hex")


def test_convert_keeps_moves_and_positions(field):
    run("convert", FIXTURES / "won.rawvf", "won.json")
    assert ms.load("won.json").moves == ms.load(FIXTURES / "won.rawvf").moves
    run("convert", "game.json", "game.mine")
    assert run("convert", "game.mine", "-", "--format", "text").out == f"{field}\n"


def test_convert_leaves_the_target_alone_if_the_board_does_not_fit():
    before = Path("layout.mbf").read_bytes()
    assert "255" in error_of("convert", "-", "layout.mbf", typed="*" + "." * 299)
    assert Path("layout.mbf").read_bytes() == before


@pytest.mark.skipif(os.name != "posix", reason="needs /dev/fd")
def test_convert_reads_a_pipe_once():
    reader, writer = os.pipe()
    with open(reader), open(writer, "w") as pipe:
        pipe.write(POSITION)
        pipe.close()
        result = run("convert", f"/dev/fd/{reader}", "-", "--format", "text", "--mines", 3)
    assert result == (0, POSITION, "")


def test_convert_writes_bytes_to_standard_output(field, capsysbinary):
    assert main(["convert", "game.json", "-", "--format", "mbf"]) == 0
    assert capsysbinary.readouterr().out == field.dumps("mbf")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("play missing.json", "missing.json: "),
        ("play game.json --no-guess", "--no-guess cannot go with it"),
        ("play -", "standard input"),
        ("replay cut.json", "cut.json: "),
        ("replay new.json", "no moves"),
        ("solve layout.mbf", "this is a layout"),
        ("solve position.txt", "give --mines"),
        ("solve position.txt --mines 1", "too few"),
        ("solve -", "standard input: "),
        ("convert game.json out.png", "--format"),
        ("convert game.json -", "--format"),
        ("convert game.json out.txt --mines 9", "it has 10 mines"),
        ("convert position.txt out.json --mines 3", "this is a position"),
        ("convert position.txt out.txt", "give --mines"),
        ("convert layout.mbf out.mine", "this is a layout"),
        ("convert game.json missing/out.txt", "out.txt: "),
    ],
)
def test_errors(arguments, cause, tmp_path, field):
    (tmp_path / "cut.json").write_text(field.dumps()[:99])
    ms.Minefield().save("new.json")
    assert cause in error_of(*arguments.split())
    assert not list(tmp_path.glob("out.*"))


def test_hidden_names_a_positions_symbols():
    result = run(
        "convert", "-", "-", "--format", "text", "--hidden", "u", "--mines", 1, typed=".1u"
    )
    assert result == (0, "01.\n", "")
    assert "0 | 0 1 F" in run("solve", "-", "--hidden", "-", "--mines", 1, typed="01-").out
    assert "give --hidden" in error_of("solve", "-", "--mines", 1, typed="01-")
    assert "--hidden is for a position" in error_of(
        "convert", "game.json", "a.mbf", "--hidden", "x"
    )


def test_from_turns_detection_off():
    command = "convert", "-", "-", "--format", "text"
    assert "give --from text or --from mbf-hex" in error_of(*command, typed="10100000")
    assert run(*command, "--from", "text", typed="10100000").out == "*.*.....\n"
    assert "UCI world" in error_of("solve", "position.txt", "--from", "uci")


@pytest.mark.parametrize("path", ["two.txt", "-"])
def test_a_text_that_could_be_two_boards_names_the_option_that_chooses(path):
    Path("two.txt").write_text(text := "*.\n..\n\n..\n.*\n")
    command = "convert", path, "-", "--format", "text"
    assert "if it is one 4x2 board, give --shape 4x2" in error_of(*command, typed=text)
    assert run(*command, "--shape", "4x2", typed=text) == (0, "*.\n..\n..\n.*\n", "")
    assert "is not a size such as 16x30" in run(*command, "--shape", "4", typed=text).err


@pytest.mark.skipif(os.name != "posix", reason="needs POSIX names")
@pytest.mark.parametrize("command", [["solve"], ["convert", "out.txt"], ["convert", "out.mbf"]])
@pytest.mark.parametrize("text", ["1.\n\x1b[2J\x9b", "\x1b]0;a title\x07", "1.\n.."])
def test_no_name_or_text_reaches_the_terminal_raw(command, text):
    Path(name := "a\x1b[2J\nb.txt").write_text(text, "utf-8")
    error = error_of(command[0], name, *command[1:])
    assert error.rstrip("\n").isprintable()
    assert error.count("b.txt") == 1


@pytest.mark.parametrize(
    ("text", "mines", "written"),
    [
        ("1 -1\n1 1", [], ".*\n..\n"),
        ("1 -1\n1 1", ["--mines", 1], "1.\n11\n"),
        ("01x\n12x\nxxx", ["--mines", 2], "01.\n12.\n...\n"),
    ],
)
def test_convert_to_text_takes_a_layout_or_else_a_position(text, mines, written):
    assert run("convert", "-", "-", "--format", "text", *mines, typed=text) == (0, written, "")


def test_an_error_names_its_file_once():
    Path("bad.txt").write_text("*.\n.")
    assert error_of("convert", "bad.txt", "out.txt").count("bad.txt") == 1
    assert error_of("solve", "position.txt", "--mines", 1).count("position.txt") == 1
