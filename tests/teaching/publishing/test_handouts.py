"""`course init` and `course update`, as an instructor and a learner use them."""

import json
import random
import re
import shutil
import zipfile
from pathlib import Path

import nbformat
import pytest
from nbformat.sign import NotebookNotary
from typer.testing import CliRunner

from course_lib import storage
from course_lib.cli import app
from course_lib.teaching.publishing import editions, lesson_files, updating
from course_lib.teaching.publishing.editions import text_of
from course_lib.teaching.publishing.merging import Merge

FIRST_EDITION = Path(__file__).with_name("first_edition_01.json")  # lesson 1 as first released
SECOND_EDITION = Path(__file__).with_name("second_edition.zip")  # lessons since rewritten
LESSON = "1_beginner/01_check_row.ipynb"
ANSWER = "def check_row(row):\n    return [len(run) for run in row.replace('□', ' ').split()]"


def course(*arguments):
    return CliRunner().invoke(app, [str(argument) for argument in arguments])


def cell(text, name=None, kind="code"):
    code = {"outputs": [], "execution_count": None} if kind == "code" else {}
    return {"cell_type": kind, "source": text, "metadata": {}, "id": name or "mine", **code}


def texts(path):
    return [text_of(each) for each in editions.read(path)["cells"]]


def edit(path, change):
    notebook = editions.read(path)
    change(notebook["cells"])
    path.write_bytes(editions.as_bytes(notebook))


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def links(folder):
    return {
        (path.parent / link).resolve()
        for path in folder.rglob("*.ipynb")
        for link in re.findall(r"\]\(([^):#]+\.ipynb)", "\n".join(texts(path)))
    }


@pytest.fixture(autouse=True)
def signatures(tmp_path_factory, monkeypatch):
    monkeypatch.setenv("JUPYTER_DATA_DIR", str(tmp_path_factory.mktemp("jupyter")))


@pytest.fixture
def source(tmp_path_factory, monkeypatch):
    """An instructor's own copy of the lessons."""
    folder = tmp_path_factory.mktemp("course") / "notebooks"
    shutil.copytree(lesson_files.NOTEBOOKS, folder, ignore=shutil.ignore_patterns("solutions"))
    for module in lesson_files, updating:
        monkeypatch.setattr(module, "NOTEBOOKS", folder)
    return folder


def test_a_week_at_a_time(tmp_path, monkeypatch):
    assert course("init", tmp_path, "--lesson", 3).exit_code == 0
    [third] = tmp_path.rglob("*.ipynb")
    assert third.name == "03_clue_generation.ipynb"
    assert links(tmp_path) <= {third}
    monkeypatch.delenv("COURSE_HOME")
    monkeypatch.chdir(third.parent)
    assert storage.home() == tmp_path

    result = course("init", tmp_path, "--lesson", "04", "--lesson", "line_logic")
    assert "2 added" in result.output
    assert "new edition" not in result.output
    assert "](04_pictures_to_puzzles.ipynb" in third.read_text("utf-8")
    assert all(link.exists() for link in links(tmp_path))


def test_a_later_week_leaves_a_begun_notebook_alone(tmp_path):
    course("init", tmp_path, "--lesson", 1)
    edit(tmp_path / LESSON, lambda cells: cells.append(cell(ANSWER)))
    begun = (tmp_path / LESSON).read_bytes()
    course("init", tmp_path, "--lesson", 2)
    assert (tmp_path / LESSON).read_bytes() == begun
    course("update", tmp_path)
    assert "](02_letters_to_digits.ipynb" in (tmp_path / LESSON).read_text("utf-8")


def test_an_unknown_lesson_is_refused_before_anything_is_written(tmp_path):
    result = course("init", tmp_path / "week", "--lesson", 1, "--lesson", 99)
    assert result.exit_code == 1
    assert "no lesson '99'" in result.output
    assert not (tmp_path / "week").exists()


