"""The pages that `make docs` wrote, held to the package as it runs."""

import functools
import inspect
import re
import urllib.parse

import gymnasium
import minesweeper as ms
import pytest
from bs4 import BeautifulSoup
from minesweeper._cli import COMMANDS, main
from support.paths import ROOT
from support.public import described

MANUAL = ROOT / "manual"


@functools.cache
def read(path):
    return BeautifulSoup(path.read_text("utf-8"), "html.parser")


@functools.cache
def anchors(path):
    return {tag["id"]: tag for tag in read(path).select("[id]")}


@pytest.fixture(scope="module")
def entries():
    pages = MANUAL.glob("docs/reference/*.html")
    return {name: tag for page in pages for name, tag in anchors(page).items()}


def test_every_link_and_anchor_leads_somewhere_and_nothing_is_fetched_from_elsewhere():
    pages = list(MANUAL.rglob("*.html"))
    assert {"README", "CHANGELOG", "CONTRIBUTING", "tutorial"} < {page.stem for page in pages}
    for page in pages:
        for tag in read(page).select("[href], [src]"):
            address = urllib.parse.urlsplit(tag.get("href", tag.get("src")))
            if address.scheme or address.netloc:
                assert tag.name == "a" or address.scheme == "data", (page, tag)
                continue
            file = (page.parent / urllib.parse.unquote(address.path or page.name)).resolve()
            assert file.is_file(), (page, tag)
            assert file.is_relative_to(MANUAL.resolve()), (page, tag)
            assert not address.fragment or address.fragment in anchors(file), (page, tag)


@pytest.mark.parametrize("module", [ms, ms.display, ms.llm])
def test_every_public_name_has_an_entry_with_all_its_parameters(module, entries):
    assert {f"{module.__name__}.{name}" for name in module.__all__} <= set(entries)
    for name, value in described(module):
        if name not in entries:
            # A field is described in the entry of its class.
            owner, _, field = name.rpartition(".")
            assert not inspect.isroutine(value), name
            assert re.search(rf"\b{field}\b", entries[owner].parent.get_text(" ")), name
        elif callable(value) and not name.endswith(("Error", ".Status", ".Verdict")):
            shown = [it.get_text() for it in entries[name].select(".sig-param > .n:not(.o ~ .n)")]
            named = (
                it for it in inspect.signature(value).parameters.values() if "*" not in str(it)[0]
            )
            assert shown == [it.name for it in named if it.name != "self"], name


@pytest.mark.parametrize("module", ["sb3", "jax", "baselines"])
def test_the_names_of_the_modules_that_cannot_be_imported_here_have_entries(module, entries):
    package = ROOT / "python" / "minesweeper"
    [source] = [*package.glob(f"{module}.py"), *package.glob(f"{module}/__init__.py")]
    listed = re.search(r"__all__ = \[(.*?)\]", source.read_text("utf-8"), re.S)[1]
    names = {f"minesweeper.{module}.{name}" for name in re.findall(r"\w+", listed)}
    assert len(names) > 3
    assert names <= set(entries)


def test_both_halves_of_a_class_and_the_shared_keywords_are_shown(entries):
    assert {"minesweeper.Minefield.reveal", "minesweeper.Minefield.save"} <= set(entries)
    for name in "MinefieldBatch", "evaluate", "sb3.MinesweeperVecEnv", "jax.Minesweeper":
        assert "first_click='opening'" in entries[f"minesweeper.{name}"].get_text()


def test_every_environment_is_listed_by_its_id():
    text = "".join(read(page).get_text() for page in MANUAL.glob("docs/reference/*.html"))
    listed = " ".join(re.findall("by the name (Minesweeper.*)", text))
    ids = {name for name in gymnasium.registry if name.startswith("Minesweeper")}
    assert set(re.findall(r"Minesweeper[\w-]+", listed)) == ids != set()


@pytest.mark.parametrize("command", COMMANDS)
def test_every_command_has_an_entry_with_all_its_options(command, entries, capsys):
    with pytest.raises(SystemExit):
        main([command, "--help"])
    options = set(re.findall(r"^  (--[\w-]+)", capsys.readouterr().out, re.M))
    terms = " ".join(term.get_text() for term in entries[f"minesweeper-{command}"].select("dt"))
    assert options <= set(re.findall(r"--[\w-]+", terms))
    assert options or command == "stats"


def test_a_name_in_backticks_links_to_its_entry():
    page = read(MANUAL / "docs/guides/judging.html")
    links = {link.get_text(): link["href"] for link in page.select("article a:has(> code)")}
    assert links["ms.evaluate"] == "../reference/judging.html#minesweeper.evaluate"
    assert links["minesweeper evaluate"] == "../reference/commands.html#minesweeper-evaluate"
