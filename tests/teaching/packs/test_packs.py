"""An instructor's own exercises: what the handout holds, and what the sandbox is told."""

import json
import re
import shutil
from pathlib import Path

import pytest

from course_lib import exercises
from course_lib.checking.judge import judge
from course_lib.checking.observe import observe
from course_lib.errors import Refusal
from course_lib.exercises.stand_in import CANNOT_TELL
from course_lib.teaching.grading import process, sandbox
from course_lib.teaching.notebooks.handouts import lessons_in
from course_lib.teaching.notebooks.reading import read_notebook
from course_lib.teaching.packs.handout import hand_out
from course_lib.teaching.packs.loading import use
from course_lib.teaching.packs.verifying import verify
from tests.teaching.classes import run, scores
from tests.teaching.making import BLANK, LESSON, course, grade
from tests.teaching.packs.making import FITS, LONGEST, cell, extend, hand_in, replace, sat

RELEASED = Path(__file__).with_name("released")  # a pack and its handout, as b102f72 wrote them
OFF_BY_ONE = FITS.replace("<=", "<")
MORE = """
def factors(number):
    if number < 2:
        raise ValueError("SECRET")
    return [(a, number // a) for a in range(1, number + 1) if number % a == 0]

def a_factor(number):
    return factors(number)[0][0]

def divides(result, number):
    return "SECRET words" if number % result else None

MORE = [
    Exercise(factors, examples=[6, 0], hidden=[987], any_order=True, raises=ValueError),
    Exercise(a_factor, examples=[6], hidden=[987], verify=divides, explanation="SECRET"),
]
"""
MORE_CELLS = [f"def {name}(number):\n    ...\ncheck({name})" for name in ("factors", "a_factor")]


def handed_out(pack):
    folder = pack.with_name("handout")
    hand_out(pack, folder)
    return (folder / "exam.ipynb").read_text("utf-8")


def at_home(pack, answer):
    names = {}
    exec(f"{read_notebook(handed_out(pack).encode()).code[0]}\n{answer}", names)
    exercise = exercises.find(re.search(r"def (\w+)", answer)[1])
    return judge(exercise, observe(exercise, names[exercise.name]))


def test_the_commands_make_a_pack_that_works(tmp_path):
    assert course("new-pack", tmp_path / "midterm").returncode == 0
    run = course("verify-pack", tmp_path / "midterm")
    assert run.returncode == 0, run.stderr
    assert "longest_run('■□■■■□') -> 3" in run.stdout and "worth 5 points" in run.stdout
    again = course("new-pack", tmp_path / "midterm")
    assert again.returncode == 1 and "is not empty" in again.stderr


def test_the_handout_holds_only_the_examples_and_replaces_nothing(pack):
    with_output = cell("") | {"outputs": [{"output_type": "stream", "text": "SECRET"}]}
    extend(pack, MORE, [*MORE_CELLS, with_output])
    text, folder = handed_out(pack), pack.with_name("handout")
    for private in "SECRET", "987", "□■□■■■■", "max(longest", "sum of all runs":
        assert private not in text
    assert text.count("arguments") == 7
    assert [path.name for path in folder.rglob("*")] == ["exam.ipynb"]
    (folder / "exam.ipynb").write_text("my work")
    assert hand_out(pack, folder) == [] and handed_out(pack) == "my work"
    with pytest.raises(Refusal, match="apart"):
        hand_out(pack, pack.parent)


def test_students_can_check_the_examples(pack):
    extend(pack, MORE, MORE_CELLS)
    assert at_home(pack, LONGEST).passed and at_home(pack, OFF_BY_ONE).passed
    assert at_home(pack, "def longest_run(row): return row.count(FILLED)").kind == "wrong"
    assert at_home(pack, "def longest_run(row): ...").kind == "untouched"
    backwards = "def factors(n):\n if not n: raise ValueError\n return [(6,1),(3,2),(2,3),(1,6)]"
    assert at_home(pack, backwards).passed
    assert at_home(pack, backwards.replace("ValueError", "KeyError")).kind == "raised"
    assert at_home(pack, "def a_factor(number): return 3").message == CANNOT_TELL


