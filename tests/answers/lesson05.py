import re


def min_length(clue):
    return len("□".join("■" * run for run in clue))


def overlap(clue, length):
    tight = " ".join(chr(65 + number) * run for number, run in enumerate(clue))
    pairs = zip(tight.ljust(length), tight.rjust(length))
    return "".join("■" if left == right != " " else "?" for left, right in pairs)


def fits(row, line):
    return re.fullmatch(line.replace("?", "."), row) is not None


def consensus(rows):
    return "".join(cells[0] if len(set(cells)) == 1 else "?" for cells in zip(*rows))


def sure_cells(run, length):
    return len(set(range(run)) & set(range(length - run, length)))


def pushed_left(clue, length):
    return "□".join("■" * run for run in clue).ljust(length, "□")


def filled_per_column(grid):
    return [sum(row[index] == "■" for row in grid) for index in range(len(grid[0]))]


def test_consensus(consensus):
    assert consensus(["□■■■", "□■□■", "□■■□"]) == "□■??"
    assert consensus(["■"]) == "■"


def most_hidden(length):
    def can_hide(cells, longest):
        return cells + -(-cells // longest) - 1 + longest <= length

    sizes = range(1, length + 1)
    return max((n for n in sizes if any(can_hide(n, longest) for longest in sizes)), default=0)
