"""The card points at the line at fault, says what is true of it, and does no harm."""

import re
from textwrap import dedent

import numpy as np
import pytest
from IPython.core.interactiveshell import InteractiveShell

from course_lib import Exercise, check, hint
from course_lib.checking.diagnosis import diagnose as diagnosing
from course_lib.checking.diagnosis.code import read_code
from course_lib.checking.diagnosis.harmless import Copier, OutOfSteps
from course_lib.checking.diagnosis.patterns import patterns
from course_lib.checking.diagnosis.syntax_errors import explain_syntax_errors, syntax_meaning
from course_lib.checking.judge import judge
from course_lib.checking.observe import observe
from course_lib.exercises import lessons
from course_lib.running.calls import Outcome
from tests.checking.cells import cell


def distinct(items):
    found = []
    for item in items:
        if item not in found:
            found.append(item)
    return found


LISTS = [[], [1], [1, 1], [2, 1], [1, 2, 1], [3, 3, 0, 3], [0, 5, 5, 2, 0], [4, 1, 2, 1, 4, 7]]
DISTINCT = Exercise(distinct, examples=LISTS)  # it names no mistakes


pytestmark = pytest.mark.filterwarnings("ignore::SyntaxWarning")  # from variants


@pytest.fixture(autouse=True)
def no_hurry(monkeypatch):
    """Only the budget of work may end a search, however busy the computer is."""
    monkeypatch.setattr(diagnosing, "SECONDS", 60)


def marked_line(source):
    return next(n for n, line in enumerate(source.splitlines(), 1) if line.endswith("#!"))


def diagnosis_of(source, exercise=DISTINCT):
    answer = cell(source)[exercise.name]
    return list(diagnosing.diagnoses(judge(exercise, observe(exercise, answer)), answer))[-1]


REPAIRED = {
    "comparison": """
        def distinct(xs):
            out = []
            for x in xs:
                if out.count(x) <= 1:  #!
                    out.append(x)
            return out""",
    "misplaced statement": """
        def distinct(xs):
            out = []
            seen = False  #!
            for x in xs:
                for y in out:
                    if x == y:
                        seen = True
                if not seen:
                    out.append(x)
            return out""",
    "off by one": """
        def distinct(xs):
            out = []
            for i in range(len(xs) - 1):  #!
                if xs[i] not in out:
                    out.append(xs[i])
            return out""",
    "wrong variable": """
        def distinct(xs):
            out = []
            for i, x in enumerate(xs):
                if x not in out:
                    out.append(i)  #!
            return out""",
    "needless code": """
        def distinct(xs):
            out = []
            for x in xs:
                if x not in out:
                    out.append(x)
            out.sort()  #!
            return out""",
    "missing test": """
        def distinct(xs):
            out = []
            for x in xs:
                out.append(x)  #!
            return out""",
    "missing step": """
        def distinct(xs):
            out, seen = [], []
            for x in xs:
                if x not in seen:
                    out.append(x)  #!
            return out""",
    "changed argument": """
        def distinct(xs):
            out = []
            while xs:
                x = xs.pop(0)  #!
                if x not in out:
                    out.append(x)
            return out""",
    "variable from outside": """
        demo = [1, 2]
        def distinct(xs):
            return list(dict.fromkeys(demo))  #!""",
    "shared state": """
        out = []  #!
        def distinct(xs):
            for x in xs:
                if x not in out:
                    out.append(x)
            return out""",
    "lost result": """
        def add(x, out):
            if x not in out:
                out + [x]  #!
            return out
        def distinct(xs):
            out = []
            for x in xs:
                out = add(x, out)
            return out""",
}


@pytest.mark.parametrize("slip", REPAIRED)
def test_a_repair_points_at_its_line(slip):
    source = dedent(REPAIRED[slip])
    found = diagnosis_of(source)
    if slip == "missing step":  # testing `out` in place of `seen` mends it just as well
        assert abs(found.line - marked_line(source)) <= 1
    else:
        assert (found.line, found.slip) == (marked_line(source), slip)
    assert found.excerpt[found.line - found.first] == source.splitlines()[found.line - 1]
    assert "With this change" in found.hints[-1]


