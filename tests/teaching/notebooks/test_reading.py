import json

import pytest

from course_lib.storage import NOTEBOOKS
from course_lib.teaching.notebooks.handouts import lessons_in
from course_lib.teaching.notebooks.reading import read_notebook
from tests.teaching.classes import SECOND, blank, run
from tests.teaching.making import RIGHT, cells, notebook, write

GOOD = notebook()
CONFLICT = "<<<<<<< HEAD\nx = 1\n=======\nx = 2\n>>>>>>> theirs\n"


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
        older_format(),
    ],
    ids=["BOM", "UTF-16", "UTF-16 bare", "CRLF", "another kernel", "format 3"],
)
def test_a_notebook_reads_the_same_however_it_was_saved(content):
    data = content if isinstance(content, bytes) else content.encode()
    assert read_notebook(data).code == tuple(cells())


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (GOOD.encode("gbk", "replace"), "line 1 of the file is not UTF-8"),
        (notebook(["# ряд"]).encode("cp1251"), "not UTF-8"),
        (GOOD.replace("[", f"[\n{CONFLICT}", 1), "git's conflict markers"),
        (notebook([*cells(), CONFLICT]), "git's conflict markers"),
        (GOOD[:-9], "cut off"),
    ],
    ids=["GBK", "cp1251", "git", "nbdime", "cut off"],
)
def test_what_cannot_be_read_gets_no_score(tmp_path, content, words):
    done = run(write(tmp_path, {"ada.ipynb": content}), "check ada.ipynb")
    assert done.exit_code == 1 and words in done.output and "/6" not in done.output


def test_the_content_names_the_lesson():
    two = sorted(NOTEBOOKS.glob("1_beginner/0[12]_*.ipynb"))
    both = {"cells": [c for path in two for c in json.loads(path.read_bytes())["cells"]]}
    second = read_notebook(blank(SECOND).encode()).code
    texts = [
        blank(SECOND),
        notebook([RIGHT["check_row"]]),
        json.dumps(both),
        notebook([*second, RIGHT["check_row"], RIGHT["first_run"]]),
        notebook(["print(1)"]),
    ]
    found = [[name[:2] for name in lessons_in(read_notebook(text.encode()))] for text in texts]
    assert found == [["02"], ["01"], ["01", "02"], ["02"], []]


def test_a_review_is_only_practice(tmp_path):
    content = json.loads(notebook([RIGHT["check_row"]])) | {"metadata": {"course_review": "x"}}
    done = run(write(tmp_path, {"ada.ipynb": json.dumps(content)}), "check ada.ipynb")
    assert "a review, which has no points" in done.output
