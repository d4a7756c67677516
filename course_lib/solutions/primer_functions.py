"""The primer on functions. A clue is a list of numbers: the lengths of a row's runs."""


def border_cells(height: int, width: int) -> int:
    """How many cells lie along the edge of a grid of this size."""
    inside = (height - 2) * (width - 2)
    return height * width - inside


def has_long_run(clue: list[int], limit: int) -> bool:
    """Whether some run in the clue is longer than the limit."""
    for run in clue:
        if run > limit:
            return True
    return False


def count_long_clues(clues: list[list[int]], limit: int) -> int:
    """How many of the clues have a run that is longer than the limit."""
    count = 0
    for clue in clues:
        if has_long_run(clue, limit):
            count += 1
    return count


def with_longer_run(clue: list[int], place: int) -> list[int]:
    """A new clue, in which the run at this place is longer by one."""
    longer = list(clue)
    longer[place] += 1
    return longer
