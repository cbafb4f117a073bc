"""The game's page, as its player finds things on it."""

from player import Player
from playwright.sync_api import expect


class GamePage(Player):
    def __init__(self, page, url):
        super().__init__(page)
        self.page = page
        self.notice = page.locator("#notice p")
        page.goto(url)
        expect(self.root).to_be_visible()

    def press_in_the_bar(self, name):
        self.page.get_by_role("navigation").get_by_role("button", name=name).click()

    def open_file(self, name, content):
        self.press_in_the_bar("Open")
        with self.page.expect_file_chooser() as chooser:
            self.page.get_by_role("button", name="Choose a file").click()
        chooser.value.set_files(
            {"name": name, "mimeType": "text/plain", "buffer": content.encode()}
        )

    def open_game(self, field):
        """Skips the browser's file dialog, which Playwright does not always catch in Firefox."""
        file = {"name": "game.json", "mimeType": "text/plain", "buffer": field.dumps().encode()}
        self.page.locator("input[type=file]").set_input_files(file)
        self.shows(field)

    def shows(self, field):
        expect(self.cells).to_have_count(field.counts.size)
        expect(self.root.locator(".ms-move")).to_have_text(
            "Move {0} of {0}".format(len(field.moves))
        )
        tiles = self.cells.evaluate_all("cells => cells.map(cell => cell.dataset.tile)")
        symbols = [{"hidden": ".", "flag": "F"}.get(tile, tile) for tile in tiles]
        assert "".join(symbols) == "".join(str(field).split())

    def links(self):
        self.press_in_the_bar("Share")
        expect(self.page.get_by_role("dialog")).to_be_visible()
        links = [box.input_value() for box in self.page.get_by_role("textbox").all()]
        self.page.get_by_role("button", name="Close").click()
        return links
