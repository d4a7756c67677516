import sys
from itertools import islice, product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from course_lib.deadline import Deadline
from course_lib.nonogram import (
    Puzzle,
    fits,
    gallery,
    random_puzzle,
    sat,
    solutions,
    solver,
    verdict,
)
from course_lib.nonogram.board import Board, to_text
from course_lib.nonogram.lines import from_text, solve_line
from tests.nonogram.oracle import agrees, every_solution, lines_with, noise, puzzles, rooks, runs


@pytest.mark.parametrize("length", range(7))
def test_line_logic_on_every_short_line(length):
    for clue in {runs(line) for line in product("■□", repeat=length + 1)}:
        for line in map("".join, product("■□?", repeat=length)):
            options = [full for full in lines_with(clue, length) if agrees(line, full)]
            solved = solve_line(clue, length, from_text(line))
            assert fits(clue, line) == bool(options) == bool(solved)
            if options:
                common = "".join(c[0] if len(set(c)) == 1 else "?" for c in zip(*options))
                assert to_text(solved, length) == common


@given(st.lists(st.integers(1, 40), max_size=6), st.integers(0, 70))
def test_line_logic_finds_the_overlaps_of_long_runs(clue, slack):
    packed = "□".join("■" * run for run in clue)
    length = len(packed) + slack
    filled, _ = solve_line(tuple(clue), length, (0, 0))
    assert filled.bit_count() == sum(max(run - slack, 0) for run in clue)


@given(puzzles())
@settings(max_examples=300)
def test_solutions_agree_with_exhaustive_search(puzzle):
    expected = sorted(every_solution(puzzle))
    assert sorted(solutions(puzzle)) == expected
    assert verdict(puzzle).status == ["none", "unique", "several"][min(len(expected), 2)]


@given(puzzles())
@settings(max_examples=300)
def test_the_formula_alone_agrees_with_exhaustive_search(puzzle):
    board = Board.start(puzzle, Deadline(None))
    found = sat.search(board) if board.propagate() else []
    assert sorted(found) == sorted(every_solution(puzzle))


@pytest.mark.parametrize("seed", range(12))
def test_handing_over_to_sat_loses_and_repeats_nothing(seed, monkeypatch):
    puzzle = Puzzle.from_grid(noise(8, 8, 0.35, seed))
    monkeypatch.setattr(solver, "DEAD_ENDS", 10**9)
    expected = list(solutions(puzzle))
    assert expected == sorted(set(expected))
    for allowance in 0, 1, 2:
        monkeypatch.setattr(solver, "DEAD_ENDS", allowance)
        assert sorted(solutions(puzzle)) == expected


def test_a_formula_too_large_is_left_to_guessing(monkeypatch):
    monkeypatch.setattr(sat, "TOO_LARGE", 0)
    monkeypatch.setattr(solver, "DEAD_ENDS", 0)
    assert sorted(solutions(rooks(4))) == sorted(every_solution(rooks(4)))


@pytest.mark.parametrize("seed", range(12))
def test_without_python_sat_the_solutions_are_the_same(seed, monkeypatch):
    puzzle = Puzzle.from_grid(noise(8, 8, 0.35, seed))
    expected = sorted(solutions(puzzle))
    monkeypatch.setitem(sys.modules, "pysat", None)
    monkeypatch.setitem(sys.modules, "pysat.solvers", None)
    monkeypatch.setattr(solver, "DEAD_ENDS", seed % 2)
    assert sorted(solutions(puzzle)) == expected


def test_many_solutions_come_lazily_and_once_each():
    assert len(set(solutions(rooks(7)))) == 5040
    found = set(islice(solutions(rooks(60)), 50))
    assert len(found) == 50 and {Puzzle.from_grid(grid) for grid in found} == {rooks(60)}


@pytest.mark.parametrize("shape", [(1, 1), (1, 200), (200, 1), (200, 200)])
def test_any_rectangle(shape):
    for density in 0, 0.9, 1:
        grid = noise(*shape, density)
        assert Puzzle.from_grid(next(solutions(Puzzle.from_grid(grid)))) == Puzzle.from_grid(grid)


def test_verdict_shows_where_two_solutions_differ():
    found = verdict(Puzzle.from_grid(["■□□■", "□■□■"]))
    assert (found.status, found.difficulty, len(found.grids)) == ("several", "search", 2)
    assert found.ambiguous == ((0, 0), (0, 1), (1, 0), (1, 1))


def test_verdict_on_an_impossible_puzzle():
    found = verdict(Puzzle([[2], []], [[2], []]))
    assert (found.status, found.grids, found.difficulty) == ("none", (), "line logic")


def test_each_gallery_picture_is_the_only_solution_of_its_clues():
    levels = []
    for name, grid in gallery().items():
        found = verdict(Puzzle.from_grid(grid))
        assert found.grids == (grid,), name
        levels.append(found.difficulty)
    assert levels == ["line logic"] * 14 + ["probing"] * 4 + ["search"] * 3


def test_probing_misses_no_failing_move():
    for name in "sun", "star", "ghost":
        board = Board.start(Puzzle.from_grid(gallery()[name]), Deadline(None))
        assert board.propagate() and board.probe() and board.count_unknown()
        assert all(board.copy().play(*move) for move in product(board.unknown(), (True, False)))


def test_the_cache_is_bounded_and_belongs_to_one_solve():
    one, other = (Board.start(random_puzzle(9, 9), Deadline(None)) for _ in range(2))
    one.propagate()
    assert one.solve_line.cache_info().maxsize is not None
    assert one.solve_line.cache_info().currsize > 0 == other.solve_line.cache_info().currsize
