"""Lessons 8 to 14: methods that are checked, and helpers that run a learner's code."""

from itertools import count

import pytest

from course_lib.checking.judge import judge
from course_lib.checking.observe import observe
from course_lib.exercises.lesson09 import PROPAGATE_QUEUE
from course_lib.exercises.lesson11 import IS_HOPELESS
from course_lib.solutions import lesson08, lesson10, lesson11
from course_lib.solutions.lesson09 import get_line, put_line, solve_line_fast


def kind_of(exercise, answer):
    return judge(exercise, observe(exercise, answer)).kind


def all_lines(rows, columns):
    clues = {"row": rows, "column": columns}
    return {(kind, n): clue for kind in clues for n, clue in enumerate(clues[kind])}


def test_sweeping_is_no_queue_even_if_it_skips_full_lines():
    def sweeps(rows, columns, grid):
        for turn in count():
            before = grid
            for name, clue in all_lines(rows, columns).items():
                line = get_line(grid, *name)
                if "?" in line or turn == 0:
                    if (line := solve_line_fast(clue, line)) is None:
                        return None
                    grid = put_line(grid, *name, line)
            if grid == before:
                return lesson08.sweep(rows, columns, grid) if len(rows) < 10 else grid
        return None

    assert kind_of(PROPAGATE_QUEUE, sweeps) == "method"


@pytest.mark.parametrize("end", [0, -1])
def test_a_wasteful_but_honest_queue_passes(end):
    def queue(rows, columns, grid):
        clues = all_lines(rows, columns)
        waiting = list(clues)
        while waiting:
            kind, index = name = waiting.pop(end)
            before = get_line(grid, *name)
            if (after := solve_line_fast(clues[name], before)) is None:
                return None
            grid = put_line(grid, kind, index, after)
            for place in (n for n in range(len(after)) if after[n] != before[n]):
                waiting += [("row" if kind == "column" else "column", place), name]
        return grid

    assert kind_of(PROPAGATE_QUEUE, queue) == "passed"


@pytest.mark.parametrize("most", [8, 10])
def test_a_pruning_test_must_be_safe_and_useful(most):
    def is_hopeless(balance, weights):
        return abs(balance) > most * sum(abs(w) for w in weights if w * balance < 0)

    assert kind_of(IS_HOPELESS, is_hopeless) == "wrong"


def endless(*_):
    while True:
        lesson10.with_cell(("?",), (0, 0), "■")


def test_no_helper_waits_for_an_endless_solver(monkeypatch, capsys):
    for module in lesson08, lesson10, lesson11:
        monkeypatch.setattr(module, "PATIENCE", 0.1)
    with pytest.raises(TimeoutError, match="was stopped"):
        lesson08.limited(endless)
    assert lesson10.watch(endless, [[1]], [[1]])[-1] is not None
    assert lesson11.nodes_of(endless, ["A"], "A") == []
    assert capsys.readouterr().out.count("did not finish") == 2


def test_a_crash_is_not_shown_as_a_contradiction(capsys):
    seen = lesson10.watch(lambda *_: lesson10.with_cell(("?",), (5, 5), "■"), [[1]], [[1]])
    assert seen == [("?",)]
    assert "IndexError" in capsys.readouterr().out