def test_a_card_offers_only_the_help_that_the_notebook_has(pack, capsys):
    names, wrong = {}, "def longest_run(row): return row.count(FILLED)\ncheck(longest_run)"
    exec(f"{read_notebook(handed_out(pack).encode()).code[0]}\n{wrong}", names)
    card = capsys.readouterr().out
    assert "debug(longest_run)" in card and "hint(" not in card and "import debug" not in card
    exec(f"del debug\n{wrong}", names)
    assert "from course_lib import debug" in capsys.readouterr().out
    exec(f"{LONGEST}\ncheck(longest_run)", names)
    assert "Grading tries more cases" in capsys.readouterr().out


def test_a_pack_is_graded_on_its_private_cases(pack):
    extend(pack, MORE, MORE_CELLS)
    assert use(pack) == "exam"
    blank = read_notebook(handed_out(pack).encode())
    assert (lessons_in(blank), lessons_in(read_notebook(BLANK.encode()))) == (["exam"], [LESSON])
    answers = [LONGEST, OFF_BY_ONE, "def a_factor(number): return 3"]
    marks = grade([*blank.code, *answers], "exam", saved_passes=("runs_fit",))
    assert [(mark.points, mark.kind, mark.concern) for mark in marks.values()] == [
        (2, "passed", ""), (0, "wrong", ""), (0, "untouched", ""), (1, "passed", ""),
    ]  # fmt: skip
    marks = grade(["def longest_run(row):\n    return row.count(FILLED)"], "exam")
    assert "sum of all runs" in marks["longest_run"].mistake


def test_the_sandbox_hears_results_only_when_every_mark_is_decided(pack, monkeypatch):
    use(pack)
    requests, ask = [], process.Worker.ask

    def listening(self, *request, **limits):
        requests.append(request)
        return ask(self, *request, **limits)

    monkeypatch.setattr(process.Worker, "ask", listening)
    marks = grade(["def longest_run(row):\n    return row[99]", FITS], "exam")
    assert [mark.points for mark in marks.values()] == [0, 3]
    assert "Look at line 2" in marks["longest_run"].text
    last_trial = max(n for n, request in enumerate(requests) if request[0] == "observe")
    told = [
        n for n, one in enumerate(requests) if re.search(r'"returns": \w(?!ull)', json.dumps(one))
    ]
    assert told and min(told) > last_trial
    assert str(pack) not in str(requests) and "max(longest" not in str(requests)


def test_a_pack_that_the_sandbox_could_read_is_refused(pack, monkeypatch):
    monkeypatch.setattr(sandbox, "PACKAGE", pack.parent)
    with pytest.raises(Refusal, match="Move the pack out of"):
        use(pack)


def test_a_bug_hunt_may_begin_with_its_starter(pack):
    python = "\ndef double(n):\n    return n * 2\n"
    python += "D = Exercise(double, examples=[3], hidden=[5], starter=Slip('*', '+'))"
    extend(pack, python, ["def double(n):\n    return n + 2  # find the bug\ncheck(double)"])
    assert "n * 2" not in handed_out(pack)
    use(pack)
    assert grade(["def double(n):\n    return n * 2"], "exam")["double"].points == 1


@pytest.mark.parametrize(
    ("file", "old", "new", "words"),
    [
        ("exam.ipynb", "    ...", "    return 1", "`longest_run` is written out"),
        ("exam.ipynb", "check(runs_fit)", "", "end with `check(runs_fit)`"),
        ("exam.ipynb", "from course_lib import", "from exercises import", "students don't get"),
        ("exam.ipynb", '"cells"', "cells", "damaged or cut off at line 2"),
        ("exam.ipynb", "import check, debug, hint", "import hint", "NameError"),
        ("exercises.py", "RUNS_FIT = ", "", "`runs_fit` is asked for, but"),
        ("exercises.py", "sum(clue) + gaps <= length", "gaps < 99", "the constant True"),
        ("exercises.py", "points=3", "verify=lambda *_: None", "always gives the constant"),
        ("exercises.py", "points=3", "point=3", "TypeError"),
        ("exercises.py", "points=3", "points=1.5", "whole number of points"),
        ("exercises.py", "points=3", "use=lambda f, a, b: f(a, b)", "must be a `def`"),
        ("exercises.py", "max(len(clue) - 1, 0)", "clue[0]", "reference runs_fit fails on ([], 0)"),
        ("exercises.py", "([4], 4)", "(range(4), 4)", "not plain data"),
        ("exercises.py", "random.choices", "Random().choices", "longest_run"),
        ("exercises.py", '"else length"', '"else  0"', "catches the known mistake"),
        ("exercises.py", '    hidden=["", "□■□■■■■"],  # private, as is all that follows\n'
         "    generate=random_row,\n", "", "on its examples alone"),
    ],
)  # fmt: skip
def test_a_faulty_pack_is_refused_with_its_cause(pack, file, old, new, words):
    replace(pack / file, old, new)
    with pytest.raises(Refusal, match=re.escape(words)):
        list(verify(pack))


