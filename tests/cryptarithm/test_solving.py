import operator
import re
import subprocess
import sys
from contextlib import suppress
from fractions import Fraction
from itertools import combinations_with_replacement, count, islice, permutations, product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from course_lib import PuzzleError, deadline
from course_lib.cryptarithm import generate, solutions, trace
from course_lib.cryptarithm.puzzle import Puzzle

OPERATORS = {"+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.truediv}


def filled(text, **options):
    return sorted(map(str, solutions(text, **options)))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("ABC + BAC = CACA", "291 + 921 = 1212"),
        ("FORTY + TEN + TEN = SIXTY", "29786 + 850 + 850 = 31486"),
        ("HIP * HIP = HURRAY", "958 * 958 = 917764"),
        ("ABCDE * 4 = EDCBA", "21978 * 4 = 87912"),
        ("NORTH / SOUTH = EAST / WEST", "51304 / 61904 = 7260 / 8760"),
        ("A^B * C^A = ABCA", "2^5 * 9^2 = 2592"),
        ("sqrt(CAREER) = RUT", "√(376996) = 614"),
        ("√(A / 9) = 2 / 3", "√(4 / 9) = 2 / 3"),
        ("A * A = B; A + 6 = B", "3 * 3 = 9; 3 + 6 = 9"),
        ("A^20000 + 1 = 9^20000 + 1", "9^20000 + 1 = 9^20000 + 1"),
        ("9 - 3 - 2 = A", "9 - 3 - 2 = 4"),
        ("8 / 4 / 2 + 2 * 3 = A", "8 / 4 / 2 + 2 * 3 = 7"),
        ("-2^2 + 2^2^3 = ABA", "-2^2 + 2^2^3 = 252"),
        ("(1 / 10 + 2 / 10) * 10 = A", "(1 / 10 + 2 / 10) * 10 = 3"),
        ("2^-A = 1 / 8", "2^-3 = 1 / 8"),
        ("A + A = A * A = B", "2 + 2 = 2 * 2 = 4"),
        ("9^999 / 9^500 / 9^498 = A", "9^999 / 9^500 / 9^498 = 9"),
        ("1 / 10^400 * 10^200 * 10^200 = A", "1 / 10^400 * 10^200 * 10^200 = 1"),
        ("10^30 + A = 10^30 + 4", "10^30 + 4 = 10^30 + 4"),
        (f"{'□' * 20} + 1 = {'□' * 21}", f"{'9' * 20} + 1 = {10**20}"),
        ("1□2□3□4□5□6□7□8□9 = □□□□□□□□□^2", "19293742546274889 = 138901917^2"),
    ],
)
def test_finds_the_one_solution(text, expected):
    assert filled(text) == [expected]


@pytest.mark.parametrize(
    "text", ["A / 0 = B", "0 * (1 / (A - A)) = 0", "4^(1 / A) = 2", "1 = 2", "√-4 = A"]
)
def test_what_has_no_value_is_no_solution(text):
    assert filled(text) == []


def test_roots():
    assert filled("√ATOM = A + TO + M") == ["√1296 = 1 + 29 + 6", "√6724 = 6 + 72 + 4"]


def test_digits_are_the_letters_and_boxes_may_repeat_them():
    found = next(solutions("a + □ = 18"))
    assert (found.digits, found.unknowns) == ({"A": 9}, {"A": 9, "□1": 9})


def test_high_bases_write_digits_as_small_letters():
    assert filled("A + 1 = 10", base=36) == ["z + 1 = 10"]


def test_a_sum_of_hundreds_of_words():
    assert filled(" + ".join(["AB"] * 1000) + " = 42000")[0].startswith("42 + 42")


def test_a_loose_sum():
    assert sum(1 for _ in solutions("A + B + C + D + E + F = 38")) == 720


def trees(operators):
    words = st.text("AABBCD□12", min_size=1, max_size=3) | st.just("0")
    small = st.sampled_from(["A", "B", "0", "2", "3", ("0", "-", "1"), ("A", "/", "B")])

    def grow(inner):
        binary = st.tuples(inner, st.sampled_from(operators), inner)
        return binary | st.tuples(inner, st.just("^"), small) if "/" in operators else binary

    return st.recursive(words, grow, max_leaves=4)


def write(tree):
    return tree if isinstance(tree, str) else f"({write(tree[0])} {tree[1]} {write(tree[2])})"


def work_out(tree, numbers):
    if isinstance(tree, str):
        return Fraction(next(numbers))
    left, sign, right = work_out(tree[0], numbers), tree[1], work_out(tree[2], numbers)
    if sign == "^" and right.denominator != 1:
        raise ArithmeticError
    return left**right if sign == "^" else OPERATORS[sign](left, right)


