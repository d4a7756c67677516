"""Lesson 13's page in real JupyterLab."""

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.browser

IMPORTS = """
from course_lib.solutions.lesson13 import create_app
from course_lib.widgets.web_page import serve, stop_serving
"""
LARGER_APP = f"""{IMPORTS}
from flask import Response, request

app = create_app()

@app.route('/more')
def more():
    return '''<link rel=stylesheet href=style.css> <a href="/">Home</a> <p id=fetched></p>
    <form action=/echo><input name=word value=né><button>Echo</button></form>
    <script>fetch('echo?word=hello').then(r => r.text()).then(t => fetched.append(t))</script>'''

@app.route('/style.css')
def style():
    return Response('p {{ color: rgb(1, 2, 3) }}', mimetype='text/css')

@app.route('/echo')
def echo():
    return request.args['word'].upper()

@app.route('/error')
def error():
    return 1 / 0
"""


def visit(w, path):
    w.output.get_by_label("Address").fill(path)
    w.press("Enter")


def test_the_form_is_answered_until_the_page_is_stopped(show, notebook):
    w = show("serve(create_app())", before=IMPORTS)
    page, cells = w.output.frame_locator("iframe"), notebook.sources()
    page.get_by_role("textbox").fill("TO + GO = OUT")
    page.get_by_role("button", name="Solve").click()
    expect(page.get_by_text("21 + 81 = 102")).to_be_visible()
    w.expect_text("POST / → 200 OK")
    w.press("Control+z", "d", "d")
    assert notebook.sources() == cells
    notebook.evaluate("stop_serving()")
    expect(w.output.locator(".pw-frame")).to_have_attribute("inert", "")
    w.click("Start")
    w.expect_text("GET / → 200 OK")


def test_links_styles_fetch_and_errors_work_in_a_sandbox(show):
    w = show("serve(app)", before=LARGER_APP)
    page = w.output.frame_locator("iframe")
    visit(w, "/more")
    expect(page.get_by_text("HELLO")).to_have_css("color", "rgb(1, 2, 3)")
    assert page.locator("body").evaluate("() => origin") == "null"
    page.get_by_role("button", name="Echo").click()
    expect(page.get_by_text("NÉ")).to_be_visible()
    expect(w.output.get_by_label("Address")).to_have_value("/echo?word=né")
    visit(w, "error")
    expect(w.output.locator(".puzzle-message")).to_contain_text("return 1 / 0")
    visit(w, "/more")
    page.get_by_role("link", name="Home").click()
    expect(page.get_by_role("heading")).to_have_text("Cryptarithm solver")
