def border_cells(height, width):
    return 2 * height + 2 * width - 4


def has_long_run(clue, limit):
    return max(clue, default=0) > limit


def count_long_clues(clues, limit):
    return len([clue for clue in clues if has_long_run(clue, limit)])


def with_longer_run(clue, place):
    return clue[:place] + [clue[place] + 1] + clue[place + 1 :]
