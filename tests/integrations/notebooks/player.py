"""A widget on a page, as its player finds things on it."""

from playwright.sync_api import expect


class Player:
    def __init__(self, page, index=0, within=None):
        self.keyboard = page.keyboard
        self.root = (within or page).locator(".ms-widget").nth(index)
        self.headline = self.root.locator(".ms-headline")
        self.message = self.root.locator(".ms-message")
        self.verdict = self.root.locator(".ms-verdict")
        self.progress = self.root.locator(".ms-step")
        self.cells = self.root.locator("[role=gridcell]")
        self.level = self.root.get_by_label("Level")
        self.rule = self.root.get_by_label("Rule")
        self.slider = self.root.get_by_role("slider")
        self.clock = self.root.get_by_role("timer")
        self.alert = self.root.get_by_role("alert")

    def cell(self, row, col):
        return self.root.locator(f'[role=gridcell][aria-label^="row {row}, column {col}:"]')

    def button(self, name):
        return self.root.get_by_role("button", name=name, exact=True)

    def box(self, name):
        return self.root.get_by_role("spinbutton", name=name)

    def press(self, *keys):
        for key in keys:
            self.keyboard.press(key)

    def pick(self, choices, name):
        """Opens a list with a click. Chromium draws it outside the page, so keys choose in it."""
        steps = choices.locator("option").all_inner_texts().index(name)
        choices.click()
        expect(self.root.locator("select:open")).to_be_attached()
        self.press("Home", *["ArrowDown"] * steps, "Enter")

    def pick_level(self, name):
        self.pick(self.level, name)

    def touch_and_hold(self, row, col, until):
        """Keeps a finger on a cell until it is read as `until`. Only Chromium can be made to."""
        page, cell = self.root.page, self.cell(row, col)
        cell.scroll_into_view_if_needed()
        box, screen = cell.bounding_box(), page.context.new_cdp_session(page)
        finger = {"x": box["x"] + 9, "y": box["y"] + 9}
        screen.send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": [finger]})
        self.sees(row, col, until)
        screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})

    def sees(self, row, col, words):
        expect(self.cell(row, col)).to_have_accessible_name(f"row {row}, column {col}: {words}")

    def loses_and_undoes_by_keys(self):
        """Leaves the game of seed 4 with a reveal at (4, 4) and a flag at (4, 8)."""
        self.cell(0, 0).click(button="middle")
        self.press("ArrowUp", *["ArrowDown", "ArrowRight"] * 4)
        self.press("Space", "End", "f", "Home", "Enter")
        expect(self.headline).to_have_text("You lost")
        # To a notebook, these would add cells, and then cut or delete this one.
        self.keyboard.type("abxddu")
        expect(self.headline).to_be_empty()
        self.button("Flag").focus()
        self.keyboard.type("abxdd")


def start(notebook):
    """Starts a widget on the beginner game of seed 4, which the kernel knows as `field`."""
    notebook.run(
        "import minesweeper as ms\n"
        "field = ms.Minefield.beginner(seed=4)\n"
        "counts = field.counts\n"
        "widget = ms.display.widget(field)\n"
        "widget"
    )
    player = Player(notebook.page)
    expect(player.headline).to_have_text("Pick a cell")
    return player
