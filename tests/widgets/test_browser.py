"""The widgets in real JupyterLab. All tests share one server, and most of them one page."""

import shutil
from pathlib import Path

import pytest
from PIL import Image
from playwright.sync_api import expect

from course_lib import nonogram
from tests.lab import wait_until
from tests.widgets.shown import Shown

pytestmark = pytest.mark.browser

LESSON = Path(__file__).parents[2] / "notebooks/1_beginner/01_check_row.ipynb"


def test_a_fast_drag_paints_every_cell_and_python_sees_one_change(show):
    w = show("widgets.Grid(['□' * 10] * 3)")
    w.notebook.evaluate("w.observe((seen := []).append, 'grid')")
    w.drag((0, 0), (0, 9), (2, 9))
    w.expect_grid("■" * 10, "□" * 9 + "■", "□" * 9 + "■")
    assert w.notebook.evaluate("len(seen)") == "1"
    w.drag((0, 2), (0, 7))
    w.expect_grid("■■□□□□□□■■", "□" * 9 + "■", "□" * 9 + "■")


def test_in_play_right_click_crosses_out_and_a_drag_keeps_to_its_line(show):
    w = show("widgets.Grid(['?????'] * 3)")
    w.drag((0, 2), button="right")
    w.expect_grid("??□??", "?????", "?????")
    assert not w.page.locator(".lm-Menu").count()
    w.drag((0, 0), (0, 2), (2, 4), (1, 3))
    w.expect_grid("■■□■?", "?????", "?????")


def test_touch_paints_and_the_pen_can_be_changed(show):
    w = show("widgets.Grid(['????'] * 2)")
    w.output.get_by_role("button", name="Cross").tap()
    w.cell(1, 0).tap()
    w.output.get_by_role("button", name="Fill").tap()
    touch = w.page.context.new_cdp_session(w.page)
    for kind, cells in [("Start", [(0, 0)]), ("Move", [(0, 3)]), ("End", [])]:
        points = [dict(zip("xy", w.centre(cell))) for cell in cells]
        touch.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})
    w.expect_grid("■■■■", "□???")


def test_keys_paint_and_only_shift_enter_reaches_the_notebook(show, notebook):
    w = show("widgets.player(['■□□', '□■■'])")
    cells = notebook.sources()
    w.cell(0, 0).click()
    w.press("ArrowRight", "x", "d", "d", "a", "m", "ArrowDown", "Space")
    w.expect_grid("■□?", "?■?")
    expect(w.cell(0, 1)).to_have_accessible_name("Row 1, column 2: empty")
    w.click("Hint")
    w.press("x", "d", "d")
    assert notebook.sources() == cells
    w.cell(0, 2).click(button="right")
    notebook.evaluate("(old := w)")
    w.press("Shift+Enter")
    w.expect_python("w is not old")


def test_undo_and_redo_cover_strokes_and_changes_from_python(show):
    w = show("widgets.Grid(['□□□'] * 2)")
    w.drag((0, 0), (0, 2))
    w.expect_grid("■■■", "□□□")
    w.notebook.evaluate("setattr(w, 'grid', ['■'])")
    w.expect_grid("■")
    w.press("Control+z")
    w.expect_grid("■■■", "□□□")
    w.click("Undo")
    w.expect_grid("□□□", "□□□")
    w.press("Control+Shift+z")
    w.expect_grid("■■■", "□□□")


def test_painting_does_not_wait_for_a_busy_kernel_and_no_stroke_is_lost(show, lab):
    wait = "import os, time\ndef wait(change):\n    while not os.path.exists('go'): time.sleep(.02)"
    w = show("widgets.Grid(['□□□□'])", before=wait)
    w.notebook.evaluate("w.observe(wait, 'grid')")
    try:
        for column in (0, 2, 3):
            w.cell(0, column).click()
        assert w.grid() == ("■□■■",)
    finally:
        (lab.folder / "go").touch()
    w.expect_grid("■□■■")


def test_an_observers_error_shows_in_the_grid(show):
    w = show("widgets.Grid(['□□'])")
    w.notebook.evaluate("w.observe(lambda change: 1 / 0, 'grid')")
    w.cell(0, 0).click()
    expect(w.output.get_by_role("alert")).to_contain_text("ZeroDivisionError")


@pytest.mark.parametrize("height, width", [(1, 1), (1, 60), (60, 1), (60, 60)])
def test_any_rectangle_fits_the_output_area(show, height, width):
    w = show(f"widgets.editor(grid=[('■□' * 31)[r % 2:][:{width}] for r in range({height})])")
    fits = "e => e.scrollWidth <= e.clientWidth && e.firstChild.offsetWidth > 30"
    wait_until(lambda: w.output.locator(".pg-scroller").evaluate(fits), "the grid to fit")
    last = w.table.locator("[role=gridcell]").last
    last.click()
    w.expect_python(f"w.grid[-1][-1] == {'■□'[(height + width + 1) % 2]!r}")


