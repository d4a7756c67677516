"""In real JupyterLab, no key reaches a cell, and no stroke or command is lost."""

import json
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from tests.lab import KERNEL, PANEL, wait_until
from tests.widgets.shown import Shown

pytestmark = pytest.mark.browser

KEYS = [
    *("Control+z", "Control+Shift+z", "Control+y", "Meta+z", "x", "Backspace", "Delete", "Home"),
    *("End", "ArrowUp", "ArrowDown", "ArrowLeft", "Shift+ArrowRight", "a", "1", "Space", "Enter"),
]
BUTTONS = {
    "widgets.editor(grid=['■□', '□■'])": [
        *("Play it", "Back to drawing"),  # first, since the keys may leave nothing to play
        *("Repair", "Invert", "Clear", "Undo", "Save", "Print", "Upload"),
    ],
    "widgets.player(['■' * 40, '□' * 40])": [
        *("Cross", "Fill", "Start again", "Hint", "Apply hint", "Zoom in", "Zoom out", "Redo"),
    ],
    "widgets.board('A + B = C')": ["A: no digit", "^5", "Hint", "Solve", "Clear", "Search", "Next"],
    "widgets.replay(['■■', '■□'])": ["Next", "Back"],
}
ENDS = {
    "restart": f"{PANEL}.sessionContext.restartKernel()",
    "crash": f"{KERNEL}.requestExecute({{code: 'import os; os._exit(1)'}})",
    "shutdown": f"{PANEL}.sessionContext.shutdown()",
}
BUSY = """
import ipywidgets, os, time
hold = ipywidgets.Button(description='Hold')

@hold.on_click
def wait(button):
    while not os.path.exists('carry on'):
        time.sleep(.02)
    os.remove('carry on')
"""


def type_in_another_cell(notebook):
    """Leaves something for the browser's own undo to take back. Returns all the cells' sources."""
    notebook.page.locator(".jp-Notebook .cm-content").nth(1).click()
    notebook.page.keyboard.press("End")
    notebook.page.keyboard.type(" #")
    wait_until(lambda: notebook.sources()[1].endswith("#"), "the typing")
    return notebook.sources()


@contextmanager
def kernel_busy(w, lab):
    """The kernel does not get round to any message from a widget until the block ends."""
    w.notebook.run(2, "hold").get_by_role("button", name="Hold").click()
    try:
        yield
    finally:
        (lab.folder / "carry on").touch()


@pytest.mark.parametrize("widget", BUTTONS)
def test_no_key_after_any_button_changes_a_cell(show, notebook, widget):
    w = show(widget)
    cells = type_in_another_cell(notebook)
    w.page.once("filechooser", lambda chooser: None)
    for name in BUTTONS[widget]:
        if name in ("Apply hint", "Redo"):  # the keys since the last click have disabled it
            w.click("Start again")
            w.click("Hint" if name == "Apply hint" else "Undo")
        w.click(name)
        w.press(*KEYS)
        assert notebook.sources() == cells, name


def test_ctrl_z_undoes_a_command_from_anywhere_in_the_widget(show, notebook):
    w = show("widgets.editor(grid=['■□', '□■'])")
    cells = type_in_another_cell(notebook)
    places = [w.caption, w.output.get_by_label("Rows"), w.output.get_by_role("button", name="Save")]
    for place in places:
        w.click("Clear")
        w.expect_grid("□□", "□□")
        place.click()
        w.press("Control+z")
        w.expect_grid("■□", "□■")
    w.output.get_by_label("Name").click()
    w.press("Control+z")
    w.output.get_by_role("button", name="Repair").press("Enter")
    w.expect_text("Cells added")
    w.press("Control+z")
    w.expect_grid("■□", "□■")
    assert notebook.sources() == cells


def test_the_board_takes_keys_after_a_hint_and_can_undo(show):
    w = show("widgets.board('TO + GO = OUT')")
    w.click("Hint")
    w.press("g", "5")
    w.expect_python("w.digits == {'T': 2, 'G': 5}")
    w.click("Clear")
    w.press("Control+z")
    w.expect_python("w.digits == {'T': 2, 'G': 5} and bool(w.history.future)")


