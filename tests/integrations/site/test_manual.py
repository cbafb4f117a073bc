"""The manual on the site: its search, and how it fits a phone and the dark."""

import re

import pytest
from hosting import new_page
from playwright.sync_api import expect
from static_host import SITE

# Each question has the anchors of the passages that answer it.
QUESTIONS = {
    "how do I get only win and loss rewards?": "only-win-and-loss-rewards",
    "how do I stop my agent from clicking open cells?": (
        "step-many-games-and-mask-clicks-on-open-cells"
    ),
    "can I get the same board again?": "seeds-and-repeating-a-game give-a-friend-the-same-board",
    "how do I save a game as a gif?": "make-a-gif-of-a-game minesweeper.display.animate",
    "what is the biggest board?": "the-largest-board-and-batch",
    "how many games do I need to compare two agents?": "compare-two-policies",
    "how do I make boards that need no guessing?": "no-guess-boards",
    "does it work with a screen reader?": "play-with-a-screen-reader-or-a-magnifier",
    "how do I put the lessons online for my class?": "put-the-lessons-online",
    "what is the probability that a cell is a mine?": "chances minesweeper.Position.probabilities",
}
# A phone shows this many answers without scrolling.
IN_SIGHT = 3


def ask(page, question):
    """The anchors of the answers, best first."""
    page.locator("#question input").select_text()
    page.keyboard.type(question)
    expect(page.get_by_role("status")).to_have_text(re.compile("best answers|Nothing has"))
    links = page.locator("#answers a").evaluate_all("links => links.map(link => link.hash)")
    return [link.removeprefix("#") for link in links]


def test_one_search_answers_a_question(page, host):
    page.goto(f"{host.url}search.html")
    found = {question: ask(page, question)[:IN_SIGHT] for question in QUESTIONS}
    missed = {it: found[it] for it in found if not set(QUESTIONS[it].split()) & set(found[it])}
    assert missed == {}
    assert ask(page, "ms.Rules")[0] == "minesweeper.Rules"
    assert ask(page, "curiculum")[0] == "raise-the-number-of-mines-with-a-curriculum"
    assert ask(page, "<xyzzy>") == []


def test_a_reader_goes_from_the_first_page_to_an_answer_a_script_and_back(page, host):
    page.goto(host.url)
    page.get_by_label("Search the manual").click()
    page.keyboard.type("train with PyTorch\n")
    page.locator("#answers a[href*='train-with-pytorch']").click()
    page.locator(":target a[href$='examples/train_torch.html']").first.click()
    expect(page.locator("article")).to_contain_text("import torch")
    page.get_by_role("link", name="First page").click()
    expect(page.get_by_text("Play a game")).to_be_visible()
    assert not host.missing


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_the_pages_fit_a_phone_and_follow_its_colours(browser, host, scheme):
    pages = [SITE / "index.html", SITE / "search.html", SITE / "docs" / "figures.html"]
    # The width does not depend on the colours.
    pages += SITE.glob("docs/**/*.html") if scheme == "dark" else []
    with new_page(browser, color_scheme=scheme) as page:
        page.set_viewport_size({"width": 360, "height": 740})
        for file in pages:
            page.goto(host.url + file.relative_to(SITE).as_posix())
            assert page.evaluate("document.documentElement.scrollWidth") <= 360, file
            red = page.evaluate(r"+getComputedStyle(document.body).color.match(/\d+/)")
            assert (red > 128) == (scheme == "dark"), file
    assert not host.missing
