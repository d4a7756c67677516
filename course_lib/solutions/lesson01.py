"""Lesson 1: the runs in one row."""

from collections.abc import Callable

from course_lib.nonogram import FILLED


def count_filled(row: str) -> int:
    """How many cells of the row are filled."""
    count = 0
    for cell in row:
        if cell == FILLED:
            count += 1
    return count


def first_run(row: str) -> int:
    """The length of the row's first run, or 0 if it has none."""
    length = 0
    for cell in row:
        if cell == FILLED:
            length += 1
        elif length > 0:  # an empty cell after some filled ones: the run is over
            return length
    return length


def split_words(sentence: str) -> list[str]:
    """The words of the sentence, in order."""
    words = []
    word = ""
    for character in sentence:
        if character != " ":
            word += character
        elif word != "":
            words.append(word)
            word = ""
    if word != "":  # no space comes after the last word
        words.append(word)
    return words


def check_row(row: str) -> list[int]:
    """The row's clue: the lengths of its runs, from left to right."""
    clue = []
    length = 0  # of the run that we are in, or 0 between runs
    for cell in row:
        if cell == FILLED:
            length += 1
        elif length > 0:
            clue.append(length)
            length = 0
    if length > 0:  # a run at the right edge has no empty cell to end it
        clue.append(length)
    return clue


def row_matches(row: str, clue: list[int]) -> bool:
    """Whether the row has exactly the runs that the clue asks for."""
    return check_row(row) == clue


def test_check_row(check_row: Callable[[str], list[int]]) -> None:
    """Stop with an error if this version of check_row is wrong."""
    assert check_row("□■■□") == [2]  # two empty cells, but only one run
    assert check_row("■") == [1]  # a run at both edges
    assert check_row("□□") == []  # no run
    assert check_row("■■□■□■") == [2, 1, 1]  # long before short, and a length twice


def inner_gaps(row: str) -> list[int]:
    """The lengths of the gaps that lie between two runs, from left to right."""
    gaps = []
    length = 0
    seen_a_run = False
    for cell in row:
        if cell == FILLED:
            if seen_a_run and length > 0:
                gaps.append(length)
            seen_a_run = True
            length = 0
        else:
            length += 1
    return gaps