def test_a_typed_size_and_a_tap_both_count(show):
    w = show("widgets.editor(grid=['□□'] * 2)")
    w.output.get_by_label("Rows").click(click_count=3)
    w.page.keyboard.type("3")
    w.cell(0, 1).tap()
    w.expect_grid("□■", "□□", "□□")
    w.output.get_by_label("Columns").click(click_count=3)
    w.page.keyboard.type("3")
    w.drag((1, 0), release=False)
    w.expect_python("len(w.grid[0]) == 3")  # the new size arrives in the middle of the stroke
    w.page.mouse.up()
    w.expect_grid("□■□", "■□□", "□□□")


def test_commands_and_strokes_keep_their_order_while_the_kernel_is_busy(show, lab):
    w = show("widgets.editor(grid=['■□□□'])", before=BUSY)
    with kernel_busy(w, lab):
        w.cell(0, 1).click()
        w.click("Invert")
        w.cell(0, 3).click()
        w.output.get_by_label("Name").press_sequentially("in a hurry")
        w.press("Enter")
        assert w.grid() == ("■■□■",)
    w.expect_grid("□□■□")
    w.expect_text("saved to saves/drawing-in a hurry.json")
    saved = (lab.folder / "saves/drawing-in a hurry.json").read_bytes()
    assert json.loads(saved)["grid"] == ["□□■□"]


def test_a_size_that_is_no_whole_number_is_refused(show):
    w = show("widgets.editor(grid=['■□'])")
    rows = w.output.get_by_label("Rows")
    rows.click(click_count=3)
    w.page.keyboard.type("7.5\n")
    w.expect_text("whole number from 1 to 100, not 7.5")
    expect(rows).to_have_value("1")
    w.expect_grid("■□")


def test_open_lists_a_drawing_that_came_later(show, lab):
    w = show("widgets.editor()")
    (lab.folder / "saves").mkdir(exist_ok=True)
    saved = json.dumps({"format": 1, "grid": ["■□", "■■"]})
    (lab.folder / "saves/drawing-later.json").write_text(saved, "utf-8")
    w.output.get_by_role("combobox").hover()
    w.output.get_by_role("combobox").select_option("Saved: later")
    w.expect_grid("■□", "■■")


def test_two_players_show_one_game(show, notebook, lab):
    one = show("widgets.player('key')")
    other = Shown(notebook, notebook.run(2, "widgets.player('key')"))
    for column, player in enumerate([one, other, one]):
        player.cell(0, column).click()
    wait_until(lambda: one.grid()[0][:3] == other.grid()[0][:3] == "■■■", "both to show it")
    assert [path.name for path in lab.folder.glob("saves/game-key*")] == ["game-key.json"]


def test_a_widget_whose_script_was_slow_to_load_still_hears_from_python(show, notebook):
    hurry = "() => { window.timeout = AbortSignal.timeout; AbortSignal.timeout = () => %s }"
    notebook.page.evaluate(hurry % "timeout.call(AbortSignal, 0)")  # anywidget's time limit
    try:
        w = show("widgets.editor('slow', ['■□'])")
    finally:
        notebook.page.evaluate("() => { AbortSignal.timeout = timeout }")
    expect(w.output.get_by_label("Name")).to_have_value("slow")
    w.click("Invert")
    w.expect_grid("□■")
    expect(w.caption).to_contain_text("Exactly one solution")


@pytest.mark.parametrize("end", ENDS)
def test_a_widget_without_a_kernel_says_so_and_its_drawing_comes_back(show, notebook, end):
    w = show(f"widgets.editor('{end}', ['□□□'])")
    imports = "from course_lib.widgets.web_page import serve\nfrom flask import Flask"
    page = Shown(notebook, notebook.run(2, f"{imports}\nserve(Flask('empty'))"))
    w.cell(0, 0).click()
    w.expect_grid("■□□")
    cells = notebook.sources()
    notebook.page.evaluate(f"() => {{ {ENDS[end]} }}")
    for stopped in w, page:
        stopped.expect_text("Run its cell again")
    expect(w.output.get_by_text("Every change is saved")).to_be_hidden()
    expect(page.output.locator("[inert] iframe")).to_have_count(1)
    cell = w.output.locator("[role=gridcell]").last
    cell.scroll_into_view_if_needed()
    cell.click(force=True)
    w.press("ArrowRight", "Space", "Control+z")
    assert w.output.locator("[data-state=filled]").count() == 1
    assert notebook.sources() == cells
    if end == "shutdown":
        w.page.evaluate(f"() => {{ {PANEL}.sessionContext.changeKernel({{name: 'python3'}}) }}")
    notebook.wait_for_kernel()
    show(f"widgets.editor('{end}', ['□□□'])").expect_grid("■□□")
