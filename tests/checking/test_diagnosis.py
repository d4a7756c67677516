"""A change is one that a teacher would make, and looking for it does no harm."""

import re
from itertools import combinations, count, islice
from textwrap import dedent
from typing import NamedTuple

import pytest
from IPython.core.interactiveshell import InteractiveShell

from course_lib import Exercise, Mistake, check, hint
from tests.checking.cells import cell

NOTEBOOK = """
from course_lib.nonogram import EMPTY, FILLED, UNKNOWN
from course_lib.solutions.lesson01 import check_row
from course_lib.solutions.lesson03 import transpose
from course_lib.solutions.lesson05 import consensus, fits
from course_lib.solutions.lesson06 import arrangements
from course_lib.solutions.lesson08 import sweep
"""


def distinct(items):
    return list(dict.fromkeys(items))


LISTS = [[], [1], [1, 1], [2, 1], [1, 2, 1], [3, 3, 0, 3], [0, 5, 5, 2, 0], [4, 1, 2, 1, 4, 7]]
DISTINCT = Exercise(distinct, examples=LISTS)  # it names no mistakes


class Help(NamedTuple):
    card: str
    hints: list[str]
    change: list[str]


@pytest.fixture
def help_for(capsys):
    def help_for(source, exercise=None, names=None):
        """What the learner is told of the last function at the left margin."""
        source = dedent(source)
        name = re.findall(r"^def (\w+)", source, re.MULTILINE)[-1]
        exercise = exercise or (DISTINCT if name == "distinct" else name)
        check(cell(source, names or cell(NOTEBOOK))[name], exercise)
        card = capsys.readouterr().out
        hints = [hint(exercise) or capsys.readouterr().out for _ in range(9)]
        lines = re.findall(r"^ *([+-] .*)", hints[-1], re.MULTILINE)
        assert "✗" in card
        return Help(card, hints, [" ".join(line.split()) for line in lines])

    return help_for


def loop(*lines, over="x in xs", first="out = []", last="return out"):
    """An answer to `distinct`. The loop's first line is line 4."""
    body = "".join(f"        {line}\n" for line in lines)
    return f"def distinct(xs):\n    {first}\n    for {over}:\n{body}    {last}\n"


KEEP = "if x not in out:", "    out.append(x)"
SEEN = "for y in out:", "    if x == y:", "        seen = True", "if not seen:", "    out += [x]"


@pytest.mark.parametrize(
    ("source", "line", "change"),
    [
        (
            loop("if out.count(x)<=1:", KEEP[1]),
            4,
            ["- if out.count(x)<=1:", "+ if out.count(x)<1:"],
        ),
        (
            loop(*KEEP, over="x in xs[1:]"),
            3,
            ["- for x in xs[1:]:", "+ for x in xs:"],
        ),
        (
            loop(KEEP[0], "    out.append(i)  # keep", over="i, x in enumerate(xs)"),
            5,
            ["- out.append(i) # keep", "+ out.append(x) # keep"],
        ),
        (loop(KEEP[0], "    out.append([x])"), 5, ["- out.append([x])", "+ out.append(x)"]),
        (
            loop(*KEEP, first='if xs == "":\n        return []\n    out = [xs[0]]'),
            2,
            ['- if xs == "":', "+ if len(xs) == 0:"],
        ),
        (
            loop("x = xs[i]", *KEEP, over="i in range(0, len(xs)-1)"),
            3,
            ["- for i in range(0, len(xs)-1):", "+ for i in range(0, len(xs)):"],
        ),
        (loop(*KEEP, "out.sort()"), 6, ["- out.sort()"]),
        (loop("out.append(x)"), 4, ["- out.append(x)", "+ if x not in out:", "+ out.append(x)"]),
        (loop(KEEP[0], "    out + [x]"), 5, ["- out + [x]", "+ out = out + [x]"]),
        (loop(*KEEP, last="print(out)"), 6, ["- print(out)", "+ return out"]),
        ("out = []\n" + loop(*KEEP, first='"""Doc."""'), 1, ["- out = []", "+ out = []"]),
        (
            "seen = False\n" + loop(*SEEN, first="out = []\n    seen = False"),
            4,
            ["- seen = False", "+ seen = False"],
        ),
        (
            loop("x = xs.pop(0)", *KEEP, over="_ in range(len(xs))"),
            4,
            ["+ xs = list(xs)"],
        ),
    ],
)
def test_a_slip_gets_its_line_and_its_change_in_the_learners_text(help_for, source, line, change):
    found = help_for(source)
    assert found.change == change
    assert f"Look at line {line}." in found.card
    assert "With this change" in found.hints[-1]


