"""The stepper in a real JupyterLab."""

from playwright.sync_api import expect

HELPER = "def is_filled(cell):\n    print('<b>', cell)\n    return cell == '■'"
ANSWER = """

def filled_in(row):
    count = 0
    for i in range(len(row)):
        count += is_filled(row[i])
    return count
from course_lib import debug
debug(filled_in, '□■')"""


def test_keys_buttons_and_slider_work_without_the_kernel_and_spare_the_notebook(lab):
    notebook = lab.new(HELPER, ANSWER)
    notebook.run(0)
    stepper = notebook.run(1).locator(".stepper")
    line, keys = stepper.locator(".st-now .st-number"), notebook.page.keyboard
    stepper.get_by_role("button", name="Next").click()
    expect(line).to_have_text("4")  # the blank lines at the top count
    notebook.restart()
    for key in "ArrowRight", "ArrowRight", "d", "d", "x", "a":
        keys.press(key)
    expect(stepper.locator(".st-changed")).to_have_text("i0")
    expect(stepper.locator(".st-picked")).to_have_count(1)
    keys.press("ArrowRight")
    expect(stepper.locator(".st-heading")).to_contain_text(["is_filled('□')", "waits at line 6"])
    keys.press("ArrowLeft")
    keys.press("ArrowDown")
    expect(line).to_have_text("5")
    expect(stepper.locator(".st-printed")).to_have_text("<b> □")
    keys.press("End")
    expect(stepper.get_by_role("status")).to_have_text("filled_in('□■') returns1")
    stepper.get_by_role("slider").fill("0")
    expect(line).to_have_text("3")
    stepper.get_by_text("return count").click()
    expect(line).to_have_text("7")
    assert notebook.sources() == [HELPER, ANSWER]
    notebook.close()
