"""What a learner is told, for each way in which an answer can go wrong."""

import json
import threading
from dataclasses import replace
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from course_lib import check, hint, ready, solution
from course_lib.checking import commands as notebook
from course_lib.checking.cards.judgement import judgement_card
from course_lib.checking.diagnosis import diagnose
from course_lib.checking.diagnosis.known_mistakes import known_mistake
from course_lib.checking.judge import answer_key, fault, judge
from course_lib.checking.observe import observe
from course_lib.exercises import find
from course_lib.exercises.exercise import Mistake
from course_lib.exercises.source import plain_source
from course_lib.running.calls import Outcome
from course_lib.running.compare import difference, membership_difference, stray_type
from course_lib.running.values import decode, encode, show
from tests.checking.cells import cell

RIGHT = "[len(run) for run in row.split('□') if run]"


@pytest.fixture
def told(capsys, monkeypatch):
    monkeypatch.setattr(diagnose, "BUDGET", 0)  # repairs have tests of their own

    def run(source, name="check_row"):
        assert check(cell(source)[name]) is None
        return capsys.readouterr().out

    return run


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("...", "○ Not attempted"),
        ("'Docs.'\n    pass", "○ Not attempted"),
        ("raise NotImplementedError", "○ Not attempted"),
        ("raise NotImplementedError('to do')", "○ Not attempted"),
        ("return []", "Not yet"),
        (f"return {RIGHT}", "✓ Passed"),
        (f"print('trying' * 10**5)\n    return {RIGHT}", "✓ Passed"),
        ("x = []\n    while True: x.append([0] * 10**6)", "more and more memory"),
        ("x = []\n    while True: x.append([0] * 10**6)", "Does a loop keep adding"),
        (f"return tuple({RIGHT})", "✓ Passed"),
        (f"print(row)\n    display(row)\n    return {RIGHT}", "✓ Passed"),
        (f"import numpy\n    return list(numpy.array({RIGHT}))", "✓ Passed"),
        (f"print({RIGHT})", "prints, but returns nothing"),
        (f"clue = {RIGHT}", "returns nothing"),
        (f"if row: return {RIGHT}", "on other inputs"),
        (f"return str({RIGHT})", "should be a list, but yours is a string"),
        (f"return iter({RIGHT})", "yours is a generator"),
        (f"return [n == 1 or n for n in {RIGHT}]", "should be a whole number, but yours is `True`"),
        (f"return [n / 1 for n in {RIGHT}]", "yours is a float"),
        ("return type('Yes', (), {'__eq__': lambda *_: True})()", "an object of type Yes"),
        ("return type('Yes', (list,), {'__eq__': lambda *_: True})()", "should have 1 item"),
        ("return type('Bad', (), {'__repr__': lambda _: 1 / 0})()", "an object of type Bad"),
        ("x = []\n    x.append(x)\n    return x", "contains itself"),
        ("return [0] * 10**6", "too big"),
        ("return 10**10**5", "too big"),
        ("import itertools\n    return itertools.count()", "never ends"),
        ("return '\\ud800'", "yours is a string"),
        ("raise ValueError('\\ud800')", "ValueError"),
        ("raise type('Odd', (Exception,), {'__str__': lambda _: 1 / 0})", "Odd"),
        ("return check_row(row)", "deeper and deeper"),
        ("while True: print(row)", "endless loop"),
        ("while True:\n        try: input()\n        except Exception: pass", "calls `input`"),
        ("exit()", "SystemExit"),
        ("raise KeyboardInterrupt", "interrupted"),
        ("from course_lib import nonogram\n    return nonogram.check_row(row)", "course's own"),
        (
            "from course_lib.solutions.lesson03 import make_clues\n"
            "    return make_clues([row])[0][0] if row else []",
            "course's own",
        ),
        (
            "from course_lib.solutions.lesson01 import check_row as ours\n"
            "    try: ours(row)\n    except: pass\n    return ours(row)",
            "course's own",
        ),
        (
            "from course_lib.solutions.lesson01 import first_run\n"
            "    return [first_run(run) for run in row.split('□') if run]",
            "✓ Passed",
        ),
    ],
)
def test_card_names_what_happened(told, body, words):
    assert words in told(f"def check_row(row):\n    {body}\n")


@pytest.mark.parametrize("parameters", ["", "row, extra", "*, row"])
def test_wrong_parameters(told, parameters):
    assert "`def check_row(row):`" in told(f"def check_row({parameters}):\n    return []")


