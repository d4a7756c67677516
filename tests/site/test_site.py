"""The browser edition, built once and served under a sub-path. One visitor takes every test."""

import csv
import os
import re
import shutil
import subprocess
import symtable
import sys
import warnings
from html.parser import HTMLParser
from urllib.parse import parse_qs, unquote, urlsplit

import nbformat
import pytest
from playwright.sync_api import expect
from typer.testing import CliRunner

from course_lib.cli import app
from course_lib.exercises import find, lessons
from course_lib.teaching.publishing.build import read_lesson
from course_lib.teaching.publishing.lesson_files import SOLVED
from tests.lab import PATIENCE
from tests.site.local_pyodide import local_pyodide
from tests.site.visitor import SiteNotebook, serving, visiting
from tests.test_jupyterhub import PAGE

pytestmark = pytest.mark.site
expect.set_options(timeout=PATIENCE * 1000)

ANSWER = "def check_row(row):\n    return [len(run) for run in {} if run]\n\n\ncheck(check_row)"
ABSENT = re.compile(r"^(?:import|from) (?:matplotlib|PIL)\b.*", re.MULTILINE)


def course(*arguments):
    return CliRunner().invoke(app, [str(argument) for argument in arguments])


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    if not shutil.which("npm"):
        give_up = pytest.fail if os.environ.get("CI") else pytest.skip
        give_up("The site's tests need npm, to get Pyodide")
    folder = tmp_path_factory.mktemp("host") / "some one/puzzles"
    course("new-pack", pack := tmp_path_factory.mktemp("private") / "exam")
    every_lesson = [f"--lesson={lesson.name}" for lesson in lessons()]
    result = course("site", folder, *every_lesson, "--pack", pack, "--pyodide", local_pyodide())
    assert result.exit_code == 0, result.output
    return folder


@pytest.fixture(scope="module")
def notebook(site, chromium):
    """Lesson 1, opened from the front page."""
    with (
        serving(site.parents[1]) as host,
        visiting(f"{host}some one/puzzles/", chromium) as page,
    ):
        page.get_by_role("link", name="Reading a row").click()
        yield SiteNotebook(page)


class Links(HTMLParser):
    def __init__(self, page):
        super().__init__()
        self.addresses, self.ids = [], set()
        self.feed(page.read_text("utf-8"))

    def handle_starttag(self, tag, attributes):
        self.addresses += [urlsplit(v) for name, v in attributes if name in ("href", "src")]
        self.ids |= {unquote(value) for name, value in attributes if name == "id"}


def test_every_link_and_picture_leads_somewhere(site):
    solved = [site / f"solved/{lesson.path}.html" for lesson in lessons()]
    pages = {page: Links(page) for page in [site / "index.html", *solved]}
    for page, links in pages.items():
        for link in (link for link in links.addresses if not link.scheme):
            target = (page.parent / unquote(link.path)).resolve() if link.path else page
            assert target.is_file(), (page, link)
            assert not link.fragment or unquote(link.fragment) in pages[target].ids, (page, link)
            for path in parse_qs(link.query).get("path", []):
                assert (site / "lite/files" / path).is_file(), (page, link)
    assert "data:image/png" in "".join(page.read_text("utf-8") for page in solved)
    assert pages[site / "index.html"].addresses[1].query == "path=00_start_here.ipynb"


