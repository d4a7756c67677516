"""`course grade` and `course check`, as an instructor runs them."""

import json
import os
import shutil
import signal
import subprocess
import time

import psutil
import pytest
from typer.testing import CliRunner

from course_lib.cli import app
from tests.accessibility import violations
from tests.teaching.classes import moodle
from tests.teaching.making import (
    BLANK,
    COURSE,
    DROPS_LAST_RUN,
    LESSON,
    course,
    notebook,
    table,
    write,
    zipped,
)

MARKUP = "<img src=x onerror=alert(1)>"
SHOUTS = f"def count_filled(row):\n    print('\\x1b[2J\\ud800{MARKUP}')\n    return '{MARKUP}'"
FORGED = json.loads(BLANK)
for cell in FORGED["cells"]:
    cell["outputs"] = [{"output_type": "stream", "name": "stdout", "text": "✓ Passed: check_row"}]
    cell["metadata"] = {"nbgrader": {"grade": True, "points": 100}}
CLASS = {
    "José Núñez_11_assignsubmission_file/x.ipynb": notebook(),
    "bo_12_assignsubmission_file/x.ipynb": notebook(check_row=DROPS_LAST_RUN),
    "Bo_13_assignsubmission_file/x.ipynb": json.dumps(FORGED),
    "=1+1_14_assignsubmission_file/x.ipynb": notebook()[:-50],
    f"{MARKUP}_15_assignsubmission_file/x.ipynb": notebook(count_filled=SHOUTS),
    "007_16_assignsubmission_file/x.pdf": "%PDF",
}
BOOK = "Identifier,Full name,Grade\nParticipant 11,Ada,\n"


@pytest.fixture(scope="module")
def graded(tmp_path_factory):
    folder = write(tmp_path_factory.mktemp("class"), {"class.zip": zipped(CLASS)})
    run = course("grade", "class.zip", "--out", "out", cwd=folder)
    assert run.returncode == 0, run.stderr
    return folder / "out", run.stdout


def test_grades_have_a_row_for_everyone_and_names_stay_text(graded):
    out, _ = graded
    header = b"\xef\xbb\xbfstudent,lesson,score,max_score,status,file\r\n"
    assert (out / "grades.csv").read_bytes().startswith(header)
    assert [list(row.values())[:5] for row in table(out / "grades.csv")] == [
        ["'007", LESSON, "", "6", "not graded: no notebook was handed in"],
        [MARKUP, LESSON, "5", "6", "graded"],
        ["'=1+1", LESSON, "", "6", "not graded: the notebook is damaged or cut off at line 1"],
        ["bo (12)", LESSON, "3", "6", "graded"],
        ["Bo (13)", LESSON, "0", "6", "graded"],
        ["José Núñez", LESSON, "6", "6", "graded"],
    ]
    points = {row.pop("student"): row for row in table(out / "points.csv")}
    assert points["bo (12)"] == dict(
        count_filled="1", first_run="1", check_row="0", row_matches="1"
    )
    assert set(points["'=1+1"].values()) == {""}


def test_the_run_tells_its_protection_and_its_seed(graded):
    out, said = graded
    assert said.startswith("Protection: ")
    assert f"Seed: {(out / 'seed.txt').read_text()}" in said


@pytest.mark.browser
def test_the_pages_show_students_text_as_text(graded, chromium):
    out, _ = graded
    assert len({path.name.casefold() for path in (out / "feedback").iterdir()}) == len(CLASS)
    with chromium.new_page() as page:
        page.goto((out / "report.html").as_uri())
        report = page.inner_text("body")
        assert "Not graded: the notebook is damaged" in report
        assert "right edge is lost" in report
        assert "50% 2 of 4" in page.inner_text("tr:has(code:text-is('check_row'))")
        assert page.locator("img, script, link").count() == 0
        page.set_viewport_size({"width": 360, "height": 700})
        assert page.evaluate("document.documentElement.scrollWidth") == 360
        page.get_by_role("link", name=MARKUP).last.click()
        page.wait_for_url("**/feedback/*")
        assert page.inner_text("h1") == f"Feedback for {MARKUP}"
        assert f"'{MARKUP}'" in page.inner_text(".exercise")
        assert page.evaluate("document.documentElement.scrollWidth") == 360
        assert page.locator("img, script, link").count() == 0


@pytest.mark.browser
@pytest.mark.parametrize("theme", ["light", "dark"])
def test_the_pages_are_accessible(graded, chromium, theme):
    with chromium.new_page(color_scheme=theme) as page:
        for name in "report.html", "feedback/bo_12.html":
            page.goto((graded[0] / name).as_uri())
            assert violations(page) == []


