"""The puzzles that the page offers to start with."""

from typing import NamedTuple

from course_lib.web.answers import Options

MULTIPLICATION = """\
   □□7
×   3□
------
  □0□3
  □8□
------
  □□□□"""
SOLITARY_SEVEN = """\
         ?7???
    ----------
??? ) ????????
      ????
      ----
        ???
        ???
        ----
        ????
         ???
         -----
          ????
          ????
          ----
             0"""
FEYNMAN = """\
         ??A?
    ---------
?A? ) ????A??
      ??AA
      -----
       ???A
        ??A
        ----
        ????
        ?A??
        -----
         ????
         ????
         ----
            0"""


class Example(NamedTuple):
    puzzle: str
    name: str = ""
    options: Options = Options()


CRYPTARITHMS = [
    Example("SEND + MORE = MONEY", "SEND + MORE = MONEY (Dudeney)"),
    Example("TWO × TWO = SQUARE"),
    Example("PI × R² = AREA"),
    Example("NORTH / SOUTH = EAST / WEST"),
    Example("?? × ?? = 2??1"),
    Example(" FORTY\n   TEN\n+  TEN\n------\n SIXTY", "A sum in columns"),
    Example("UNITED + STATES = AMERICA", "In base 11", Options(base="11")),
]
WORM_EATEN = [
    Example(MULTIPLICATION, "A long multiplication"),
    Example(SOLITARY_SEVEN, "The solitary seven (Odling)"),
    Example(FEYNMAN, "Feynman’s division", Options(exclude="A")),
]
NAMED = {example.name: example for example in CRYPTARITHMS + WORM_EATEN if example.name}


def find(puzzle: str) -> Example | None:
    """The named example that this text is, however a browser has ended its lines."""
    return next((each for each in NAMED.values() if each.puzzle.split() == puzzle.split()), None)
