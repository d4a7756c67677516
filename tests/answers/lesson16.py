"""Designs that a learner might bring from lessons 8 to 12."""

from itertools import permutations, product


def is_kakuro_solution(runs, digits):
    return all(
        sum(digits[cell] for cell in cells) == total
        and len({digits[cell] for cell in cells} & set(range(1, 10))) == len(cells)
        for total, cells in runs
    )


def fillings(total, cells):
    orders = permutations(range(1, 10), len(cells))
    return [dict(zip(cells, order)) for order in orders if sum(order) == total]


def solve_kakuro_small(runs):
    across = [fillings(total, cells) for total, cells in runs if cells[0][0] == cells[1][0]]
    for parts in product(*across):
        digits = {cell: digit for part in parts for cell, digit in part.items()}
        if is_kakuro_solution(runs, digits):
            return digits
    return None


def solve_kakuro_medium(runs):
    """Run by run, and always the one with the fewest fillings that still fit."""

    def search(digits, open_runs):
        if not open_runs:
            return digits
        first, *rest = sorted(open_runs, key=len)
        for filling in first:
            left = [
                [one for one in run if all(filling.get(c, d) == d for c, d in one.items())]
                for run in rest
            ]
            if found := search(digits | filling, left):
                return found
        return None

    return search({}, [fillings(*run) for run in runs])


def solve_kakuro_large(runs):
    """Every run lists its fillings, and crossing runs weed each other's lists."""

    def search(lists):
        allowed = {cell: set(range(1, 10)) for _, cells in runs for cell in cells}
        before = None
        while lists != before:
            before = lists
            for (_, cells), options in zip(runs, lists):
                for cell in cells:
                    allowed[cell] &= {one[cell] for one in options}
            lists = [
                [one for one in options if all(d in allowed[c] for c, d in one.items())]
                for options in lists
            ]
        if not all(lists):
            return None
        for n, options in enumerate(lists):
            if len(options) > 1:
                found = (search([*lists[:n], [one], *lists[n + 1 :]]) for one in options)
                return next(filter(None, found), None)
        return {cell: min(digits) for cell, digits in allowed.items()}

    return search([fillings(*run) for run in runs])