def test_a_rerun_grades_only_what_changed(graded, tmp_path):
    out = shutil.copytree(graded[0], tmp_path / "out")
    write(tmp_path, {"class.zip": zipped(CLASS | {moodle("Cy", 17): notebook(first_run=None)})})
    assert "1 graded, 4 unchanged" in course("grade", tmp_path / "class.zip", "--out", out).stdout
    said = course("grade", tmp_path / "class.zip", "--out", out, "--seed", 5).stdout
    assert "5 graded, 0 unchanged" in said
    assert (out / "seed.txt").read_text() == "5\n"


@pytest.mark.skipif(os.name == "nt", reason="needs POSIX signals")
@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_an_interruption_keeps_results_and_leaves_no_process(tmp_path, stop):
    endless = notebook(count_filled="def count_filled(row):\n    return sum(range(10**12))")
    write(tmp_path, {"in/ada.ipynb": notebook(), "in/bo.ipynb": endless})
    command = [*COURSE, "grade", "in", "--out", "in/out", "--jobs", "1"]
    with subprocess.Popen(command, cwd=tmp_path, stdout=subprocess.DEVNULL) as run:
        started = []
        while not started:
            assert run.poll() is None
            time.sleep(0.1)
            if list(tmp_path.glob("in/out/.results/*.json")):
                started = psutil.Process(run.pid).children(recursive=True)
        run.send_signal(stop)
        try:
            assert run.wait(60) == 130
        finally:
            run.kill()
    _, alive = psutil.wait_procs(started, timeout=1)
    assert [process for process in alive if process.status() != psutil.STATUS_ZOMBIE] == []
    assert not (tmp_path / "in/out/grades.csv").exists()
    write(tmp_path, {"in/bo.ipynb": BLANK})
    assert "1 graded, 1 unchanged, 0 not" in course(*command[3:], cwd=tmp_path).stdout


def test_without_a_sandbox_grading_needs_consent_and_its_results_are_not_reused(tmp_path):
    write(tmp_path, {"in/ada.ipynb": notebook()})
    bare = {"cwd": tmp_path, "env": os.environ | {"PATH": str(tmp_path)}}
    refused = course("grade", "in", "--out", "out", **bare)
    assert (refused.returncode, "--no-sandbox" in refused.stderr) == (1, True)
    assert not (tmp_path / "out").exists()
    assert course("check", "in/ada.ipynb", **bare).returncode == 0
    assert "1 graded" in course("grade", "in", "--out", "out", "--no-sandbox", **bare).stdout
    assert "NO SANDBOX" in (tmp_path / "out/report.html").read_text("utf-8")
    said = course("grade", "in", "--out", "out", "--no-sandbox", cwd=tmp_path).stdout
    assert ("1 unchanged" in said) == ("NO SANDBOX" in said)


def test_check_exits_0_only_on_full_marks(tmp_path):
    write(tmp_path, {"good.ipynb": notebook(), "bad.ipynb": notebook(count_filled=SHOUTS)})
    good = course(
        "check", "good.ipynb", cwd=tmp_path, env=os.environ | {"PYTHONIOENCODING": "ascii"}
    )
    assert (good.returncode, good.stderr) == (0, "")
    assert "good.ipynb: 6/6" in good.stdout
    bad = course("check", "bad.ipynb", cwd=tmp_path)
    assert bad.returncode == 1
    assert "Not yet: count_filled" in bad.stdout
    assert "\x1b" not in bad.stdout
    absent = course("check", "absent.ipynb", cwd=tmp_path)
    assert absent.returncode == 1
    assert "absent.ipynb: not graded" in absent.stdout


def test_check_finds_a_module_beside_the_notebook(tmp_path):
    answer = "from helpers import tally\ndef count_filled(row):\n    return tally(row)"
    helpers = "def tally(row):\n    return row.count('■')"
    write(tmp_path, {"x.ipynb": notebook(count_filled=answer), "helpers.py": helpers})
    assert "x.ipynb: 6/6" in course("check", "x.ipynb", cwd=tmp_path).stdout


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("absent --out out", "Can't use absent"),
        ("bad.zip --out out", "bad.zip: the zip is damaged"),
        ("empty --out out", "no notebooks"),
        ("in --out in", "--out must not be"),
        ("in --out bad.zip", "Can't use bad.zip"),
        ("in --out out --gradebook bad.zip", "bad.zip: it is neither"),
        ("in --out out --gradebook book.csv --lesson 77", "no lesson '77'"),
        ("in --out out --column Quiz", "--gradebook"),
        ("in --out out --lesson 1/2 --lesson 2", "named in two"),
        ("in --out out --roster absent.csv", "absent.csv"),
        ("in --out out --pack absent", "absent"),
    ],
)
def test_bad_arguments_are_refused_before_any_work(tmp_path, monkeypatch, arguments, message):
    files = {"in/ada.ipynb": BLANK, "bad.zip": "x", "empty/.keep": "", "book.csv": BOOK}
    monkeypatch.chdir(write(tmp_path, files))
    run = CliRunner().invoke(app, ["grade", *arguments.split()])
    assert run.exit_code == 1
    assert message in run.stderr
    assert not (tmp_path / "out").exists()
