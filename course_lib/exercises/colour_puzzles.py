"""The colour nonograms of project 15, and how to draw one.

A *puzzle* is a pair `(rows, columns)` of lists of clues. Each is kept here as its picture.
"""

from collections.abc import Sequence
from itertools import groupby

from markupsafe import Markup

from course_lib.nonogram.drawing import INK, PAPER, RULE, SHADE, Drawing
from course_lib.nonogram.svg import CELL, MARGIN, paper
from course_lib.solutions.lesson15 import BLANK, Clue, Clues

COLOURS = {"R": "#d1342f", "G": "#25803c", "B": "#2f6fd6", "Y": "#f6c733", "K": INK}
_SQUARE = Markup('<rect x="{}" y="{}" width="{side}" height="{side}" fill="{}" stroke="{rule}"/>')
_LABEL = Markup('<text x="{}" y="{}" font-size="10" fill="{}">{}</text>')

PICTURES = {
    "flag": """
        RRB
        B.B""",
    "tulip": """
        .R.R.R.
        .RRRRR.
        .RRYRR.
        ..RRR..
        G..G..G
        GG.G.GG
        .GGGGG.
        ...G...""",
    "cherries": """
        .....GGG..
        ....KGGGG.
        ...KKK.GG.
        ..KK.KK...
        ..K...K...
        .RR...RR..
        RRRR.RRRR.
        RYRR.RYRR.
        RRRR.RRRR.
        .RR...RR..""",
    "boat": """
        YY...K....
        YY..RK....
        ...RRKR...
        ..RRRKRR..
        .RRRRKRRR.
        .....K....
        KKKKKKKKKK
        .KKYKKYKK.
        BBKKKKKKBB
        BBBBBBBBBB""",
    "fish": """
        .B.............
        ...B...RRR.....
        .B....RRRRR....
        ....YYYRYYY...R
        ...YYYYRYYRY.RR
        ..YKYYRYYRYYRRR
        .YYYYYRYYRYYRR.
        ..YYYYRYYRYYRRR
        .YYYYYYRYYRY.RR
        ...YYYYRYYY...R
        .G.....RR...G..
        .GG...RRR..GG..
        ..G.G......G.G.
        .GG.G..KK..GGG.
        KKGKGKKKKKKKGKK""",
    "whale": """
        ..BB.BB.............
        .B..B..B............
        ....B..........KK.KK
        ....B..........KKKKK
        ..KKKKKK........KKK.
        .KKKKKKKKK......KK..
        KKKKKKKKKKKK...KKK..
        KK.KKKKKKKKKKKKKKK..
        KKKKKKKKKKKKKKKKK...
        K....KKKKKKKKKKK....
        KKKK...KK.KKKK......
        .KKKKKKKKK.......BB.
        B..KKKK.KKK.BB..BBBB
        BBBBBBBBBBBBBBBBBBBB
        BBYYBBBBBBBBRRBBBBBB""",
    "forest": """
        ..........G....G....
        ......G..GGG..GGG...
        .....GGG.GGG..GGG...
        .....GGGGGGGGGGGGG..
        ....GGGGGGGG..GGG...
        .....GGGGGGGGGGGGG..
        ....GGGGGGGGGGGGGG..
        ....GGGGG.K....K....
        ..G...K.............
        .GGG.....G.......G..
        .GGG....GGG.....GGG.
        GGGGG...GGG.....GGG.
        .GGG...GGGGG...GGGGG
        GGGGG...GGG.....GGG.
        GGGGG..GGGGG...GGGGG
        ..K....GGGGG...GGGGG
        .........K.......K..
        YYYYYYYYYYYYYYYYYYYY""",
    "parrot": """
        ..........RRRR......
        .........RRRRRR.....
        ........RRRR.KRYY...
        ........RRRR..RYYY..
        ........RRRRRRRKYY..
        .......RRRRRRRR..Y..
        ......YYRRRRRR......
        .....YYYYRRRRRR.....
        .....YYYYYRRRRR.....
        ....GGYYYYRRRRR.....
        ....GGGGYYRRRRR..GG.
        ...BBGGGGRRRRR..GGGG
        ...BBBGGRRRRR...GGG.
        ..BBBBBRRRRR....K...
        ..BBBBRR.Y.Y...KK...
        KKBBBKKKKYKYKKKKKKKK
        .BBRRR..........GG..
        .BRRR...........GGG.
        .RRB.............GG.
        RRB.................""",
}


def _clue(line: Sequence[str]) -> Clue:
    return [(len(list(run)), colour) for colour, run in groupby(line) if colour != BLANK]


def puzzle_of(grid: Sequence[str]) -> tuple[Clues, Clues]:
    """The clues of a picture's rows, and those of its columns."""
    return [_clue(row) for row in grid], [_clue(column) for column in zip(*grid)]


PUZZLES = {name: puzzle_of(picture.split()) for name, picture in PICTURES.items()}


def draw(rows: Clues, columns: Clues, grid: Sequence[str] | None = None) -> Drawing:
    """The clues, round a grid or round an empty one. A letter that is no colour is shaded."""
    left, top = max(map(len, rows), default=0), max(map(len, columns), default=0)
    shapes = []
    for r, row in enumerate(grid or [BLANK * len(columns)] * len(rows)):
        shapes += [_square(left + c + 0.25, top + r + 0.25, cell) for c, cell in enumerate(row)]
    for r, clue in enumerate(rows):
        for n, (length, colour) in enumerate(clue, left - len(clue)):
            shapes.append(_square(n, top + r + 0.25, colour, f"{length}{colour}"))
    for c, clue in enumerate(columns):
        for n, (length, colour) in enumerate(clue, top - len(clue)):
            shapes.append(_square(left + c + 0.25, n, colour, f"{length}{colour}"))
    width, height = (CELL * cells + 3 * MARGIN for cells in (left + len(columns), top + len(rows)))
    summary = f"colour nonogram, {len(rows)}×{len(columns)}"
    return Drawing(summary, paper(width, height, "".join(shapes), summary))


def _square(across: float, down: float, colour: str, label: str = "") -> str:
    x, y = round(MARGIN + CELL * across), round(MARGIN + CELL * down)
    fill = COLOURS.get(colour, PAPER if colour == BLANK else SHADE)
    square = _SQUARE.format(x, y, fill, side=CELL, rule=PAPER if label else RULE)
    ink = PAPER if colour in "RGBK" else INK
    return square + _LABEL.format(x + CELL // 2, y + 14, ink, label) if label else square