def brute_force(sides, base, lone_zero):
    text = " = ".join(map(write, sides))
    letters, words = sorted(set(re.findall("[A-D]", text))), re.findall(r"[\w□]+", text)
    for digits in permutations(range(base), len(letters)):
        template = " ".join(words).translate(dict(zip(map(ord, letters), map(str, digits))))
        for boxes in product(range(base), repeat=text.count("□")):
            numbers = template.replace("□", "{}").format(*boxes).split()
            allowed = (w == "0" or (lone_zero and len(w) == 1) for w in words)
            if all(number[0] != "0" or ok for number, ok in zip(numbers, allowed)):
                values = (int(number, base) for number in numbers)
                with suppress(ArithmeticError):
                    if len({work_out(side, values) for side in sides}) == 1:
                        yield numbers


@pytest.mark.parametrize("operators", ["+-", "+-*/"])
@settings(max_examples=150)
@given(data=st.data(), base=st.integers(4, 6), lone_zero=st.booleans())
def test_agrees_with_brute_force(operators, data, base, lone_zero):
    sides = st.lists(trees(operators), min_size=2, max_size=3)
    sides = data.draw(sides.filter(lambda sides: str(sides).count("□") < 3))
    text = " = ".join(map(write, sides))
    found = [re.findall(r"\w+", str(s)) for s in solutions(text, base, lone_zero)]
    assert sorted(found) == sorted(brute_force(sides, base, lone_zero))


@settings(max_examples=150)
@given(tree=trees("+-*/"), digits=st.permutations(range(1, 10)), scale=st.integers(0, 40))
def test_pruning_never_loses_a_planted_solution(tree, digits, scale):
    text, planted = write(tree).replace("□", "7"), dict(zip("ABCD", digits))
    numbers = re.findall(r"\w+", text.translate({ord(k): str(v) for k, v in planted.items()}))
    with suppress(ArithmeticError, PuzzleError):  # no value, or one too long to write down
        target = work_out(tree, map(int, numbers)) + 10**scale
        if abs(target.numerator) + target.denominator < 10**99:
            found = solutions(f"{text} + 10^{scale} = {target}")
            assert any(s.digits.items() <= planted.items() for s in found)


def test_is_lazy():
    assert len(list(islice(solutions("□□□□□□□□ + □□□□□□□□ = □□□□□□□□□"), 5))) == 5


@pytest.mark.parametrize(
    "run",
    [
        lambda: list(solutions("□□□□□^3 + □□□□□^3 = □□□□□^3", timeout=20)),
        lambda: list(solutions("□□□□□□ + □□□□□□ = □□□□□□", timeout=200)),
        lambda: list(solutions("A + A = B", timeout=0)),
        lambda: trace("□□□□□^3 + □□□□□^3 = □□□□□^3", timeout=20),
        lambda: list(generate(map("".join, permutations("ABCDE")), timeout=20)),
    ],
)
def test_timeout(run, monkeypatch):
    monkeypatch.setattr(deadline, "monotonic", count().__next__)  # a second passes at each look
    with pytest.raises(TimeoutError):
        run()


def test_the_trace_is_a_tree_that_leads_to_the_solutions():
    whole = trace("TWO + TWO = FOUR", limit=10_000)
    paths = []
    for parent, letter, digit, _ in whole.nodes:
        assert parent is None or whole.nodes[parent].status == "open"
        paths.append((paths[parent] if parent is not None else {}) | {letter: digit})
    solved = [path for path, node in zip(paths, whole.nodes) if node.status == "solved"]
    assert sorted(map(Puzzle("TWO + TWO = FOUR").fill, solved)) == filled("TWO + TWO = FOUR")
    assert whole.count == len(whole.nodes) < 2000
    cut = trace("TWO + TWO = FOUR", limit=20)
    assert (cut.count, cut.nodes) == (whole.count, whole.nodes[:20])


@pytest.mark.parametrize("addends", [2, 3])
def test_generates_exactly_the_sums_with_one_solution(addends):
    words = ["TO", "GO", "OUT", "I", "ILL", "BB"]
    terms = combinations_with_replacement(words, addends)
    sums = [f"{' + '.join(left)} = {total}" for left in terms for total in words]
    expected = [text for text in sums if len(list(solutions(text))) == 1]
    assert list(generate(words, addends)) == expected != []


def test_the_generator_takes_words_as_typed():
    assert list(generate("send, More\nmoney SEND extraordinarily")) == ["SEND + MORE = MONEY"]
    assert next(generate(["x", "bb", "xll", "xxx"])) == "X + BB = XLL"
    with pytest.raises(PuzzleError, match="don't"):
        generate(["send", "don't"])


def test_an_ordinary_sum_loads_nothing_heavy():
    code = (
        "import sys; from course_lib import cryptarithm, worm_eaten;"
        "list(cryptarithm.solutions('SEND + MORE = MONEY'));"
        "sys.exit(bool({'numpy', 'flask'} & set(sys.modules)))"
    )
    subprocess.run([sys.executable, "-c", code], check=True)


def test_last_digits_that_are_written_out_cut_the_search_short():
    assert trace("□□□□□^2 = □□□□54321").count < 2000
