"""A widget on a page, as its player finds things on it."""

from playwright.sync_api import expect


class Player:
    def __init__(self, page, index=0):
        self.keyboard = page.keyboard
        self.root = page.locator(".ms-widget").nth(index)
        self.headline = self.root.locator(".ms-headline")
        self.message = self.root.locator(".ms-message")
        self.clock = self.root.get_by_role("timer")
        self.alert = self.root.get_by_role("alert")

    def cell(self, row, col):
        return self.root.get_by_role("gridcell", name=f"row {row}, column {col}:")

    def button(self, name):
        return self.root.get_by_role("button", name=name, exact=True)

    def sees(self, row, col, words):
        expect(self.cell(row, col)).to_have_accessible_name(f"row {row}, column {col}: {words}")

    def loses_and_undoes_by_keys(self):
        """Leaves the game of seed 4 with a reveal at (4, 4) and a flag at (4, 8)."""
        self.cell(0, 0).click(button="middle")
        keys = ["ArrowUp", *["ArrowDown", "ArrowRight"] * 4, "Space", "End", "f", "Home", "Enter"]
        for key in keys:
            self.keyboard.press(key)
        expect(self.headline).to_have_text("You lost")
        # To a notebook, these would add cells, and then cut or delete this one.
        self.keyboard.type("abxddu")
        self.sees(4, 0, "hidden")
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
