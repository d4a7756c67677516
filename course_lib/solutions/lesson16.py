"""Project 16: Kakuro. A verifier, and three solvers that reason more and more.

Each function imports its own tools, because the notebook gives away none.
"""

Cell = tuple[int, int]  # (row, column)
Runs = list[tuple[int, list[Cell]]]  # each run's total, and its cells
Digits = dict[Cell, int]
Options = dict[Cell, set[int]]  # the digits that each cell may still hold


def is_kakuro_solution(runs: Runs, digits: Digits) -> bool:
    """Whether each run has different digits from 1 to 9, which add up to its total."""
    for total, cells in runs:
        used = [digits[cell] for cell in cells]
        if sum(used) != total or len(set(used)) < len(used) or min(used) < 1 or max(used) > 9:
            return False
    return True


def solve_kakuro_small(runs: Runs) -> Digits | None:
    """A digit for each white cell, or None if there is no solution. This tries everything."""
    from itertools import product

    white = sorted({cell for total, cells in runs for cell in cells})
    for choice in product(range(1, 10), repeat=len(white)):
        digits = dict(zip(white, choice))
        if is_kakuro_solution(runs, digits):
            return digits
    return None


def solve_kakuro_medium(runs: Runs) -> Digits | None:
    """A digit for each white cell, or None. This fills cell by cell, and backtracks."""
    white = sorted({cell for total, cells in runs for cell in cells})
    runs_through = {cell: [run for run in runs if cell in run[1]] for cell in white}

    def can_finish(total: int, cells: list[Cell], digits: Digits) -> bool:
        """Whether the total is still within the run's reach."""
        used = [digits[cell] for cell in cells if cell in digits]
        if len(set(used)) < len(used):
            return False
        empty = len(cells) - len(used)
        return empty <= total - sum(used) <= 9 * empty

    def search(digits: Digits) -> Digits | None:
        if len(digits) == len(white):
            return digits
        cell = white[len(digits)]
        for digit in range(1, 10):
            tried = digits | {cell: digit}
            if all(can_finish(total, cells, tried) for total, cells in runs_through[cell]):
                found = search(tried)
                if found is not None:
                    return found
        return None

    return search({})


def solve_kakuro_large(runs: Runs) -> Digits | None:
    """A digit for each white cell, or None. This reasons first, and guesses last."""
    from itertools import combinations

    sets_for = [
        [set(digits) for digits in combinations(range(1, 10), len(cells)) if sum(digits) == total]
        for total, cells in runs
    ]

    def narrow(cells: list[Cell], digit_sets: list[set[int]], options: Options) -> None:
        """Cross out, in `options`, the digits that one run can't use."""
        on_offer = {digit for cell in cells for digit in options[cell]}
        useful = set()
        for digits in digit_sets:
            if digits <= on_offer and all(digits & options[cell] for cell in cells):
                useful.update(digits)
        for cell in cells:
            settled = [other for other in cells if other != cell and len(options[other]) == 1]
            taken = {min(options[other]) for other in settled}
            options[cell] = (options[cell] & useful) - taken

    def search(options: Options) -> Digits | None:
        before = None
        while options != before:
            before = dict(options)
            for run, digit_sets in zip(runs, sets_for):
                narrow(run[1], digit_sets, options)
            if not all(options.values()):
                return None
        undecided = [(len(digits), cell) for cell, digits in options.items() if len(digits) > 1]
        if not undecided:
            return {cell: min(digits) for cell, digits in options.items()}
        cell = min(undecided)[1]
        for digit in sorted(options[cell]):
            found = search(options | {cell: {digit}})
            if found is not None:
                return found
        return None

    return search({cell: set(range(1, 10)) for total, cells in runs for cell in cells})
