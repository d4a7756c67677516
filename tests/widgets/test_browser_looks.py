"""What one sees in real JupyterLab: colours, sizes, and a grid that keeps still."""

import pytest
from PIL import Image, ImageColor
from playwright.sync_api import expect

from course_lib.nonogram.svg import INK, PAPER, SHADE
from tests.lab import wait_until

pytestmark = pytest.mark.browser


@pytest.fixture
def resize(notebook):
    before = notebook.page.viewport_size
    yield lambda width, height: notebook.page.set_viewport_size({"width": width, "height": height})
    notebook.page.set_viewport_size(before)


def lies_within(inner, outer):
    inner, outer = inner.bounding_box(), outer.bounding_box()
    return all(
        outer[start] - 1 <= inner[start] <= outer[start] + outer[size] - inner[size] + 1
        for start, size in [("x", "width"), ("y", "height")]
    )


def test_cells_have_the_colours_of_a_still_picture_in_the_dark_theme(show, notebook):
    notebook.set_theme("Dark")
    try:
        for mode in "cycle", "play", "view":
            w = show(f"widgets.Grid('■?□', mode='{mode}')")
            for part, colour in (w.cell(0, 0), INK), (w.cell(0, 1), SHADE), (w.table, PAPER):
                expect(part).to_have_css("background-color", f"rgb{ImageColor.getrgb(colour)}")
    finally:
        notebook.set_theme("Light")


def test_the_grid_keeps_still_while_its_clues_grow(show):
    w = show("widgets.editor(grid=['□' * 21] * 21)")
    w.cell(0, 0).click()
    expect(w.caption).to_contain_text("Exactly one")
    before = w.table.bounding_box()
    for place in range(2, 21, 2):
        for cell in (0, place), (place, 0):
            w.page.mouse.click(*w.centre(cell))
    w.expect_python("str(w.grid).count('■') == 21")
    expect(w.caption).to_contain_text("solution")
    assert w.table.bounding_box() == before
    for clue in w.clue("row", 1), w.clue("column", 1):
        assert lies_within(clue.locator("span").first, clue)


def test_the_verdict_on_a_photo_is_above_the_fold(show, resize, tmp_path):
    resize(1366, 900)
    w = show("widgets.editor()")
    Image.radial_gradient("L").save(tmp_path / "photo.jfif", "JPEG")
    w.upload(tmp_path / "photo.jfif")
    w.expect_text("Threshold")
    expect(w.caption).to_contain_text("Exactly one")
    w.page.locator(".jp-Notebook .cm-content").first.scroll_into_view_if_needed()
    expect(w.caption).to_be_in_viewport(ratio=1)


def test_on_a_narrow_page_a_large_grid_scrolls_and_zooms_with_legible_clues(show, resize):
    resize(560, 1000)
    w = show("widgets.player('castle')")
    clue, scroller = w.clue("row", 1), w.output.locator(".pg-scroller")
    wait_until(lambda: scroller.evaluate("e => e.scrollWidth > e.clientWidth"), "it to scroll")
    assert clue.evaluate("e => parseFloat(getComputedStyle(e).fontSize)") >= 10
    small = w.cell(0, 0).bounding_box()["width"]
    w.click("Zoom in")
    assert w.cell(0, 0).bounding_box()["width"] > small
    w.cell(0, 29).tap()
    w.expect_python("w.grid[0] == '?' * 29 + '■'")
    assert lies_within(clue, scroller)


def test_an_uploads_error_is_above_the_fold(show, resize, tmp_path):
    resize(1366, 600)
    w = show("widgets.player('cat')")
    (tmp_path / "empty.non").touch()
    w.upload(tmp_path / "empty.non")
    error = w.output.get_by_text("The file is empty")
    expect(error).to_be_in_viewport(ratio=1)
    assert error.bounding_box()["y"] < w.table.bounding_box()["y"]


def test_a_finger_that_scrolls_the_board_enters_no_digit(show):
    w = show("widgets.board()")
    box = w.output.get_by_role("button", name="7", exact=True).bounding_box()
    finger = w.page.context.new_cdp_session(w.page)
    for kind, up in ("touchStart", 0), ("touchMove", 30), ("touchMove", 90), ("touchEnd", None):
        points = [] if up is None else [{"x": box["x"] + 20, "y": box["y"] + 20 - up}]
        finger.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    w.output.get_by_role("button", name="D: no digit").tap()
    w.output.get_by_role("button", name="3", exact=True).tap()
    w.expect_python("'D' in w.digits")
    assert w.notebook.evaluate("w.digits") == "{'D': 3}"


@pytest.mark.parametrize("width", [480, 1366])
def test_the_whole_search_tree_is_in_view(show, resize, width):
    resize(width, 1000)
    w = show("widgets.board()")
    w.click("Search tree")
    w.expect_text("Press Play")
    w.notebook.evaluate("setattr(w.slider, 'value', w.slider.max)")
    last = w.output.locator(".pb-tree g.path circle").last
    expect(w.output.locator(".pb-tree g.path").last).to_have_text("9")
    assert lies_within(last, w.output.locator(".pb-tree"))
    assert lies_within(last, w.output.locator(".pb-table"))
