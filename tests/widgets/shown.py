"""Use a widget in a real browser."""

import re

from playwright.sync_api import expect

from tests.lab import PATIENCE, wait_until

expect.set_options(timeout=PATIENCE * 1000)
SYMBOLS = {"filled": "■", "empty": "□", "unknown": "?"}


class Shown:
    """A widget on the page, with the moves that a user can make on it."""

    def __init__(self, notebook, output):
        self.notebook, self.page, self.output = notebook, notebook.page, output
        self.table = output.get_by_role("grid")
        self.caption = output.locator(".puzzle-grid:visible > [role=status]")
        output.locator(".pg-cells, .pb-table, .pw-frame iframe").first.wait_for()

    def cell(self, row, column):
        return self.table.get_by_role("row").nth(row).get_by_role("gridcell").nth(column)

    def centre(self, cell):
        box = self.cell(*cell).bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def drag(self, start, *stops, button="left", release=True):
        """Each stop is reached in a single jump, as by a very fast hand."""
        self.cell(*start).hover()
        self.page.mouse.down(button=button)
        for stop in stops:
            self.page.mouse.move(*self.centre(stop))
        if release:
            self.page.mouse.up(button=button)

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)

    def click(self, name):
        self.output.get_by_role("button", name=re.compile(name)).click()

    def grid(self):
        rows = self.table.evaluate(
            "t => [...t.querySelectorAll('[role=row]')]"
            ".map(row => [...row.children].map(cell => cell.dataset.state))"
        )
        return tuple("".join(SYMBOLS[state] for state in row) for row in rows)

    def clue(self, kind, number):
        return self.output.get_by_role("img", name=f"Clue of {kind} {number}:")

    def expect_grid(self, *rows):
        """Both the page and Python come to hold this grid."""
        self.expect_python(f"w.grid == {rows}")
        wait_until(lambda: self.grid() == rows, f"the page to show {rows}")

    def expect_python(self, condition):
        wait_until(lambda: self.notebook.evaluate(condition) == "True", condition)

    def expect_text(self, text):
        expect(self.output.get_by_text(text)).to_be_visible()

    def upload(self, path):
        with self.page.expect_file_chooser() as chooser:
            self.click("Upload")
        chooser.value.set_files(path)
