"""In which order to try the letters. It decides the size of the search."""

from math import gcd

from course_lib.cryptarithm.formula import Linear, heaviest, leaves, symbols
from course_lib.cryptarithm.puzzle import Puzzle


def letter_order(puzzle: Puzzle) -> list[str]:
    """The letters of the equation that needs fewest more; then the next equation's."""
    from_right = sum(word[-1].isdecimal() - word[0].isdecimal() for word in puzzle._words) > 0

    def rank(weight: int, leaf: Linear) -> float:
        """First digits tell most, unless it is the last ones that are written out."""
        if from_right:
            return gcd(weight, puzzle.base**100)
        return -abs(weight) / max(abs(leaf.constant), heaviest(leaf))

    order: list[str] = []
    pending = [(symbols(equation), equation) for equation in puzzle._equations]
    while pending := [(new, eq) for used, eq in pending if (new := used.difference(order))]:
        new, equation = min(pending, key=lambda pair: len(pair[0]))
        if isinstance(equation, Linear):
            order += from_both_ends({s: abs(w) for s, w in equation.weights.items() if s in new})
        else:
            ranks = [(rank(w, x), s) for x in leaves(equation) for s, w in x.weights.items()]
            order += [symbol for _, symbol in sorted(ranks)]
    return list(dict.fromkeys([*order, *puzzle.unknowns]))


def from_both_ends(weights: dict[str, int]) -> list[str]:
    """A sum's letters, each time the one that leaves the others the fewest totals to make."""
    order, letters = [], sorted(weights, key=lambda letter: -weights[letter])
    while len(letters) > 2:
        sizes = [weights[letter] for letter in letters]
        totals = [(sum(sizes) - w) // gcd(*sizes[:n], *sizes[n + 1 :]) for n, w in enumerate(sizes)]
        order.append(letters.pop(totals.index(min(totals))))
    return order + letters
