"""The README and the charts repeat figures of docs/figures.md, and must not fall behind it."""

import re

import pytest
from support.paths import ROOT

PAGE = (ROOT / "docs/figures.md").read_text("utf-8")


def numbers(text):
    return set(re.findall(r"\d+(?:[.,]\d+)*", text))


def section(text, heading):
    return text.split(f"\n## {heading}\n")[1].split("\n## ")[0]


def test_the_readme_quotes_the_page():
    quoted = numbers(section((ROOT / "README.md").read_text("utf-8"), "Figures"))
    assert quoted
    assert quoted - numbers(PAGE) == set()


@pytest.mark.parametrize(("chart", "heading"), [("stepping", "Stepping"), ("solver", "The solver")])
def test_a_chart_shows_its_table(chart, heading):
    rows = re.findall(r"^\| (?!median).*", section(PAGE, heading), re.M)
    drawn = (ROOT / f"docs/images/chart-{chart}.svg").read_text("utf-8")
    labels = numbers(" ".join(re.findall(r">([^<>]*)</text>", drawn)))
    assert len(rows) >= 3
    assert numbers(" ".join(rows)) - labels == set(), "run benches/charts.py"