@pytest.mark.parametrize(
    ("source", "added"),
    [
        (
            """
            def fits(row, line):
                for i in range(len(row)):
                    if line[i] == FILLED or EMPTY:
                        if line[i] != row[i]:
                            return False
                return True""",
            ["+ if line[i] == FILLED or line[i] == EMPTY:"],
        ),
        (
            """
            def check_row(row):
                runs = []
                for part in row.split(EMPTY):
                    runs.append(len(part))
                return runs""",
            ['+ if part != "":', "+ runs.append(len(part))"],
        ),
        (
            """
            def row_matches(row, clue):
                runs = check_row(row)
                if len(runs) != len(clue):
                    return False
                ok = True
                for i in range(len(clue)):
                    if runs[i] == clue[i]:
                        ok = True
                    else:
                        ok = False
                return ok""",
            ["+ if runs[i] != clue[i]:"],
        ),
        (
            """
            def skip_empty(row):
                i = 0
                while row[i] == EMPTY and i < len(row):
                    i = i + 1
                return row[i:]""",
            ["+ while i < len(row) and row[i] == EMPTY:"],
        ),
        (
            """
            def solve_line(clue, line):
                options = arrangements(clue, len(line))
                for option in options:
                    if not fits(option, line):
                        options.remove(option)
                return consensus(options) if options else None""",
            ["+ for option in list(options):"],
        ),
        (
            """
            def check_row(row):
                runs, n, i = [], 0, 0
                while i < len(row):
                    if row[i] == FILLED:
                        n += 1
                    elif n > 0:
                        runs.append(n)
                        n = 0
                i += 1
                return runs""",
            ["+ i += 1", "+ if n > 0:", "+ runs.append(n)"],
        ),
    ],
)
def test_the_change_mends_the_faulty_code(help_for, source, added):
    assert [line for line in help_for(source).change if line[0] == "+"] == added


def test_any_kind_of_python_may_stand_beside_the_slip(help_for):
    source = """
        def distinct(xs: list, *more, key=lambda x: x) -> list:
            '■ has three bytes'
            pairs = {n: f"{x!r:>{n + 1}}■" for n, x in enumerate(xs) if x is not None}
            first, *_ = [*xs[::2], 0]; size: int = (n := len(pairs))
            try:
                assert n >= 0, "never"
            except AssertionError as error:
                raise ValueError from error
            match xs:
                case []: return []
            print([x for n, x in enumerate(xs)
                   if key(x) not in xs[:n]], **{})
            return [x for n, x in enumerate(xs) if x in xs[:n]]"""
    assert help_for(source).change[-1].endswith("if x not in xs[:n]]")


def test_changes_are_counted(help_for):
    source = loop(
        "if out.count(xs[i]) <= 1:", "    out.append(xs[i])", over="i in range(1, len(xs))"
    )
    found = help_for(source)
    assert "not the only slip" in " ".join(found.card.split())
    assert "these two changes" in found.hints[-1]
    assert len(found.change) == 4


def test_no_number_is_fitted_to_the_cases(help_for):
    assert (
        help_for(loop(*KEEP, over="x in xs[:5]"), Exercise(distinct, examples=LISTS)).change == []
    )