def test_two_slips_are_found():
    source = """
        def distinct(xs):
            out = []
            for i in range(1, len(xs)):
                if out.count(xs[i]) <= 1:
                    out.append(xs[i])
            return out"""
    found = diagnosis_of(dedent(source))
    assert found.line in (4, 5)
    assert "two changes" in found.words


def test_an_error_outside_the_learners_lines_gets_no_line():
    source = "from functools import cache\n@cache\ndef distinct(xs):\n    return xs"
    answer = cell(source)["distinct"]
    assert diagnosing.diagnose(judge(DISTINCT, observe(DISTINCT, answer)), answer) is None


def test_only_the_last_hint_shows_the_change(capsys):
    answer = cell(dedent(REPAIRED["off by one"]))["distinct"]
    check(answer, DISTINCT)
    card = capsys.readouterr().out
    assert "Look at line 4." in card
    assert "debug(distinct)" in card
    check(answer, DISTINCT)
    assert capsys.readouterr().out == card
    hints = [hint(answer) or capsys.readouterr().out for _ in range(3)]
    assert ["range(len(xs)):" in text for text in [card, *hints]] == [False, False, False, True]
    check(distinct, DISTINCT)
    hint(DISTINCT)
    assert "range(" not in capsys.readouterr().out


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("n = 0\n n + 1  #!", "throws it away"),
        ("n = 0\n n == 1  #!", "drops the answer"),
        ("return 1 + f  #!", "is a function, and is not called"),
        ("return 'True'  #!", "only text"),
        ("xs.sort  #!", "never called"),
        ("if xs:\n  f(xs[1:])  #!\n return 0", "throws it away"),
        ("for x in xs:\n  return x  #!", "No second pass"),
        ("return [[0] * 2] * 3  #!", "one and the same inner list"),
        ("xs = []  #!\n return xs", "replaces the parameter"),
        ("yield f(xs)  #!", "a whole generator"),
        ("return xs == 1 or 2  #!", "stands alone"),
        ("return xs.sort()  #!", "gives back `None`"),
        ("for x in xs:\n  xs.remove(x)  #!", "items slip by"),
        ("return 'got {xs}'  #!", "only text"),
        ("xs[0] = xs[1]  #!\n xs[1] = xs[0]", "still needs"),
        ("def g(x, seen=[]):  #!\n  seen.append(x)\n return g(xs)", "all calls share it"),
        ("a, b = [], []\n for x in xs:\n  a.append(x)\n  b.append(a)  #!", "not a copy"),
    ],
)
def test_patterns(body, words):
    source = f"def f(xs):\n {body}"
    [finding] = patterns(read_code(cell(source)["f"]))
    assert finding.place == marked_line(source)
    assert words in finding.words


def test_our_own_answers_show_no_pattern():
    for exercise in (exercise for lesson in lessons() for exercise in lesson.exercises):
        assert not list(patterns(read_code(exercise.function))), exercise.name


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("if len(xs) == '0':  #!\n  return []\n return [9]", "compares a string with a whole"),
        ("x = {}.get(1)  #!\n y = 2\n z = 3\n return x[y]", "`x` becomes `None` here"),
        ("for x in xs:\n  n = xs.index(x)  #!\n return xs", "the first of equal items"),
        ("xs = len(xs)  #!\n y = 2\n z = 3\n return xs[y]", "is no longer a list"),
        ("x = 1\n if x > 1:\n  return 4  #!", "runs off the end"),
    ],
)
def test_facts_of_the_failing_run(body, words, monkeypatch):
    monkeypatch.setattr(diagnosing, "BUDGET", 0)
    source = f"def distinct(xs):\n {body}"
    found = diagnosis_of(source)
    assert found.line == marked_line(source)
    assert words in found.words


def test_a_call_that_depends_on_the_last_one(monkeypatch):
    monkeypatch.setattr(diagnosing, "BUDGET", 0)
    found = diagnosis_of("out = []\ndef distinct(xs):\n out.extend(xs)\n return out")
    assert found.line == 1
    assert "another result the second time" in found.words