def test_a_folder_that_is_no_pack_is_refused(tmp_path):
    run = course("verify-pack", tmp_path / "nothing")
    assert run.returncode == 1 and "is no pack" in run.stderr and "Traceback" not in run.stderr


@pytest.mark.parametrize(
    "leak",
    [
        cell("# def runs_fit(clue, length):\n#     return sum(clue) + len(clue) <= length + 1"),
        cell("# def runs_fit(c, n): return sum(c) + len(c) <= n + 1"),
        cell("# gaps = max(len(clue) - 1, 0)\n# return sum(clue) + gaps <= length"),
        cell("Why?\n### BEGIN SOLUTION\nBecause.\n### END SOLUTION", "markdown"),
        cell("=== begin solution ===\nBecause.", "raw"),
        cell(f"<!--\n{FITS}\n-->", "markdown"),
        cell("def fits(clue, length):\n    gaps = max(len(clue) - 1, 0)\n"
             "    return sum(clue) + gaps <= length"),
    ],
    ids=range(7),
)  # fmt: skip
def test_an_answer_that_students_would_see_is_not_handed_out(pack, leak):
    extend(pack, cells=[leak])
    for command in "verify-pack exam", "init handout --pack exam":
        done = run(pack.parent, command)
        assert done.exit_code == 1 and re.search("Students would see .* in cell 7", done.output)
    assert not list(pack.parent.glob("handout/*.ipynb"))


def test_comments_and_signatures_are_no_leak(pack):
    replace(pack / "exam.ipynb", "    ...", "    ...  \\n    # return the result as a number")
    extend(pack, cells=[cell("Write `def runs_fit(clue, length):` and return a bool.", "markdown")])
    assert "return the result" in handed_out(pack)


def test_a_notebook_is_graded_by_the_pack_that_it_names(tmp_path):
    for name in "examA", "examB":
        run(tmp_path, f"new-pack {name}")
    replace(tmp_path / "examB/exercises.py", "max(len(clue) - 1, 0)", "len(clue)")
    run(tmp_path, "init out --pack examA --pack examB")
    bo = sat(tmp_path / "out/examB.ipynb", LONGEST, FITS.replace(" - 1", ""))
    without_first_cell = json.loads(bo)
    without_first_cell["cells"][1]["source"] = ""
    ada = sat(tmp_path / "out/examA.ipynb", LONGEST, FITS)
    hand_in(tmp_path / "in", ada=ada, bo=bo, cy=json.dumps(without_first_cell))
    done = run(tmp_path, "grade in --out one --pack examA")
    assert scores(tmp_path, "one") == {"ada": "5", "bo": "", "cy": ""}
    assert "from the pack examB" in done.output
    run(tmp_path, "grade in --out both --pack examA --pack examB --lesson examA/examB")
    assert scores(tmp_path, "both") == {"ada": "5", "bo": "5", "cy": "5"}


DOUBLE = "def double(number):\n    ...\ncheck(double)"
SECRETIVE = """
def double(number):
    return 2 * number

TRIPLE = Slip("2 *", "3 *", "SECRET")
DOUBLE = Exercise(double, examples=[3, 4], hidden=[98765, 1], mistakes=[TRIPLE])
"""


