from itertools import zip_longest

from course_lib.nonogram import check_row


def column(grid, index):
    return "".join(grid)[index :: len(grid[0])]


def transpose(grid):
    return ["".join(cells) for cells in zip(*grid)]


def make_clues(grid):
    return [tuple(map(check_row, lines)) for lines in (grid, transpose(grid))]


def is_solution(rows, columns, grid):
    return [tuple(rows), tuple(columns)] == make_clues(grid)


def pad_clue(clue, size):
    return [str(clue[n]) if n < len(clue) else "\u3000" for n in range(size)]


def clue_table(grid):
    rows, columns = make_clues(grid)
    left = max(map(len, rows))
    lines = [[*pad_clue([], left), *top] for top in zip_longest(*columns, fillvalue="\u3000")]
    lines += [pad_clue(clue, left + len(columns)) for clue in rows]
    return "".join("\t".join(map(str, line)) + "\n" for line in lines)


def table_text(lines):
    text = ""
    for fields in lines:
        text += "\t".join(fields) + "\n"
    return text


def top_fields(columns):
    return [list(map(str, line)) for line in zip_longest(*columns, fillvalue="\u3000")]


def count_changes(line):
    return line.count("■□") + line.count("□■")


def test_is_solution(is_solution):
    assert is_solution([[2]], [[1], [1]], ("■■",))
    for rows, columns in ([[1, 1]], [[1], [1]]), ([[2]], [[1], []]), ([[2], []], [[1], [1]]):
        assert not is_solution(rows, columns, ("■■",))


def crop_grid(grid):
    rs, cs = zip(*[(r, c) for r, row in enumerate(grid) for c, x in enumerate(row) if x == "■"])
    return [row[min(cs) : max(cs) + 1] for row in grid[min(rs) : max(rs) + 1]]
