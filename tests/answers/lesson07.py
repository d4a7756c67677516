import operator
import re
from fractions import Fraction
from itertools import permutations

OPERATIONS = {"+": operator.add, "-": operator.sub, "*": operator.mul, "/": Fraction}


def tokenize(text):
    if re.search(r"[^A-Z +*/()=-]", text):
        raise ValueError(text)
    return re.findall(r"[A-Z]+|\S", text)


def evaluate(tree, digits):
    if type(tree) is not tuple:
        return int("".join(str(digits[letter]) for letter in tree))
    return OPERATIONS[tree[1]](evaluate(tree[0], digits), evaluate(tree[2], digits))


def find_last(tokens, wanted):
    return max((n for n, token in enumerate(tokens) if token in wanted), default=None)


def parse(tokens):
    """By recursive descent, which shares nothing with the lesson's method."""
    rest = [None, *reversed(tokens)]

    def chain(operators, part):
        tree = part()
        while rest[-1] in operators:
            tree = (tree, rest.pop(), part())
        return tree

    def whole(closer):
        tree = chain(("+", "-"), lambda: chain(("*", "/"), atom))
        if rest.pop() != closer:
            raise ValueError
        return tree

    def atom():
        token = rest.pop()
        if token in (None, *"+-*/)="):
            raise ValueError
        return whole(")") if token == "(" else token

    return whole(None)


def parse_flat(tokens):
    return parse(tokens)


def fold_group(tokens):
    start = find_last(tokens, ["("])
    group = slice(start, tokens.index(")", start) + 1)
    result = list(tokens)
    result[group] = [parse(tokens[group])]
    return result


def solve_formula(text):
    tree = parse(tokenize("({}) - ({})".format(*text.split("="))))
    unknowns, leading = set(re.findall("[A-Z]", text)), re.findall(r"\b[A-Z]", text)

    def holds(digits):
        try:
            return all(map(digits.get, leading)) and evaluate(tree, digits) == 0
        except ZeroDivisionError:
            return False

    choices = permutations(range(10), len(unknowns))
    return list(filter(holds, (dict(zip(unknowns, choice)) for choice in choices)))


def certain_digits(solutions):
    return dict(set.intersection(*(set(digits.items()) for digits in solutions)))


def test_parse(parse):
    for text in "A-B+C", "A+B/C", "A*B/C", "(A+B)*(C+A)":
        assert parse(list(text)) == globals()["parse"](list(text))


def tidy_text(tree):
    if isinstance(tree, str):
        return tree
    left, right = tidy_text(tree[0]), tidy_text(tree[2])
    texts = [f"{a} {tree[1]} {b}" for a in (left, f"({left})") for b in (right, f"({right})")]
    return min((text for text in texts if parse(tokenize(text)) == tree), key=len)