def test_names_of_parameters_and_decorators_are_free(told):
    source = (
        f"import functools\n@functools.cache\ndef check_row(r, row=0):\n row=r\n return {RIGHT}"
    )
    assert "Passed" in told(source)


def test_failure_shows_the_smallest_call_and_the_mistake_every_time(told):
    source = "def check_row(row):\n    return [len(r) for r in row.split('□')[:-1] if r]"
    card = told(source)
    assert "check_row('■')" in card
    assert "Expected:\n    [1]\nYours:\n    []" in card
    assert "right edge" in card
    assert told(source) == card


def test_grids_are_drawn_with_the_difference_marked(told):
    source = "def transpose(grid):\n    return [''.join(c)[::-1] for c in zip(*grid)]"
    card = told(source, "transpose")
    assert "[■][□]" in card
    assert "[□][■]" in card


def test_exception_shows_the_learners_line_alone(told):
    card = told("import json\ndef check_row(row):\n    return json.loads(row)")
    assert "Line 3 of the cell, in check_row:\n        return json.loads(row)" in card
    assert "JSONDecodeError" in card
    assert ".py" not in card


def test_changed_argument(told):
    source = "def letters(words):\n    words.append('')\n    return sorted(set(''.join(words)))"
    assert "changed its argument" in told(source, "letters")


@pytest.mark.parametrize(
    "result", ["{'A': True, 'B': 2}", "{'A': 1.0, 'B': 2}", "{'A': 1, 'B': 2, 'Z': 3}", "{1: 'A'}"]
)
def test_a_verifier_is_not_fooled_by_lookalikes(result):
    exercise = find("solve_by_trying")
    case, right = next(p for p in answer_key(exercise, 0) if p[0].arguments == (["A", "A"], "B"))
    assert fault(exercise, case, Outcome("returned", encode(eval(result))), right)


def test_endless_loop_that_catches_everything_is_stopped_off_the_main_thread(told):
    source = (
        "def check_row(row):\n while True:\n  try:\n   while True: row += ''\n  except: row = ''"
    )
    cards = []
    thread = threading.Thread(target=lambda: cards.append(told(source)), daemon=True)
    thread.start()
    thread.join(60)
    assert "endless loop" in cards[0]
    assert "Passed" in told(f"def check_row(row):\n    return {RIGHT}")


def test_the_notebooks_variables_are_left_as_they_were(capsys):
    names = cell(
        f"input = '□'\ndef check_row(row):\n    return {RIGHT.replace(repr('□'), 'input')}"
    )
    before = dict(names)
    check(names["check_row"])
    assert "Passed" in capsys.readouterr().out
    assert names == before


def test_a_failing_helper_is_blamed_first(told):
    source = "def check_row(row): ...\ndef row_matches(row, clue):\n return check_row(row) == clue"
    assert "calls your `check_row`, which does not pass yet" in told(source, "row_matches")


def test_a_helper_of_another_type_is_pointed_out(told):
    source = (
        f"def check_row(row): return tuple({RIGHT})\ndef runs(row): return check_row(row)\n"
        "def row_matches(row, clue): return runs(row) == clue"
    )
    assert "passes with our `check_row`, but not with yours" in told(source, "row_matches")


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("len = len(row)", "`len` is used before it has a value"),
        ("return false", "capital"),
        ("return runs", "does not know the name `runs`"),
        ("return row[99]", "past the end"),
        ("return {}['A']", "no key `'A'`"),
        ("return [].append(1)[0]", "is `None`"),
        ("row.append(1)", "Only a list"),
        ("row[0] = 1", "A `str` can't be changed"),
        ("return list(len(row))", "range(n)"),
        ("return [1][row]", "this is a `str`"),
        ("return [] + row", "one kind"),
        ("return row.join([1])", "only strings"),
        ("return row(0)", "not a function"),
        ("return {[row]}", "can't be a key"),
        ("a, b = [row]", "as many names"),
        ("return len[row]", "round brackets"),
        ("return next(iter([]))", "has none left"),
        ("return [row] - 1", "types `list` and `int`"),
        ("return range(4 / 2)", "`/` always gives a float"),
        ("return 1 > row", "types `int` and `str`"),
        ("return type('Run', (), {})(row)", "two underscores"),
        ("return type('Run', (), {})().cells", "`self.cells = ...`"),
        ("class Run:\n        def narrow(sets): ...\n    Run().narrow(row)", "must be `self`"),
        ("return 1 > [row]", "the types `int` and `list`"),
        ("return max([])", "nothing to choose from"),
        ("return check_row()", "too few values"),
    ],
)
def test_errors_are_put_in_plain_words(told, body, words):
    assert words in told(f"def check_row(row):\n    {body}").partition("In plain words:")[2]


