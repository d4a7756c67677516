import json

import pytest

from course_lib.teaching.publishing.lesson_files import NOTEBOOKS
from course_lib.teaching.submissions.collect import collect
from course_lib.teaching.submissions.notebook_file import handouts
from tests.teaching.making import LESSON, RIGHT, cells, notebook, write

GOOD = notebook()
SECOND = notebook(handouts()["02_letters_to_digits"].notebook.code)


def older_format():
    sheet = {"cells": [{"cell_type": "code", "input": cell.splitlines(True)} for cell in cells()]}
    return json.dumps({"metadata": {}, "nbformat": 3, "worksheets": [sheet]})


@pytest.mark.parametrize(
    "content",
    [
        GOOD.encode("utf-8-sig"),
        GOOD.encode("utf-16"),
        GOOD.encode("utf-16-be"),
        GOOD.replace("\\n", "\\r\\n"),
        GOOD.replace('"nbformat"', '"metadata": {"kernelspec": {"name": "conda-é"}}, "nbformat"'),
        GOOD.encode().replace(b'"nbformat"', b'"damaged": "\xff", "nbformat"'),
        older_format(),
    ],
    ids=["BOM", "UTF-16", "UTF-16 bare", "CRLF", "another kernel", "a bad byte", "format 3"],
)
def test_a_notebook_reads_the_same_however_it_was_saved(tmp_path, content):
    (submission,) = collect(write(tmp_path, {"ada": content}))
    assert submission.code == tuple(cells())


def test_the_content_names_the_lesson(tmp_path):
    two = sorted(NOTEBOOKS.glob("1_beginner/0[12]_*.ipynb"))
    both = json.dumps(
        {"cells": [c for path in two for c in json.loads(path.read_bytes())["cells"]]}
    )
    files = {
        f"ada/{LESSON}.ipynb": SECOND,
        "bo/x.ipynb": notebook([RIGHT["check_row"]]),
        "cy/x.ipynb": both,
        "di/x.ipynb": notebook([*json_code(SECOND), RIGHT["check_row"], RIGHT["first_run"]]),
    }
    assert [(one.student.name, one.lesson[:2]) for one in collect(write(tmp_path, files))] == [
        ("ada", "02"), ("bo", "01"), ("cy", "01"), ("cy", "02"), ("di", "02"),
    ]  # fmt: skip


def json_code(text):
    return [cell["source"] for cell in json.loads(text)["cells"]]
