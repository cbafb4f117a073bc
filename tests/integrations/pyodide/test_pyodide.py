"""The package under Pyodide, in node."""

import json
import subprocess
import textwrap
from pathlib import Path

import pytest
import results

HERE = Path(__file__).parent
# The tests that run there too, and those among them that need pandas, which has no wheel for it.
TESTS = ["game", "solver", "format", "test_wheel.py", "integrations/pyodide/inside.py"]
NEED_PANDAS = ["format/test_printed_boards.py", "format/test_written_boards.py"]


@pytest.fixture
def in_pyodide(tmp_path, monkeypatch):
    """Gives what some code prints. Each of `packages` is a folder of .venv-pyodide/."""
    monkeypatch.chdir(tmp_path)

    def run(code, *packages):
        folders = ["tests", "tests/integrations/pyodide"]
        folders += [f".venv-pyodide/{name}" for name in packages]
        command = ["node", HERE / "python.mjs", textwrap.dedent(code), *folders]
        result = subprocess.run(command, capture_output=True, text=True, timeout=1500)
        assert (result.returncode, result.stderr) == (0, ""), result.stdout + result.stderr
        return result.stdout

    return run


def test_the_engines_own_tests_pass(in_pyodide):
    paths = [f"/checkout/tests/{path}" for path in TESTS]
    paths += [f"--ignore=/checkout/tests/{path}" for path in NEED_PANDAS]
    code = f"""
        import pytest, subprocess
        subprocess.run = lambda *_, **__: pytest.skip("Pyodide starts no process")
        assert pytest.main(["-q", "-p", "no:cacheprovider", "--capture=sys", *{paths}]) == 0
    """
    print(in_pyodide(code, "pytest", "gymnasium-1.2.2"))


def test_seeds_and_files_are_the_same_on_both_sides(in_pyodide):
    results.save("native")
    code = """
        import json, results
        results.save("browser")
        print(json.dumps([results.digests(), results.reopen("native")]))
    """
    digests, reopened = json.loads(in_pyodide(code))
    assert digests == results.digests()
    assert reopened == results.reopen("browser") == results.reopen("native")


@pytest.mark.parametrize(
    ("packages", "missing"), [([], "gymnasium"), (["gymnasium-1.4.0"], "_multiprocessing")]
)
def test_only_the_environments_need_gymnasium(in_pyodide, packages, missing):
    code = """
        from minesweeper import *
        from minesweeper.llm import *
        assert evaluate("fast", games=10, no_guess=True).wins == 10
        for environment in MinesweeperEnv, MinesweeperVectorEnv, TextEnv:
            try:
                environment(4)
            except ImportError as error:
                print(error)
    """
    errors = in_pyodide(code, *packages).splitlines()
    assert len(errors) == 3
    assert all("needs Gymnasium" in error and f"'{missing}'" in error for error in errors)
