import re
from itertools import groupby


def count_filled(row):
    return row.count("■")


def first_run(row):
    return len(row.lstrip("□").split("□")[0])


def check_row(row):
    return tuple(len(list(run)) for cell, run in groupby(row) if cell == "■")


def row_matches(row, clue):
    return bool(re.fullmatch("□*" + "□+".join("■" * n for n in clue) + "□*", row))


def split_words(sentence):
    return sentence.split()


def test_check_row(check_row):
    for row, clue in {"": [], "■■■□■□□■": [3, 1, 1]}.items():
        assert check_row(row) == clue


def inner_gaps(row):
    return [len(gap) for gap in row.strip("□").split("■") if gap]