def test_an_ambiguous_drawing_is_flagged_and_a_stale_verdict_is_never_shown(show):
    w = show("widgets.editor(grid=['■□□', '□□□'])")
    expect(w.caption).to_contain_text("Exactly one solution")
    w.cell(1, 1).click()
    expect(w.caption).to_contain_text("More than one solution")
    expect(w.table.locator(".marked")).to_have_count(4)
    w.drag((0, 1), (0, 2), release=False)  # Python has not heard of this stroke yet
    expect(w.clue("row", 1)).to_have_text("3")
    assert w.caption.text_content() == "…"
    assert not w.table.locator(".marked").count()
    w.page.mouse.up()
    expect(w.caption).to_contain_text("Exactly one solution")


def test_a_game_is_won_after_a_mistake_and_a_hint(show):
    w = show("widgets.player(['■■■', '□■□'])")
    w.drag((1, 0), (1, 1))
    expect(w.clue("row", 2)).to_have_accessible_name("Clue of row 2: 1, wrong")
    w.click("Undo")
    w.click("Hint")
    expect(w.caption).to_contain_text("Row 1")
    w.click("Apply hint")
    expect(w.clue("row", 1)).to_have_accessible_name("Clue of row 1: 3, finished")
    w.cell(1, 1).click()
    expect(w.caption).to_contain_text("Solved!")


def test_undo_does_not_reach_into_the_last_gallery_game(show):
    w = show("widgets.player(name='undo')")
    w.cell(0, 0).click()
    w.expect_python("w.grid[0][0] == '■'")
    w.output.get_by_role("combobox").select_option("house (7×7)")
    expect(w.output.get_by_role("button", name="Undo")).to_be_disabled()
    w.expect_grid(*["?" * 7] * 7)


def test_the_editor_uploads_opens_prints_and_plays(show, tmp_path):
    w = show("widgets.editor()")
    for name, side in [("small.png", 256), ("past Jupyter's limit of 10 MB.bmp", 2000)]:
        Image.linear_gradient("L").resize((side, side)).convert("RGB").save(tmp_path / name)
        w.click("Clear")
        w.expect_python("'■' not in str(w.grid)")
        w.upload(tmp_path / name)
        w.expect_python("(w.grid[0], w.grid[-1]) == ('■' * 25, '□' * 25)")
    w.expect_text("Threshold")
    for name, grid in list(nonogram.gallery().items())[:2]:
        w.output.get_by_role("combobox").select_option(label=f"Gallery: {name}")
        w.expect_grid(*grid)
    w.click("Print")
    with w.page.expect_download() as download:
        w.output.get_by_role("link", name="nonogram.pdf").click()
    assert download.value.path().read_bytes().startswith(b"%PDF")
    w.click("Play it")
    expect(w.caption).to_contain_text("Click or drag to fill")
    w.click("Back to drawing")
    expect(w.caption).to_contain_text("Exactly one solution")


def test_the_replay_plays_to_the_end(show):
    w = show("widgets.replay(['■■■', '□■□'])")
    w.click("^Play$")
    expect(w.caption).to_contain_text("Solved")
    assert w.grid() == ("■■■", "□■□")


def test_the_board_takes_clicks_keys_and_a_new_puzzle(show, notebook):
    w = show("widgets.board()")
    cells = notebook.sources()
    w.output.get_by_role("textbox").fill("ABC + BAC = CACA")
    w.press("Enter")
    w.output.get_by_role("button", name="B: no digit").first.click()
    w.output.get_by_role("button", name="9", exact=True).click()
    w.press("x", "d", "d", "a", "9")
    w.expect_text("A and B can't share the digit 9")
    w.press("2", "c", "1")
    w.expect_text("Solved! 291 + 921 = 1212")
    assert notebook.sources() == cells
    w.click("Search tree")
    w.click("Next")
    w.expect_text("Try 1 of")


def test_a_wrong_and_then_a_right_answer_in_lesson_1(lab):
    notebook = lab.open(Path(shutil.copy(LESSON, lab.folder)).name)
    imports, answer, row_lab = (
        next(index for index, source in enumerate(notebook.sources()) if text in source)
        for text in ("from course_lib import", "\ncheck(check_row)", "row_lab(check_row)")
    )
    notebook.run(imports)
    code = "def check_row(row):\n    return [len(run) for run in {} if run]\n\ncheck(check_row)"

    card = notebook.run(answer, code.format("row.split(EMPTY)[:-1]"))
    expect(card).to_contain_text("Not yet")
    w = Shown(notebook, notebook.run(row_lab))
    w.expect_text("✗ differs")
    w.cell(0, 7).click()  # with no run at the right edge, the mistake does not show
    w.expect_text("✓ agrees")

    expect(notebook.run(answer, code.format("row.split(EMPTY)"))).to_contain_text("Passed")
    Shown(notebook, notebook.run(row_lab)).expect_text("✓ agrees")
    notebook.close()
