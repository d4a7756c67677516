"""Time the nonogram solver beside OR-Tools CP-SAT. Both must settle none, unique or several.

    python benchmarks/nonograms.py [FOLDER] [--limit SECONDS] [--skip NAME ...]

The folder holds puzzle files in any format that `read` knows; the default is the gallery.
Times are CPU seconds, building the model included. Imports are not timed. The two solvers take
turns for five rounds, or fewer once a puzzle has taken 20 seconds, and each one's best counts.
"""

import argparse
import sys
import time
from collections.abc import Callable
from itertools import islice
from pathlib import Path
from statistics import geometric_mean

from course_lib import nonogram
from course_lib.nonogram import Puzzle
from course_lib.nonogram.design import PICTURES

STATUSES = ("none", "unique", "several")
UNDECIDED = "undecided"
Timing = tuple[str, float]


def ours(puzzle: Puzzle, limit: float) -> str:
    try:
        return STATUSES[len(list(islice(nonogram.solutions(puzzle, limit), 2)))]
    except TimeoutError:
        return UNDECIDED


def automaton(clue: tuple[int, ...]) -> tuple[int, list[int], list[tuple[int, int, int]]]:
    """The start, the final states and the moves of a machine that accepts a clue's lines."""
    cells = "0" + "".join("1" * run + "0" for run in clue)
    moves = [(state, int(cell), state + 1) for state, cell in enumerate(cells[1:])]
    moves += [(state, 0, state) for state, cell in enumerate(cells) if cell == "0"]
    return 0, sorted({max(len(cells) - 2, 0), len(cells) - 1}), moves


def cp_sat(puzzle: Puzzle, limit: float) -> str:
    """Find a solution, forbid it, and look for another."""
    from ortools.sat.python import cp_model

    end, model = time.monotonic() + limit, cp_model.CpModel()
    rows = [[model.new_bool_var("") for _ in puzzle.columns] for _ in puzzle.rows]
    for clue, line in zip(puzzle.rows + puzzle.columns, [*rows, *zip(*rows)]):
        model.add_automaton(line, *automaton(clue))
    solver = cp_model.CpSolver()
    solver.parameters.num_workers = 1
    for status in STATUSES[:2]:
        solver.parameters.max_time_in_seconds = max(end - time.monotonic(), 0)
        outcome = solver.solve(model)
        if outcome == cp_model.INFEASIBLE:
            return status
        if outcome not in (cp_model.OPTIMAL, cp_model.FEASIBLE):
            return UNDECIDED
        model.add_bool_or([~cell for row in rows for cell in row if solver.value(cell)])
    return "several"


def measure(solve: Callable[[Puzzle, float], str], puzzle: Puzzle, limit: float) -> Timing:
    """The verdict and the time for it. A quick run is repeated, to be well above clock ticks."""
    start, runs = time.process_time(), 0
    while not runs or time.process_time() - start < 0.1:
        status, runs = solve(puzzle, limit), runs + 1
    return status, (time.process_time() - start) / runs


def race(puzzle: Puzzle, limit: float) -> list[Timing]:
    """Our best result and CP-SAT's. Taking turns evens out a computer's changes of pace."""
    start, rounds = time.process_time(), []
    while len(rounds) < 5 and time.process_time() - start < 20:
        rounds.append([measure(solve, puzzle, limit) for solve in (ours, cp_sat)])
    return [min(results, key=lambda result: result[1]) for results in zip(*rounds)]


def peak_memory() -> str:
    if sys.platform == "win32":
        return "not measured"
    import resource

    unit = 2**20 if sys.platform == "darwin" else 2**10
    return f"{resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / unit:.0f} MB"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folder", nargs="?", type=Path, default=PICTURES)
    parser.add_argument("--limit", type=float, default=30, help="seconds for each solve")
    parser.add_argument("--skip", nargs="*", default=[], help="parts of file names to leave out")
    args = parser.parse_args()
    files = [f for f in sorted(args.folder.iterdir()) if f.suffix in (".non", ".xml", ".txt")]
    puzzles = {f.stem: nonogram.read(f) for f in files if not any(s in f.name for s in args.skip)}

    for puzzle in puzzles.values():
        ours(puzzle, args.limit)
    memory = peak_memory()  # taken before OR-Tools is loaded
    cp_sat(Puzzle([[1]], [[1]]), 60)  # loads it, so that no race pays for that

    ratios = {}
    print("| Puzzle | Size | Verdict | Ours (s) | CP-SAT (s) | Ratio |\n|---|---|---|--:|--:|--:|")
    for name, puzzle in puzzles.items():
        (status, seconds), (peer, theirs) = race(puzzle, args.limit)
        if UNDECIDED not in (status, peer) and status != peer:
            sys.exit(f"{name}: we say {status}, but CP-SAT says {peer}")
        ratio = "-"
        if (status, peer) != (UNDECIDED, UNDECIDED):
            ratios[name] = theirs / seconds
            bound = ">" if peer == UNDECIDED else "<" if status == UNDECIDED else ""
            ratio = f"{bound}{ratios[name]:.1f}"
        size = f"{puzzle.height}×{puzzle.width}"
        print(f"| {name} | {size} | {status} | {seconds:.4f} | {theirs:.4f} | {ratio} |")
    if ratios:
        worst = min(ratios, key=ratios.__getitem__)
        print(f"\nGeometric mean of {len(ratios)} ratios: {geometric_mean(ratios.values()):.1f}")
        print(f"Lowest ratio: {ratios[worst]:.1f} ({worst}). Our peak memory: {memory}.")


if __name__ == "__main__":
    main()