@pytest.mark.parametrize(
    ("body", "shown"),
    [
        ("return 2 * number + (number > 9)", "kept private"),
        ("return 3 * number", "double(3)"),
        (
            "print(number)\n    return {3: 6, 4: 8, 1: 2}[number]",
            "line 3. The kind of slip",
        ),
        ("assert number < 9, number\n    return 2 * number", "Look at line 2"),
        (
            "import gc\n    return [o for o in gc.get_objects() if o == ['tuple', 98764 + 1]]",
            "[]",
        ),
    ],
    ids=range(5),
)
def test_feedback_shows_nothing_private(pack, body, shown):
    extend(pack, SECRETIVE, [DOUBLE])
    use(pack)
    verdict = grade([f"def double(number):\n    {body}"], "exam")["double"]
    assert verdict.points == 0 and shown in verdict.text
    assert not re.search("98765|19753|SECRET", verdict.html + verdict.text)


def test_the_instructor_may_ask_for_the_rest(pack):
    extend(pack, f"{SECRETIVE}SHOW_PRIVATE = True", [DOUBLE])
    use(pack)
    text = grade(["def double(number):\n    return 2 * number + (number > 9)"], "exam")[
        "double"
    ].text
    assert "double(98765)" in text and "197530" in text


def test_a_function_may_change_its_argument_under_use(pack):
    python = """
def tidy(items):
    items.sort()

def tidied(tidy, items):
    tidy(items)
    return items

TIDY = Exercise(tidy, use=tidied, examples=[[2, 1]], hidden=[[3, 1, 2]])
"""
    extend(pack, python, ["def tidy(items):\n    ...\ncheck(tidy)"])
    in_place, a_copy = (
        f"def tidy(items):\n    {to} = sorted(items)" for to in ("items[:]", "items")
    )
    assert at_home(pack, in_place).passed and not at_home(pack, a_copy).passed
    use(pack)
    assert [grade([answer], "exam")["tidy"].points for answer in (in_place, a_copy)] == [1, 0]


def test_a_written_answer_is_found_wherever_it_was_typed(pack):
    texts = ["Why?", "**Answer to why:**", "How? Answer to how:"]
    python = "from course_lib import ByHand\nBOTH = [ByHand('why', 2), ByHand('how', 1)]"
    extend(pack, python, [cell(text, "markdown") for text in texts])
    *above, question, answer, end = json.loads(handed_out(pack))["cells"]
    mine = cell("So.", "markdown")
    ways = {
        "over": [question, answer | {"source": "So."}],
        "below": [question, answer, mine],
        "instead": [question, mine],
        "above": [question | {"source": "Why?\nSo."}, answer],
        "without ids": [cell("Why?", "markdown"), cell("**Answer to why:** So.", "markdown")],
    }
    sent = {way: json.dumps({"cells": [*above, *ways[way], end, cell("Bye")]}) for way in ways}
    hand_in(pack.parent / "in", **sent)
    run(pack.parent, "grade in --out out --pack exam")
    report = (pack.parent / "out/report.html").read_text("utf-8")
    assert report.count(">So.<") == report.count(">Bye<") == len(ways)


def test_a_pack_and_a_handout_of_the_release_still_work(tmp_path):
    shutil.copytree(RELEASED, tmp_path, dirs_exist_ok=True)
    assert run(tmp_path, "init new --pack quiz").exit_code == 0
    names = {}
    exec(f"{read_notebook((RELEASED / 'handout.json').read_bytes()).code[0]}\n{FITS}", names)
    exercise = exercises.find("runs_fit")
    assert judge(exercise, observe(exercise, names["runs_fit"])).passed
    hand_in(tmp_path / "in", ada=sat(RELEASED / "handout.json", LONGEST, OFF_BY_ONE))
    run(tmp_path, "grade in --out out --pack quiz")
    assert scores(tmp_path) == {"ada": "2"}


def test_a_class_may_be_partly_given(pack):
    stub = "class Box:\n    def __init__(self, n):\n        self.n = n\n"
    stub += "    def more(self):\n        ..."
    right = stub.replace("...", "return self.n + 1")
    python = f"{right}\ndef more_in(Box, n):\n    return Box(n).more()\n"
    extend(pack, f"{python}B = Exercise(Box, use=more_in, examples=[1], hidden=[5])")
    extend(pack, cells=[f"{stub}\ncheck(Box)"])
    assert "more_in(Box, 1) -> 2" in "".join(verify(pack))
    use(pack)
    kinds = [grade([code], "exam")["Box"].kind for code in (stub, right, right.replace("+", "-"))]
    assert kinds == ["untouched", "passed", "wrong"]
