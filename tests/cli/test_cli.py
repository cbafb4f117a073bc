"""What all the commands share: options, errors and pipes."""

import os
import subprocess
import warnings

import minesweeper as ms
import pytest
from minesweeper._cli import stats
from minesweeper._text.wrapping import printable
from support.cli import COMMAND, environment, error_of, run


def test_version_and_help():
    assert run("--version") == (0, f"minesweeper {ms.__version__}\n", "")
    assert "play a game" in run("--help").out
    assert "--first-click" in run("play", "--help").out
    assert "--first-click" in run("--help").out
    assert run("solve", "--help").out.startswith("usage: minesweeper solve ")


def test_help_keeps_paragraphs_and_lists_apart_within_the_window(monkeypatch):
    monkeypatch.setenv("COLUMNS", "60")
    description = run("convert", "--help").out.partition("\npositional")[0].split("\n\n", 1)[1]
    introduction, items = description.strip().split("\n\n")
    assert introduction.endswith("OUT is as it was.")
    assert {line[:2] for line in items.splitlines()} == {"- ", "  "}
    assert items.count("\n- ") == 2
    assert max(map(len, description.splitlines())) <= 60


def test_play_is_the_default_command():
    assert run("--seed", 3, typed="4 4\n") == run("play", "--seed", 3, typed="4 4\n")
    assert "1. Play" in run().out


def test_a_size_overrides_part_of_a_level():
    out = run("--level", "Expert", "--mines", 7).out
    assert " 28 29\n" in out
    assert "\n15 | " in out
    assert "Mines left: 7" in out


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("--mines 80", "(at most 72); try --first-click safe"),
        ("--rows 0", "4096"),
        ("--rows 5000", ": --rows must be from 1"),
        ("--cols " + "9" * 30, "cols"),
        ("--seed -1", "seed"),
        ("--rows many", "invalid int value: 'many'"),
        ("--level hard", "invalid choice: 'hard'"),
        ("--lev expert", "unrecognized arguments: --lev"),
        ("paly", "invalid choice: 'paly'"),
    ],
)
def test_an_error_is_one_line_that_names_the_cause(arguments, cause):
    assert cause in error_of(*arguments.split())


def test_only_the_arguments_that_an_error_mentions_are_respelled():
    assert "no_guess=True.json: " in error_of("play", "no_guess=True.json")


@pytest.mark.parametrize("command", ["play", "replay", "solve", "stats"])
@pytest.mark.parametrize("content", [None, "?!"], ids=["missing", "unreadable"])
@pytest.mark.skipif(os.name != "posix", reason="Windows forbids such names")
def test_a_file_name_reaches_the_terminal_as_text(command, content, tmp_path):
    path = tmp_path / "é \x1b[2J\n\x9b\u202e.txt"
    if content:
        path.write_text(content)
    error = error_of(command, path)
    assert error[:-1].isprintable()
    assert "é " in error


def test_printable_text_is_left_alone():
    assert printable("a\x1b[0m\n\udcff") == r"a\x1b[0m\n\udcff"
    assert printable("C:\\盤\u3000é\u00a0.txt") == "C:\\盤\u3000é\u00a0.txt"


def test_a_warning_is_one_plain_line(monkeypatch):
    def warn(_):
        warnings.warn("the file is odd, but was read", stacklevel=1)

    monkeypatch.setattr(stats, "run", warn)
    show = warnings.showwarning
    assert run("stats") == (0, "", "minesweeper: warning: the file is odd, but was read\n")
    assert warnings.showwarning is show


@pytest.mark.skipif(os.name != "posix", reason="Windows reports a closed pipe in other ways")
@pytest.mark.parametrize("argument", ["--help", "--plain"])
def test_a_closed_pipe_is_taken_quietly(argument, tmp_path):
    reader, writer = os.pipe()
    os.close(reader)
    with open(writer, "wb") as pipe:
        result = subprocess.run(
            [*COMMAND, argument],
            input=b"",
            stdout=pipe,
            stderr=subprocess.PIPE,
            env=environment(tmp_path),
            timeout=120,
        )
    assert (result.returncode, result.stderr) == (141, b"")
