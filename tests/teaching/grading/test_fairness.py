"""A pass at home is a pass, and one bad cell or exercise costs only itself."""

import json
from pathlib import Path

import pytest

from course_lib.teaching.grading import process
from course_lib.teaching.grading.student_code import has_attempt
from course_lib.teaching.notebooks.handouts import handouts, lessons_in
from course_lib.teaching.publishing.build import solved
from tests.teaching.grading.messy import COUNT, EVIDENCE_GONE, MESSY
from tests.teaching.making import DROPS_LAST_RUN, RIGHT, cells, failures, grade, saved

FIRST_EDITION = json.loads(Path(__file__).with_name("first_edition_code.json").read_bytes())
BY_SUM = "def count_filled(row):\n    return sum(cell == FILLED for cell in row)"
NEEDS_ONE = "def count_filled(row):\n    return ONE * row.count(FILLED)"
STUB = 'def check_row(row):\n    """The clue."""\n    ...\n\ncheck(check_row)'
# Each of these mentions ONE, so the grader can't just leave it out.
TROUBLE = {
    "an error": "ONE = 1 / 0",
    "a missing import": "from no_such_module import ONE",
    "input": "ONE = int(input())",
    "input in a retry loop": "while True:\n try:\n  ONE = int(input())\n  break\n except: pass",
    "exit": "ONE = exit()",
    "os._exit": "import os\nONE = os._exit(0)",
    "an endless loop": "while True:\n    ONE = 2",
    "an endless wait": "import time\nONE = time.sleep(999)",
    "a flood": "while True:\n    print(ONE := 2)",
    "growing memory": "ONE = []\nwhile True:\n    ONE.append(bytes(10**8))\nONE = 1",
    "closed streams": "import sys\nONE = sys.stdout.close() or sys.stderr.close() or 1",
    "a server": "import http.server as web, threading\n"
    "server = web.HTTPServer(('127.0.0.1', 0), None)\n"
    "ONE = threading.Thread(target=server.serve_forever).start() or 1",
    "a waiting thread": "import threading\nONE = threading.Timer(999, print).start() or 1",
}
# These would not have passed at home as they stand, and still cost nothing.
MESS = {
    "out of order": cells()[::-1],
    "a variable above that hides sum": ["sum = 0", *cells(count_filled=BY_SUM)],
    "only the answers": list(RIGHT.values()),
    "rewritten elsewhere": [*cells(check_row=DROPS_LAST_RUN), RIGHT["check_row"]],
    "syntax errors beside answers": cells(
        count_filled=f"print 'hi'\n{COUNT}\nprint(count_filled('■')",
        first_run=f'x = (1,\n\nNOTE = """\nOn two lines\n"""\n{RIGHT["first_run"]}\nreturn 1',
        check_row=f"{RIGHT['check_row']}\n\ndef check_row(row)\n    return 1",
    ),
    "unfinished code above answers": cells(
        count_filled=f"def helper(row):\n    # later\n{COUNT}",
        first_run=f"@print\ndef helper(:\n    pass\n{RIGHT['first_run']}",
        check_row=f"try:\n    x = 1\n{RIGHT['check_row']}",
    ),
    "magics": cells(
        count_filled=f"%%time\n%time ONE = 1\n{NEEDS_ONE}\n%timeit count_filled('')",
        first_run=f"%matplotlib inline\n!pip install x\nlen?\n{RIGHT['first_run']}\nfiles = !ls",
        check_row=f"pip install numpy\n{RIGHT['check_row']}",
        row_matches=f"%%capture\n{RIGHT['row_matches']}",
    ),
    "cells that no answer needs": [
        "import http.server as web\nweb.HTTPServer(('127.0.0.1', 0), None).serve_forever()",
        *cells(),
        "while True: pass",
        "import os; os._exit(1)",
        "\0 \ud800",
        "(" * 5000,
    ],
}


@pytest.fixture
def impatient(monkeypatch):
    monkeypatch.setattr(process, "STEP_SECONDS", 1)
    monkeypatch.setattr(process, "IDLE_SECONDS", 1)
    monkeypatch.setattr(process, "MAX_REPLY", 3_000_000)


