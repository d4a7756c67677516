"""What a diagnosis says, as data that JSON can hold, so that it can come out of a sandbox."""

from typing import NamedTuple


class Diagnosis(NamedTuple):
    line: int  # as the learner counts, in the cell that holds it
    function: str  # the one that the line is in
    slip: str  # its kind in a few words, such as 'wrong variable'; a class report counts these
    words: str  # what to look for there, without the fix
    excerpt: list[str]  # the line among its neighbours
    first: int  # the number of the excerpt's first line
    hints: list[str]  # each tells more than the one before, and only the last shows a change
