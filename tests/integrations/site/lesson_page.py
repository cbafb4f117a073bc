"""A lesson's page, as a pupil finds things on it."""

from lab import Notebook
from playwright.sync_api import expect
from support.paths import ROOT

LESSONS = sorted(path.name for path in ROOT.glob("examples/*.ipynb"))


def open_lesson(page, host, name=LESSONS[0]):
    page.goto(host.url)
    page.locator(f"a[href$='{name}']").click()


def wait_until_it_is_open(page):
    expect(button(page, "Start afresh")).to_be_visible()
    expect(page.locator(".site-notice.storage")).to_contain_text("Download it")


def button(page, name):
    return page.locator(".site-bar, .site-cover").get_by_role("button", name=name)


def first_code(page):
    return page.locator(".jp-CodeCell .cm-content").first


def add_line(page, line):
    first_code(page).click()
    page.keyboard.press("Control+End")
    page.keyboard.type(f"\n{line}")


def wait_until_it_is_saved(page):
    page.wait_for_function(f"!{Notebook.PANEL}.context.model.dirty")


def run(page, code):
    first_code(page).click()
    page.keyboard.press("Control+a")
    page.keyboard.insert_text(code)
    page.keyboard.press("Control+Enter")
    return page.locator(".jp-CodeCell").first.locator(".jp-OutputArea")