@pytest.mark.parametrize("ids", ["kept", "lost", "renumbered"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_notebook_of_the_first_release_is_updated(tmp_path, source, ids, encoding):
    edit(source / LESSON, lambda cells: cells.insert(1, cell("News.", "news", "markdown")))
    course("init", tmp_path)
    wanted, notebook = texts(tmp_path / LESSON), editions.read(FIRST_EDITION)
    notebook["cells"][22]["source"] = ANSWER
    for number, each in enumerate(notebook["cells"]):
        each["id"] = str(number) if ids == "renumbered" else each["id"]
        if ids == "lost":
            del each["id"]
    (tmp_path / LESSON).write_text(json.dumps(notebook), encoding)
    before = (tmp_path / LESSON).read_bytes()

    assert "course update" in course("init", tmp_path).output
    assert "Cells added" in course("update", tmp_path).output
    stub = re.compile(r"^check\(check_row\)", re.MULTILINE)
    assert texts(tmp_path / LESSON) == [ANSWER if stub.search(text) else text for text in wanted]
    nbformat.validate(editions.read(tmp_path / LESSON))
    assert (tmp_path / "old_editions/01_check_row.1.ipynb").read_bytes() == before

    after = contents(tmp_path)
    assert "Updated" not in course("update", tmp_path).output
    assert "course update" not in course("init", tmp_path).output
    assert contents(tmp_path) == after


def test_one_correction_after_another_reaches_a_notebook_wherever_it_is(tmp_path, source):
    course("init", tmp_path / "handout", "--lesson", 1)
    mine = Path(shutil.copy(tmp_path / "handout" / LESSON, tmp_path))
    shutil.rmtree(tmp_path / "handout")
    edit(mine, lambda cells: cells.append(cell(ANSWER)))
    rest = texts(mine)[1:]
    for title in "# A tpyo", "# A typo":
        edit(source / LESSON, lambda cells, title=title: cells[0].update(source=title))
        assert "Cells updated: 1\n" in course("update", tmp_path).output
        assert texts(mine) == [title, *rest]
    assert len(list((tmp_path / "old_editions").iterdir())) == 2


@pytest.mark.parametrize("content", ["", "{", "[]", '{"cells": 1}'])
def test_a_file_that_cannot_be_updated_is_named_and_left(tmp_path, content):
    (tmp_path / "00_start_here.ipynb").write_text(content)
    shutil.copy(FIRST_EDITION, tmp_path / "01_check_row.ipynb")
    result = course("update", tmp_path)
    assert result.exit_code == 1
    assert "00_start_here.ipynb was left as it is" in result.output
    assert (tmp_path / "00_start_here.ipynb").read_text() == content
    assert (tmp_path / "old_editions/01_check_row.1.ipynb").exists()


@pytest.mark.parametrize("has_record", [True, False], ids=["handed out", "from the repository"])
@pytest.mark.parametrize("lesson", zipfile.ZipFile(SECOND_EDITION).namelist())
def test_a_rewritten_lesson_merges_whole(tmp_path, lesson, has_record):
    def outline(sources):
        checked = [re.findall(r"^check\((\w+)\)\s*\Z", text, re.MULTILINE) for text in sources]
        return [names or text for names, text in zip(checked, sources)]

    course("init", tmp_path)
    wanted, notebook = (
        texts(tmp_path / lesson),
        json.loads(zipfile.ZipFile(SECOND_EDITION).read(lesson)),
    )
    if has_record:
        notebook = editions.with_record(notebook, notebook["cells"])
    answers = [
        c for c in notebook["cells"] if "    ...\n" in c["source"] and "check(" in text_of(c)
    ]
    for answer in answers:
        answer["source"] = text_of(answer).replace("    ...\n", "    return 'mine'\n")
    (tmp_path / lesson).write_bytes(editions.as_bytes(notebook))

    assert course("update", tmp_path / lesson).exit_code == 0
    assert outline(texts(tmp_path / lesson)) == outline(wanted)
    assert answers
    assert all(answer in editions.read(tmp_path / lesson)["cells"] for answer in answers)


@pytest.mark.parametrize(
    "name",
    ["1_beginner_01_check_row.ipynb", "01_check_row (1).ipynb", "16_kakuro.ipynb"],
)
@pytest.mark.parametrize("given", ["file", "folder"])
def test_a_lesson_is_told_by_its_content(tmp_path, name, given):
    course("init", tmp_path / "new", "--lesson", 1)
    (tmp_path / "downloads").mkdir()
    mine = Path(shutil.copy(FIRST_EDITION, tmp_path / "downloads" / name))
    assert "Updated" in course("update", mine if given == "file" else mine.parent).output
    assert texts(mine) == texts(tmp_path / "new" / LESSON)


def test_a_notebook_that_is_no_lesson_is_not_called_up_to_date(tmp_path):
    scratch = tmp_path / "01_check_row.ipynb"
    nbformat.write(nbformat.v4.new_notebook(), scratch)
    edit(scratch, lambda cells: cells.append(cell(f"{ANSWER}\ncheck(check_row)")))
    before, result = contents(tmp_path), course("update", tmp_path)
    assert (result.exit_code, contents(tmp_path)) == (1, before)
    assert "too few of the cells" in result.output
    assert "up to date" not in result.output


@pytest.mark.parametrize("is_trusted", [True, False])
def test_an_update_keeps_trust_and_permissions(tmp_path, is_trusted):
    mine, notebook = tmp_path / "mine.ipynb", nbformat.read(FIRST_EDITION, as_version=4)
    picture = nbformat.v4.new_output("display_data", {"text/html": "<svg>\n</svg>"})
    notebook.cells.append(nbformat.v4.new_code_cell("draw()", outputs=[picture]))
    nbformat.write(notebook, mine)
    mine.chmod(0o640)
    mode = mine.stat().st_mode
    with NotebookNotary() as notary:
        if is_trusted:
            notary.sign(nbformat.read(mine, as_version=4))
    assert "Updated" in course("update", mine).output
    with NotebookNotary() as notary:
        assert notary.check_signature(nbformat.read(mine, as_version=4)) == is_trusted
    assert {path.stat().st_mode for path in tmp_path.rglob("*.ipynb")} == {mode}


def test_a_notebook_that_jupyter_would_not_sign_is_still_updated(tmp_path):
    mine = Path(shutil.copy(FIRST_EDITION, tmp_path / "mine.ipynb"))
    edit(mine, lambda cells: cells[0].pop("metadata"))
    assert "Updated" in course("update", mine).output


def test_update_needs_a_folder_of_notebooks(tmp_path):
    assert "no notebooks in" in course("update", tmp_path / "nowhere").output


def cells_of(sketch):
    """'a b:x' is a cell of id a and text a, then one of id b and text x."""
    return [cell(word.rpartition(":")[2], word.partition(":")[0]) for word in sketch.split()]


def merged(old, learners, new):
    record = editions.record_of(editions.with_record({}, old), "")
    return Merge(learners, record, new).cells


@pytest.mark.parametrize(
    ("learners", "new", "result"),
    [
        pytest.param("a m b c", "a:A n b c", "A m n b c", id="added"),
        pytest.param("a b:B c", "a n b c", "a n B c", id="edited"),
        pytest.param("a b:mine c", "a b:B c", "a B mine c", id="edited by both"),
        pytest.param("a b:B c", "a b:B c", "a B c", id="same correction by both"),
        pytest.param("a c", "a b c:C", "a C", id="deleted"),
        pytest.param("a c", "a b:B c", "a B c", id="deleted, but corrected"),
        pytest.param("c a b", "a b c:C", "C a b", id="moved"),
        pytest.param("a m b c", "b c a", "b c a m", id="moved by the lesson"),
        pytest.param("a b m c", "a c", "a m c", id="dropped by the lesson"),
        pytest.param("a b:mine c", "a c", "a mine c", id="dropped, but edited"),
        pytest.param("a m:b b c", "a b:B c", "a b B c", id="copied"),
        pytest.param("a m:b b c", "a c", "a b c", id="copied and dropped"),
        pytest.param("a b c", "x:a y:B z:c", "a B c", id="the lesson lost its ids"),
    ],
)
def test_merging(learners, new, result):
    cells = merged(cells_of("a b c"), cells_of(learners), cells_of(new))
    assert [text_of(each) for each in cells] == result.split()


def test_a_stub_never_follows_its_answer():
    old = [cell("pass", "a"), cell("def f(): ...\ncheck(f)", "f")]
    new = [old[0], cell("def f():\n    'Now with a docstring.'\ncheck(f)", "f")]
    learners = [cell("pass\ndef f(): return (", "a")]
    assert merged(old, learners, new) == learners


def test_an_old_cell_stays_if_an_answer_needs_it():
    old = [cell("from math import pi", "a"), cell("row = 1", "b"), cell("pass", "c")]
    learners = [*old, cell("def f(row): return row * pi")]
    assert merged(old, learners, old[2:]) == [old[0], *learners[2:]]


def test_any_merge_keeps_the_learners_cells_and_is_final():
    def changed(cells, who, chance):
        cells = [c for c in cells if chance.random() > 0.15]
        cells = [cell(who + c["id"], c["id"]) if chance.random() < 0.2 else c for c in cells]
        for number in range(2):
            cells.insert(chance.randrange(len(cells) + 1), cell(f"{who}{number}", f"{who}{number}"))
            cells.insert(chance.randrange(len(cells)), cells.pop(chance.randrange(len(cells))))
        return cells

    for seed in range(200):
        old, chance = cells_of("a b c d e f g h"), random.Random(seed)
        learners, new = changed(old, "mine", chance), changed(old, "new", chance)
        result = merged(old, learners, new)
        assert all(each in result for each in learners + new if each not in old)
        assert not any(each in result for each in old if each not in new)
        assert merged(new, result, new) == result
