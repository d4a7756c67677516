def reads_both_ways(row):
    return row == row[::-1]


def longest_gap(row):
    return max(len(gap) for gap in row.split("■"))


def test_longest_gap(longest_gap):
    for row, length in ("", 0), ("□□□", 3), ("■□□□■□■", 3):
        assert longest_gap(row) == length


def close_holes(row):
    return row.replace("■□■", "■■■").replace("■□■", "■■■")
