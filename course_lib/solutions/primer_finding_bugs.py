"""The primer on finding bugs: the functions as they are once mended."""

from collections.abc import Callable

from course_lib.nonogram import EMPTY, FILLED


def count_empty(row: str) -> int:
    """How many cells of the row are empty."""
    count = 0
    for cell in row:
        if cell == EMPTY:
            count += 1
    return count


def reads_both_ways(row: str) -> bool:
    """Whether the row is the same from the right as from the left."""
    for i in range(len(row)):
        opposite = len(row) - 1 - i
        if row[i] != row[opposite]:
            return False
    return True


def longest_gap(row: str) -> int:
    """The length of the longest stretch of empty cells."""
    longest = 0
    gap = 0
    for cell in row:
        if cell == EMPTY:
            gap += 1
        else:
            gap = 0
        if gap > longest:
            longest = gap
    return longest


def test_longest_gap(longest_gap: Callable[[str], int]) -> None:
    """Fail if this version of longest_gap is wrong."""
    assert longest_gap("■□□■") == 2
    assert longest_gap("■■") == 0  # no gap at all
    assert longest_gap("□□■□") == 2  # the longest comes first
    assert longest_gap("□■□□") == 2  # the longest comes last


def close_holes(row: str) -> str:
    """The row, with every cell filled that has a filled cell on both sides."""
    result = ""
    for i in range(len(row)):
        if i > 0 and i < len(row) - 1 and row[i - 1] == FILLED and row[i + 1] == FILLED:
            result += FILLED
        else:
            result += row[i]
    return result