@pytest.mark.parametrize(
    ("loop", "words"),
    [
        ("while len(xs) < 1:\n  ys[0] += 1", "nothing in its condition changes"),
        ("while True: pass", "its condition stays true"),
        ("for y in ys:\n  ys.append(y)", "keeps changing"),
    ],
)
def test_an_endless_loop_gets_its_line(loop, words, monkeypatch):
    monkeypatch.setattr(diagnosing, "BUDGET", 0)
    answer = cell(f"def distinct(xs):\n ys = [0]\n {loop}")["distinct"]
    found = diagnosing.diagnose(judge(DISTINCT, [Outcome("timeout")]), answer)
    assert (found.line, found.slip) == (3, "endless loop")
    assert words in found.words


def test_variants_leave_the_notebook_alone(capsys):
    body = "log.append(xs)\n print('hello')\n return list(dict.fromkeys(xs[1:]))"
    names = cell(f"log = []\ndef distinct(xs):\n {body}")
    judgement = judge(DISTINCT, observe(DISTINCT, names["distinct"]))
    before = {**names, "log": list(names["log"])}
    assert diagnosing.diagnose(judgement, names["distinct"]).hints
    assert names == before
    assert capsys.readouterr() == ("", "")


@pytest.mark.parametrize(
    "line",
    [
        "open(PATH, 'a').write('x')",
        "import pathlib; pathlib.Path(PATH).open('a').write('x')",
        "note()",
        "with_numpy(PATH, [1])",
    ],
)
def test_code_that_touches_files_is_not_tried(line, tmp_path):
    file = tmp_path / "log"
    helper = "def note():\n open(PATH, 'a').write('x')\n"
    names = {"__name__": "__main__", "PATH": str(file), "with_numpy": np.savetxt}
    answer = cell(f"{helper}def distinct(xs):\n {line}\n return xs", names)["distinct"]
    judgement = judge(DISTINCT, observe(DISTINCT, answer))
    file.unlink()
    diagnosing.diagnose(judgement, answer)
    assert not file.exists()


@pytest.mark.parametrize(
    "body",
    [
        "while True:\n  try: pass\n  except: pass",
        "return 10 ** 10 ** 10",
        "return [0] * 10 ** 12",
        "return sum(range(10 ** 12))",
        "return sum(count())",
        "n = 3\n for _ in range(99):\n  n *= n",
        "xs = [1]\n for _ in range(99):\n  xs.extend(xs)",
        "xs = []\n xs += [xs, xs]\n return np.array(xs)",
    ],
)
def test_a_copy_can_not_run_away(body):
    answer = cell(f"from itertools import count\nimport numpy as np\ndef f():\n {body}")["f"]
    copier = Copier(code := read_code(answer), {})
    with pytest.raises(OutOfSteps):
        copier.answer_in(code.tree)()


@pytest.fixture
def shell():
    yield InteractiveShell.instance()
    InteractiveShell.clear_instance()


def test_lines_count_as_the_learner_sees_them(shell, capsys):
    shell.run_cell("from course_lib import check\nFILLED = '■'", store_history=True)
    shell.run_cell("\n\ndef runs(row):\n    return row.count('□')", store_history=True)
    source = "def count_filled(row):\n    return runs(row)\ncheck(count_filled)"
    shell.run_cell(source, store_history=True)
    card = capsys.readouterr().out
    assert "Look at line 4 of the cell with runs." in card
    assert re.search(r"→ +4 +return row.count", card)


@pytest.mark.parametrize(
    ("source", "words"),
    [
        ("if x = 1:\n    pass", "write `==`"),
        ("if x > 0 and y[0] = 1:\n    pass", "write `==`"),
        ("for x in y\n    pass", "ends with a colon"),
        ("x = “a”", "curly quotes"),
        ("if x:\npass", "must be indented"),
        ("x = 1\n  y = 2", "opens no block"),
        ("if x:\n    y = 1\n  z = 2", "does not line up"),
        ("x = max(1, 2\ny = 3", "`(` that is marked has no partner"),
        ("if x:\n    pass\nelse if y:\n    pass", "`elif`"),
    ],
)
def test_syntax_errors_get_plain_words(source, words):
    with pytest.raises(SyntaxError) as caught:
        compile(source, "<cell>", "exec")
    assert words in syntax_meaning(caught.value)


def test_a_notebook_shows_those_words(shell, capsys):
    explain_syntax_errors()
    shell.run_cell("if 1 > 0\n    pass")
    assert "ends with a colon" in capsys.readouterr().out