@pytest.mark.browser
def test_lesson_1_from_a_wrong_answer_to_a_grade(notebook, tmp_path):
    notebook.run_cell_with("from course_lib import")
    stub = "check(check_row)"
    card = notebook.run_cell_with(stub, ANSWER.format("row.split('□')[:-1]"))
    expect(card).to_contain_text("Not yet")
    stepper = notebook.run_cell_with("debug(", "debug(check_row)")
    stepper.get_by_role("button", name="Next").click()
    expect(stepper.get_by_role("slider")).to_have_value("1")
    expect(stepper).to_contain_text("row.split")
    card = notebook.run_cell_with(stub, f"def check_row(row):\n    while True: pass\n{stub}")
    expect(card).to_contain_text("Not yet")
    card = notebook.run_cell_with(stub, ANSWER.format("row.split('□')"))
    expect(card).to_contain_text("Passed")
    heavy = "{'flask', 'numpy', 'pysat'} & __import__('sys').modules.keys()"
    assert notebook.evaluate(f"list({heavy})") == []

    notebook.reload()
    assert ANSWER.format("row.split('□')") in notebook.sources()
    assert "✓ check_row" in notebook.execute("import course_lib; course_lib.progress()")["text"]

    with notebook.page.expect_download() as download:
        notebook.page.get_by_text("Saved in this browser only").click()
    download.value.save_as(tmp_path / "ada" / download.value.suggested_filename)
    grade = ["grade", tmp_path / "ada", "--out", tmp_path / "results"]
    subprocess.run([sys.executable, "-m", "course_lib", *grade], check=True)
    [row] = csv.DictReader((tmp_path / "results/grades.csv").read_text("utf-8-sig").splitlines())
    assert (row["lesson"], float(row["score"])) == ("01_check_row", find("check_row").points)


@pytest.mark.browser
def test_the_player_and_the_editor_work_and_a_drawing_is_kept(notebook):
    def show(widget):
        output = notebook.run(1, f"from course_lib import widgets\nw = widgets.{widget}\nw")
        return output, output.get_by_role("gridcell")

    output, cells = show("player(['■■', '□■'])")
    for number in 0, 1, 3:
        cells.nth(number).click()
    expect(output).to_contain_text("Solved")

    output, cells = show("editor('my cat', ['■□□', '□□□'])")
    expect(output).to_contain_text("Exactly one solution")
    cells.nth(4).click()
    expect(output).to_contain_text("More than one solution")
    cells.nth(1).click()
    expect(output).to_contain_text("Exactly one solution")

    notebook.reload()
    show("editor('my cat')")
    assert notebook.evaluate("w.grid") == ["■■□", "□■□"]
    assert notebook.evaluate("__import__('os').listdir('/drive/saves')") == ["drawing-my cat.json"]


@pytest.mark.browser
def test_the_web_page_of_lesson_13_answers(notebook):
    page = notebook.run(1, PAGE).frame_locator("iframe")
    page.get_by_role("textbox").fill("TO + GO = OUT")
    page.get_by_role("button", name="Solve").click()
    expect(page.get_by_text("21 + 81 = 102")).to_be_visible()


@pytest.mark.browser
def test_a_pack_can_be_checked(notebook, site):
    cells = nbformat.read(site / "lite/files/exam.ipynb", as_version=4).cells
    results = [notebook.execute(cell.source) for cell in cells if cell.cell_type == "code"]
    assert [result["error"] for result in results if result["error"]] == []
    assert "Not attempted" in "".join(result["text"] for result in results)


@pytest.mark.browser
@pytest.mark.parametrize("lesson", list(lessons()), ids=lambda lesson: lesson.name)
def test_a_solved_lesson_runs_and_passes(notebook, lesson):
    """Cells that need matplotlib or pillow are reported as not run: see local_pyodide.py."""
    notebook.execute(f"%reset -f\n%cd -q /drive/{lesson.path.rpartition('/')[0]}")
    told, not_run, lacking = "", [], {"matplotlib", "PIL"}
    for cell in read_lesson(lesson, SOLVED).cells:
        if cell.cell_type != "code":
            continue
        imports = "\n".join(ABSENT.findall(cell.source))
        lacking |= names_bound(imports)
        result = notebook.execute(ABSENT.sub("", cell.source))
        told += result["text"]
        wanted = re.findall(r"(?:No module named|: name) '(\w+)", result["error"])
        if lacking.intersection(wanted):
            lacking |= names_bound(cell.source)
            not_run.append(cell.id)
        elif "raises-exception" not in cell.metadata.get("tags", []):
            assert not result["error"], f"{result['error']}\n{cell.source}"
    assert [e.name for e in lesson.exercises if f"Passed: {e.name}" not in told] == [], told
    if not_run:
        warnings.warn(f"Not run, for want of matplotlib or pillow: {not_run}", stacklevel=1)


def names_bound(source):
    symbols = symtable.symtable(source, "<cell>", "exec").get_symbols()
    return {symbol.get_name() for symbol in symbols if symbol.is_local()}