def test_a_change_must_hold_on_cases_that_the_check_does_not_have(help_for):
    """`xs[1]` would pass both examples, but not `[3, 3]`, which is the second less one item."""
    source = "def distinct(xs):\n    return [xs[0], xs[0]]"
    assert help_for(source, Exercise(distinct, examples=[[1, 2], [3, 4, 3]])).change == []


def test_a_change_must_hold_for_the_numbers_between_the_examples(help_for):
    """`range(1, len(xs))` would pass these examples, and still pair a number with itself."""

    def has_pair(numbers, total):
        return any(a + b == total for a, b in combinations(numbers, 2))

    source = """
        def has_pair(xs, total):
            for i in range(len(xs)):
                for j in range(len(xs)):
                    if xs[i] + xs[j] == total:
                        return True
            return False
    """
    examples = [([4], 8), ([4, 1], 8), ([4, 4], 8), ([8, 1, 6, 2], 3), ([1, 2, 3], 7), ([], 0)]
    change = help_for(source, Exercise(has_pair, examples=examples)).change
    assert "for j in range(i + 1, len(xs)):" in change[-1]


def test_a_change_leaves_no_dead_code(help_for):
    """`x < 0` would pass as well."""
    found = help_for(loop(*KEEP, "if x > 3:", "    out.append(x)"))
    assert found.change == ["- if x > 3:", "- out.append(x)"]


def test_a_change_does_not_go_round_the_faulty_code(help_for):
    """A second test around `append` would pass, and leave the wrong one where it is."""
    source = loop(
        "if i == 0 or xs[i] != xs[i - 1]:", "    out.append(xs[i])", over="i in range(len(xs))"
    )
    assert "+ if xs[i] not in out:" not in help_for(source).change


def test_a_known_mistake_is_not_explained_by_far_fetched_edits(help_for):
    source = loop("out.append(x)", over="x in xs[1:]")
    assert len(help_for(source).change) == 5
    mistake = Mistake(cell(source)["distinct"], "It is another idea altogether.")
    found = help_for(source, Exercise(distinct, examples=LISTS, mistakes=[mistake]))
    assert "another idea" in found.card
    assert found.change == []


def test_a_helper_in_another_cell_is_not_changed(help_for):
    names = cell("def is_new(x, out):\n    return x in out")
    found = help_for(loop("if is_new(x, out):", KEEP[1]), names=names)
    assert found.change == ["- if is_new(x, out):", "+ if not is_new(x, out):"]


def test_only_the_last_hint_shows_the_change(help_for):
    found = help_for(loop(*KEEP, last="print(out)"))
    assert ["return out" in text for text in [found.card, *found.hints[:2]]] == [0, 0, 1]
    assert help_for(loop(*KEEP, last="print(out)")).card == found.card


def test_without_a_change_the_first_hint_leads_on_from_the_card(help_for):
    found = help_for("def distinct(xs):\n    return [xs[len(xs) * 5]]")
    assert found.change == []
    assert "Line 2: What should happen when there is no such item?" in found.hints[0]


@pytest.mark.parametrize(
    ("tool", "line"),
    [
        ("", "open(PATH, 'a').write('x')"),
        ("", "import pathlib; pathlib.Path(PATH).write_text('x')"),
        ("import numpy as np", "np.savetxt(PATH, [1])"),
        ("import numpy as np", "np.array([1]).tofile(PATH)"),
        ("from numpy import savetxt as zeros", "zeros(PATH, [1])"),
        ("from course_lib import nonogram", "nonogram.sheet([nonogram.gallery()['heart']], PATH)"),
        ("from functools import partial\nkeep = partial(log.append)", "keep(xs)"),
        ("import numpy as np\nkeep = np.vectorize(lambda x: log.append(x))", "keep([1])"),
        ("", "log.append(xs)"),
    ],
)
def test_variants_reach_nothing_of_the_learners(help_for, tmp_path, tool, line):
    names = cell(tool, {"__name__": "__main__", "PATH": str(tmp_path / "mine.pdf"), "log": []})
    names["SAVE"] = False
    source = f"def distinct(xs):\n    if SAVE:\n        {line}\n    return sorted(set(xs))"
    help_for(source, names=names)
    assert (list(tmp_path.iterdir()), names["log"]) == ([], [])