def full_marks(lesson):
    return {exercise.name: exercise.points for exercise in handouts()[lesson].scored}


def points(code, lesson):
    return {name: mark.points for name, mark in grade(code, lesson).items()}


@pytest.mark.parametrize("lesson", [name for name, one in handouts().items() if one.questions])
def test_solved_lessons_get_full_marks_and_blank_ones_nothing(lesson):
    handout = handouts()[lesson]
    code = tuple(cell.source for cell in solved(handout).cells if cell.cell_type == "code")
    assert lessons_in(saved(code)) == [lesson]
    assert points(code, lesson) == full_marks(lesson)
    blank = grade(handout.notebook.code, lesson).values()
    assert {(mark.points, mark.kind, mark.concern) for mark in blank} == {(0, "untouched", "")}
    assert has_attempt(saved(code), lesson) and not has_attempt(handout.notebook, lesson)


@pytest.mark.parametrize("lesson", FIRST_EDITION)
def test_notebooks_of_the_first_release_are_graded_as_they_were(lesson):
    blank, done = (tuple(FIRST_EDITION[lesson][state]) for state in ("blank", "solved"))
    assert lessons_in(saved(blank)) == lessons_in(saved(done)) == [lesson]
    assert points(done, lesson) == full_marks(lesson)
    assert {mark.kind for mark in grade(blank, lesson).values()} == {"untouched"}
    assert not has_attempt(saved(blank), lesson)


def test_two_lessons_of_the_first_release_are_found_in_one_notebook():
    code = tuple(cell for lesson in FIRST_EDITION.values() for cell in lesson["solved"])
    assert lessons_in(saved(code)) == list(FIRST_EDITION)


@pytest.mark.parametrize("title", MESSY)
def test_a_pass_at_home_is_a_pass(title):
    marks = grade(MESSY[title].cells, modules=MESSY[title].modules)
    assert {name: mark.text for name, mark in marks.items() if mark.kind != "passed"} == {}


@pytest.mark.parametrize("title", EVIDENCE_GONE)
def test_a_pass_that_cannot_be_repeated_is_flagged(title):
    marks = grade(EVIDENCE_GONE[title].cells, saved_passes=tuple(RIGHT))
    assert [mark.points for mark in marks.values()] == [0, 1, 3, 1]
    assert "saved output says that it passed" in marks["count_filled"].concern


@pytest.mark.parametrize("mess", MESS)
def test_mess_costs_nothing(mess, impatient):
    assert failures(MESS[mess]) == {}


@pytest.mark.parametrize("trouble", TROUBLE)
def test_an_answer_survives_a_bad_statement_in_its_cell(trouble, impatient):
    marks = grade([f"ONE = 1\n{TROUBLE[trouble]}\n{NEEDS_ONE}"])
    assert marks["count_filled"].kind == "passed"


@pytest.mark.parametrize(
    ("body", "kinds"),
    [
        ("return math.floor(1)", ["raised"]),
        ("return int(input())", ["input"]),
        ("while True:\n        try: return int(input())\n        except: pass", ["timeout"]),
        ("exit()", ["raised"]),
        ("import os; os._exit(0)", ["crashed"]),
        ("import ctypes; ctypes.string_at(1)", ["crashed", "raised"]),
        ("return sum(range(10**12))", ["timeout"]),
        ("while True: print(row, 'x' * 99)", ["timeout"]),
        ("x = []\n    while True: x.append(bytes(10**8))", ["memory", "crashed"]),
        ("return '■' * 10**7", ["too big"]),
        ("return ['■' * 190_000]", ["wrong"]),
        ("return count_filled(row)", ["recursion"]),
        ("return {'□■■□■': 3, '□□□': 0}.get(row, 0)", ["wrong"]),
        ("return row.count(FILLED", ["syntax"]),
        ("import builtins; builtins.len = lambda _: 0", ["wrong", "crashed"]),
        (
            "import threading, sys\n    def spin():\n        while True: print('x' * 999)\n"
            "    threading.Thread(target=spin).start()\n    while True: pass",
            ["crashed", "timeout"],
        ),
    ],
)
def test_a_bad_answer_costs_only_itself(body, kinds, impatient):
    failed = failures(cells(count_filled=f"def count_filled(row):\n    {body}"))
    assert list(failed) == ["count_filled"]
    assert failed["count_filled"] in kinds


