"""axe-core on every widget and on the cards, in real JupyterLab and in both themes."""

import pytest
from PIL import Image

from tests.accessibility import violations

pytestmark = pytest.mark.browser

SETUP = """
from flask import Flask
from course_lib import check, debug, hint, nonogram, predict, progress, solution, widgets
from course_lib.widgets.web_page import serve

def check_row(row):
    runs = [len(run) for run in row.split("□") if run]
    print(runs)
    return runs[1:]

def count_cells(height, width):
    return height * width

app = Flask("app")
app.get("/")(lambda: "<html lang=en><title>Hello</title><main><h1>Hello</h1></main>")
game, board = widgets.player(["■■■", "□■□", "■□■"]), widgets.board()
game.grid = ["■■■", "■■?", "???"]  # a finished clue, and a wrong one
"""
# The source of a cell, and some words that it shows when it is ready.
CELLS = {
    "widgets.Grid(['■?□'], mode='cycle')": "Undo",
    "widgets.row_lab(check_row)": "differs",
    "widgets.editor(grid=['■□', '□■'], make_clues=lambda grid: ([[1], [2]], [[1], [1]]))": "Rows",
    "game": "can't fit",
    "widgets.player()": "Hint",
    "widgets.replay('heart')": "Next",
    "board": "A digit for",
    "widgets.board('A * B = 12')": "Search tree",
    "widgets.upload_picture()": "Upload",
    "serve(app)": "200 OK",
    "debug(check_row)": "Step 1 of",
    "check(check_row)": "check_row",
    "check(count_cells)": "Passed",
    "hint(check_row)": "Hint",
    "solution(count_cells)": "return",
    "predict('first_guess', guess=10);": "range",
    "progress()": "Start here",
}
# An element's colour as it shows on the notebook, and the notebook's own.
COLOURS = """element => {
    const pen = new OffscreenCanvas(1, 1).getContext("2d");
    const paint = (colour, opacity) => {
        [pen.fillStyle, pen.globalAlpha] = [colour, opacity];
        pen.fillRect(0, 0, 1, 1);
        return [...pen.getImageData(0, 0, 1, 1).data];
    };
    const { color, opacity } = getComputedStyle(element);
    const paper = getComputedStyle(element.closest(".jp-Notebook")).backgroundColor;
    return [paint(paper, 1), paint(color, Number(opacity))];
}"""


def luminance(colour):
    """As WCAG defines it."""
    light = [c / 3294 if c <= 10 else ((c / 255 + 0.055) / 1.055) ** 2.4 for c in colour[:3]]
    return 0.2126 * light[0] + 0.7152 * light[1] + 0.0722 * light[2]


@pytest.fixture(scope="module")
def outputs(lab, tmp_path_factory):
    """The notebook and its outputs, with the widgets in states that show most of their parts."""
    notebook = lab.new(SETUP, *CELLS)
    notebook.run_all()
    shown = {source: notebook.output(n) for n, source in enumerate(CELLS, 1)}
    for source, words in CELLS.items():
        shown[source].get_by_text(words).first.wait_for(state="attached")
    editor, board, tree = (shown[list(CELLS)[n]] for n in (2, 6, 7))
    Image.radial_gradient("L").save(photo := tmp_path_factory.mktemp("photo") / "photo.png")
    editor.locator("[type=file]").set_input_files(photo)
    editor.get_by_text("Threshold").wait_for()
    board.get_by_role("application").press_sequentially("d7e5y2s7")
    board.get_by_text("can't share").wait_for()
    tree.get_by_role("button", name="Search tree").click()
    tree.get_by_role("button", name="Next").click()
    tree.get_by_text("Try 1 of").wait_for()
    shown["debug(check_row)"].get_by_role("slider").fill("2")
    yield notebook, shown
    notebook.set_theme("Light")
    notebook.close()


@pytest.mark.parametrize("theme", ["Light", "Dark"])
def test_no_widget_or_card_breaks_a_rule(outputs, theme):
    notebook, shown = outputs
    notebook.set_theme(theme)
    assert violations(notebook.page.locator(".jp-Notebook .jp-Cell-outputArea")) == []
    # axe-core does not judge the contrast of a single digit.
    clue = shown["game"].locator(".pg-clues .done").first
    ink, paper = sorted(map(luminance, clue.evaluate(COLOURS)))
    assert (paper + 0.05) / (ink + 0.05) >= 4.5