@pytest.mark.parametrize(
    "call",
    ["pow(10, n)", "10 ** n", "factorial(n)", "math.comb(n, n // 2)", "len('x'.ljust(n))",
     "len([0] * n)", "sum(range(n))", "len(list(product('ab', repeat=n)))"],
)  # fmt: skip
def test_variants_can_not_run_away(help_for, call):
    """With `big` in place of `n`, none of these would end. The slip lies further down the list."""
    names = cell("import math\nfrom itertools import product\nfrom math import factorial")
    source = f"""
        def distinct(xs):
            big, n = 9_000_000_000, 2
            out = [] if {call} else [big]
            for x in xs:
                out.append(x)
            return out"""
    assert "+ if x not in out:" in help_for(source, names=names).change


def test_an_endless_argument_is_never_read_to_its_end(help_for):
    """`list(numbers)` is among the variants that are tried."""

    def total_of(size, numbers):
        return sum(islice(numbers, size))

    exercise = Exercise(total_of, examples=[1, 2, 5], use=lambda f, size: f(size, count(1)))
    source = "def total_of(size, numbers):\n    rest = numbers\n    return next(rest) * size"
    assert help_for(source, exercise).change == []


def test_a_list_that_holds_itself_never_reaches_numpy(help_for):
    """`row.append(rows)` is among the variants that are tried."""
    source = """
        def distinct(xs):
            rows, row = [], []
            for x in xs + xs:
                row.append(x)
                rows.append(row)
            return [np.median(rows)]"""
    assert help_for(source, names=cell("import numpy as np")).change == []


def test_no_count_is_fitted_by_wrapping_what_is_counted(help_for):
    """`len(str(xs))` and `len(xs + [x])` would both make the loop run once for an empty list."""

    def place(x, xs):
        return sum(one < x for one in xs)

    exercise = Exercise(place, examples=[(1, []), (1, [2]), (3, [2]), (2, [1, 2, 3]), (9, [1, 2])])
    source = """
        def place(x, xs):
            for i in range(len(xs)):
                if xs == []:
                    return 0
                if x <= xs[i]:
                    break
                if i == len(xs) - 1:
                    return len(xs)
            return i"""
    assert not any("range" in line for line in help_for(source, exercise).change)


def test_a_change_that_is_not_proved_gives_its_line_and_no_more(help_for):
    """`xs[i]` passes, but it leaves the inner loop with nothing to do."""

    def numbered(xs):
        return dict(enumerate(xs))

    source = """
        def numbered(xs):
            out = {}
            for i in range(len(xs)):
                for j in range(len(xs)):
                    out[i] = xs[j]
            return out"""
    found = help_for(source, Exercise(numbered, examples=LISTS))
    assert "Look at line 6. A small change here" in found.card
    assert found.change == []


@pytest.fixture
def shell():
    yield InteractiveShell.instance()
    InteractiveShell.clear_instance()


def test_lines_count_as_the_learner_sees_them(shell, capsys):
    shell.run_cell("from course_lib import check\nFILLED = '■'", store_history=True)
    shell.run_cell("\n\ndef runs(row):\n    return row.cuont('■')", store_history=True)
    source = "def count_filled(row):\n    return runs(row)\ncheck(count_filled)"
    shell.run_cell(source, store_history=True)
    card = capsys.readouterr().out
    assert "Look at line 4 of the cell with runs." in card
    assert re.search(r"→ +4 +return row.cuont", card)
