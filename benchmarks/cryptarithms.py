"""Time cryptarithm.solutions beside OR-Tools CP-SAT.

    python benchmarks/cryptarithms.py [FILE]

The file is a JSON list of {"text": ..., "base": ..., "lone_zero": ...}, in which only the text is
required. Its plain sums and products are used: those without division, powers or parentheses. With
no file, the published puzzles below are used, and some hard ones are timed on their own.

Each solver starts from the text and finds every solution; CP-SAT has one worker. Times are CPU
time. The two take turns for five rounds, and each one's best counts. They must agree.
"""

import argparse
import json
import re
from collections.abc import Callable
from itertools import pairwise
from math import prod
from pathlib import Path
from statistics import geometric_mean
from time import process_time
from typing import NamedTuple

from ortools.sat.python import cp_model

from course_lib import cryptarithm

Found = list[dict[str, int]]


class Case(NamedTuple):
    text: str
    base: int = 10
    lone_zero: bool = False


PUBLISHED = [
    "SEND + MORE = MONEY",
    "TWO + TWO = FOUR",
    "CROSS + ROADS = DANGER",
    "DONALD + GERALD = ROBERT",
    "FORTY + TEN + TEN = SIXTY",
    "BASE + BALL = GAMES",
    "EAT + THAT = APPLE",
    "THREE + THREE + TWO + TWO + ONE = ELEVEN",
    "SATURN + URANUS + NEPTUNE + PLUTO = PLANETS",
    "EARTH + AIR + FIRE + WATER = NATURE",
    "VIOLIN + VIOLIN + VIOLA = TRIO + SONATA",
    "AND + A + STRONG + OFFENSE + AS + A + GOOD = DEFENSE",
    "TWO * TWO = SQUARE",
    "HIP * HIP = HURRAY",
    "PI * R * R = AREA",
    "ABCDE * 4 = EDCBA",
    "ABCD * E = FGHIJ",
    "TOM * 13 = DALEY",
    "BLUE * GREY = DARKBLUE",
    "NORTH * WEST = SOUTH * EAST",
    "WRIGHT + WRIGHT = TO * FLY + FLIGHT",
]
HARD = [  # chosen because bounds and remainders say little until nearly every letter has a digit
    ("A / B / C / D / E = F / G / H / IJ", 10),
    ("A*B + C*D + E*F + G*H = IJ", 10),
    ("A/BC + D/EF + G/HI = 1", 10),
    ("A/B + C/D + E/F + G/H = IJ", 10),
    ("A^B + C^D + E^F = GHIJ", 10),
    ("(A-B)^C * (D-E)^F = GHIJ", 10),
    ("NORTH / SOUTH = EAST / WEST", 10),
    ("ABCDE / FGHIJ = 9", 10),
    ("□□□□□ * □□□□□ = 1234567890", 10),
    ("□□□^3 + □□□^3 = □□□^3", 10),
    ("TWO * TWO = SQUARE", 36),
    ("BLUE * GREY = DARKBLUE", 16),
    ("SEND + MORE = MONEY", 36),
]


def ours(case: Case) -> Found:
    return [solution.unknowns for solution in cryptarithm.solutions(*case)]


def cp_sat(case: Case) -> Found:
    text, base, model, found = case.text.upper(), case.base, cp_model.CpModel(), []
    leading = {word[0] for word in re.findall(r"\w+", text) if len(word) > 1 or not case.lone_zero}
    letters = dict.fromkeys(filter(str.isalpha, text))
    digits = {c: model.new_int_var(int(c in leading), base - 1, c) for c in letters}
    model.add_all_different(digits.values())

    def number(word: str) -> cp_model.LinearExprT:
        return sum(
            base**k * (digits[c] if c in digits else int(c)) for k, c in enumerate(word[::-1])
        )

    def term(written: str) -> cp_model.LinearExprT:
        words = re.findall(r"\w+", written)
        unknown = [word for word in words if not word.isdigit()]
        times = prod(number(word) for word in words if word.isdigit()) * (
            -1 if "-" in written else 1
        )
        if len(unknown) < 2:
            return times * prod(map(number, unknown))
        result = model.new_int_var(0, base ** len("".join(unknown)), "")
        model.add_multiplication_equality(result, [number(word) for word in unknown])
        return times * result

    class Collect(cp_model.CpSolverSolutionCallback):
        def on_solution_callback(self) -> None:
            found.append({letter: self.value(digit) for letter, digit in digits.items()})

    for equation in text.replace(" ", "").split(";"):
        sides = (sum(map(term, re.findall("-?[^-+]+", side))) for side in equation.split("="))
        for left, right in pairwise(sides):
            model.add(left == right)
    solver = cp_model.CpSolver()
    solver.parameters.num_workers = 1
    solver.parameters.enumerate_all_solutions = True
    solver.solve(model, Collect())
    return found


def milliseconds(solve: Callable[[Case], Found], case: Case) -> float:
    """The time of one run. Quick runs are repeated, since the CPU clock may tick slowly."""
    start, runs = process_time(), 0
    while not runs or process_time() < start + 0.03:
        solve(case)
        runs += 1
    return (process_time() - start) * 1000 / runs


def race(case: Case) -> float:
    """Print the best times, and give CP-SAT's over ours."""
    found, expected = (sorted(sorted(d.items()) for d in solve(case)) for solve in (ours, cp_sat))
    assert found == expected, case
    rounds = [(milliseconds(ours, case), milliseconds(cp_sat, case)) for _ in range(5)]
    mine, theirs = map(min, zip(*rounds))
    print(
        f"{case.text:50.50}{case.base:5}{len(found):7}{mine:8.2f}{theirs:9.2f}{theirs / mine:7.1f}"
    )
    return theirs / mine


def read_cases(file: Path) -> list[Case]:
    entries = json.loads(file.read_text("utf-8"))
    cases = (Case(**{key: entry[key] for key in Case._fields if key in entry}) for entry in entries)
    return [case for case in cases if re.fullmatch(r"[-+*=;\w ]+", case.text)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("file", nargs="?", type=Path)
    file = parser.parse_args().file
    print(f"{'milliseconds':50}{'base':>5}{'found':>7}{'ours':>8}{'CP-SAT':>9}{'ratio':>7}")
    ratios = [race(case) for case in (read_cases(file) if file else map(Case, PUBLISHED))]
    print(f"Geometric mean of {len(ratios)} ratios: {geometric_mean(ratios):.1f}")
    print(f"Lowest ratio: {min(ratios):.1f}")
    for text, base in [] if file else HARD:
        print(f"{text:50}{base:5}{milliseconds(ours, Case(text, base)):15.0f}")


if __name__ == "__main__":
    main()