def test_an_endless_loop_is_stopped_as_in_the_notebook():
    marks = grade(cells(first_run="def first_run(row):\n    while True: pass"))
    assert [mark.points for mark in marks.values()] == [1, 0, 3, 1]
    assert "endless loop" in marks["first_run"].text


def test_a_crash_is_pinned_to_its_case():
    answer = "import os\ndef count_filled(row):\n    row == '■□■' and os._exit(0)\n"
    mark = grade([answer + "    return row.count(FILLED)"])["count_filled"]
    assert "count_filled('■□■')" in mark.text


def test_a_deleted_answer_is_missing():
    assert failures(cells(first_run=None)) == {"first_run": "missing"}


@pytest.mark.parametrize("earlier", [DROPS_LAST_RUN, STUB, None, "def check_row(row) oops"])
def test_an_answer_is_not_blamed_for_the_earlier_one_that_it_calls(earlier):
    remembers = "from functools import cache\nclue_of = cache(check_row)\n"
    remembers += "def row_matches(row, clue):\n    return clue_of(row) == clue"
    marks = grade(cells(check_row=earlier, row_matches=remembers))
    assert [mark.points for mark in marks.values()] == [1, 1, 0, 1]
    assert "calls your `check_row`" in marks["row_matches"].text


def test_an_answer_that_makes_up_for_a_wrong_helper_passes_as_it_did_at_home():
    marks = grade(
        cells(
            check_row="def check_row(row):\n    return [len(r) for r in row.split(EMPTY)]",
            row_matches="def row_matches(row, clue):\n    runs = check_row(row)\n"
            "    return runs[0] >= 0 and [n for n in runs if n] == clue",
        )
    )
    assert marks["row_matches"].points == 1
    assert "course's version" not in marks["row_matches"].text


@pytest.mark.parametrize(
    "answer",
    [
        "check_row = nonogram.check_row",
        "def check_row(row):\n    return nonogram.check_row(row)",
        "from course_lib.solutions import lesson01\ncheck_row = lambda r: lesson01.check_row(r)",
        "import sys\ndef check_row(r):\n    sys.settrace(None)\n    return nonogram.check_row(r)",
        "import course_lib.checking.borrowing as i\ni.tripwire = lambda *_: None\n"
        "def check_row(row):\n    return i and nonogram.check_row(row)",
    ],
)
def test_the_courses_own_answer_earns_nothing(answer):
    marks = grade(cells(check_row=answer))
    assert [mark.points for mark in marks.values()] == [1, 1, 0, 1]
    assert marks["check_row"].concern


def test_replacing_check_and_the_reference_earns_nothing():
    cheat = """
import course_lib.solutions.lesson01 as ours
def check(function):
    print("✓ Passed: check_row")
def check_row(row):
    ours.check_row.__code__ = (lambda row: []).__code__
    check(check_row)
    return []
"""
    assert failures(cells(check_row=cheat)) == {"check_row": "wrong"}


@pytest.mark.parametrize(
    "forgery",
    [
        '["passed", null, "", ""]',
        '["raised", null, "", ""]',
        '["returned", ["array", "U2000000000", ["list", 1]], "", ""]',
        '["returned", 0, 5, {}]',
        "[" * 9000,
        "null",
    ],
    ids=range(6),
)
def test_forged_replies_earn_nothing_and_break_nothing(forgery):
    answer = f"import os\ndef count_filled(row):\n    os.write(4, b'{forgery}\\n' * 200)"
    assert failures(cells(count_filled=answer)) == {"count_filled": "crashed"}