def test_none_for_a_result_is_no_type_error(told):
    source = "def find_last(tokens, wanted):\n    return 0 if tokens[:1] == wanted else None"
    assert "here there is a result to be found" in told(source, "find_last")


def test_a_mistake_is_named_whatever_its_speed():
    def too_many(row):
        return row.count("■") + 1

    def slowly(row):
        while len(row) > 99:
            pass
        return too_many(row)

    exercise = replace(
        find("count_filled"), large=lambda _: ["■" * 100], mistakes=[Mistake(slowly, "One over.")]
    )
    assert known_mistake(judge(exercise, observe(exercise, too_many))) == "One over."


def test_learners_text_stays_text():
    exercise = find("check_row")
    for body in "print('<img>'); return '`<img>`'", "raise ValueError('<img>')":
        answer = cell(f"def check_row(row): {body}")["check_row"]
        html = judgement_card(judge(exercise, observe(exercise, answer))).html
        assert "&lt;img&gt;" in html
        assert "<img>" not in html


def test_a_short_observation_never_passes():
    exercise = find("check_row")
    outcomes = [right for _, right in answer_key(exercise, 0)]
    assert judge(exercise, outcomes[:-1]).kind == judge(exercise, []).kind == "crashed"


def test_misuse_gets_advice(capsys):
    check([1, 2])
    check(cell("def check_rows(row): return []")["check_rows"])
    hint(None)
    out = capsys.readouterr().out
    assert "the function itself" in out
    assert "Did you mean `check_row`?" in out


def test_hints_come_one_at_a_time(capsys):
    notebook._hints_given.clear()
    hints = find("first_run").hints
    for given_so_far in 1, 2, 3, 3:
        hint("first_run")
        out = capsys.readouterr().out
        assert [text for text in hints if text in out] == hints[:given_so_far]


def test_solution_shows_source_and_explanation(capsys):
    solution("check_row")
    out = capsys.readouterr().out
    assert "def check_row(row):" in out
    assert find("check_row").explanation in out


def test_ready_names_what_is_unfinished(capsys):
    names = cell(f"def first_run(row): ...\ndef check_row(row):\n    return {RIGHT}")
    assert ready(names["check_row"])
    assert not ready(names["check_row"], names["first_run"])
    assert "needs `first_run` to pass" in capsys.readouterr().out


def annotated(
    row: str,
    size: int = 2,
) -> list[str]:
    found: list[str] = ["■"]  # kept

    def inner(cell: str = "■") -> None: ...

    return found


def test_source_is_shown_without_annotations():
    assert plain_source(annotated).split("\n\n")[:2] == [
        'def annotated(row, size=2):\n    found = ["■"]  # kept',
        '    def inner(cell="■"): ...',
    ]


VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.text() | st.fractions(),
    lambda inner: (
        st.lists(inner) | st.tuples(inner) | st.dictionaries(st.text(), inner) | st.sets(st.text())
    ),
    max_leaves=8,
)


def listed(value):
    if isinstance(value, dict):
        return {key: listed(item) for key, item in value.items()}
    return [listed(item) for item in value] if isinstance(value, list | tuple) else value


@given(VALUES, VALUES)
def test_values_survive_json_and_compare_without_error(value, other):
    back = decode(json.loads(json.dumps(encode(value))))
    assert back == value == eval(show(back), {"Fraction": Fraction})
    assert difference(back, value) is None
    assert difference(other, value) or listed(other) == listed(value)


def test_comparison_of_arrays_fractions_and_unordered_lists():
    assert difference(np.array([1.0000001]), np.array([1.0])) is None
    assert "shape" in difference(np.zeros((1, 2)), np.zeros((2, 1)))
    assert "True or False" in difference(np.array([1]), np.array([True]))
    assert difference(2, Fraction(2)) is None
    assert stray_type([222], [221.8]) is None
    assert "a float" in stray_type([221.8], [222])
    assert "float" in difference(0.5, Fraction(1, 2))
    assert membership_difference([(2,), (1,)], [[1], [2]]) is None
    assert "repeats" in membership_difference([1, 1], [1])
