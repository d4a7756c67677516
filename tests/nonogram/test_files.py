import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from course_lib import PuzzleError
from course_lib.nonogram import Puzzle, clue_table, files, read, read_grid, write
from tests.nonogram.oracle import grids

GRID = ("■■□■□", "□□□□□", "■□□■□")
PUZZLE = Puzzle.from_grid(GRID)
NON = "width 5\nheight 3\n\nrows\n2,1\n0\n1,1\n\ncolumns\n1,1\n1\n0\n1,1\n0\n"
XML = """<?xml version="1.0" encoding="ISO-8859-1"?>
<!DOCTYPE pbn SYSTEM "pbn-0.3.dtd">
<puzzleset><puzzle type="grid"><copyright>&copy; é</copyright><clues type="rows">
<line><count>2</count><count>1</count></line><line/><line><count>1</count><count>1</count></line>
</clues><clues type="columns"><line><count>1</count><count>1</count></line>
<line><count color="black">1</count></line><line/>
<line><count>1</count><count>1</count></line><line></line></clues></puzzle></puzzleset>
"""
PATTERN = "5x3:1.1/1//1.1//2.1//1.1"
TABLE = clue_table(GRID)
PICTURE = "\n".join(GRID) + "\n"
IMAGE = '<solution type="goal"><image>\n|XX.X.|\n|.....|\n|X..X.|\n</image></solution>'
GOAL_XML = f"<puzzleset><puzzle>{IMAGE}</puzzle></puzzleset>"
BITS = [[int(cell == "■") for cell in row] for row in GRID]
SPELLINGS = [
    *(NON + end for end in ["----", "; made in 2020", "% 3", "(c) 2020 Ann", "* * *", "[end]"]),
    NON.replace("rows\n", "rows ; across\n====\n").replace("2,1", "2,1 ; first"),
    NON.replace("2,1\n0\n", "2,1\n\n"),
    *(NON.replace("width 5", size) for size in ["width 5 // w", "width == 5", "width -- 5"]),
    NON.replace("height 3", "height 3\nwidth 5 % as above"),
    NON[NON.index("rows") :].replace("s\n", "s ; the clues\n"),
    "Rows -- two boxes\n\n" + PICTURE,
    f'print("Boxes")\ndata = np.array({BITS})\nprint("done")',
    'width 5\nheight 3\ngoal "110100000010010"',
    NON + 'goal "111"',
    GOAL_XML,
    GOAL_XML.replace("X", "#").replace("\n", "").replace(' type="goal"', ""),
    GOAL_XML.replace(".", "o").replace("<sol", '<color name="white" char="o"/><sol'),
    XML.replace("</puzzle>", IMAGE.replace("XX", "?X") + "</puzzle>"),
    "data = [\n'■■□■□',\n'□□□□□',\n'■□□■□']",
    f"from course_lib import nonogram\n\nboxes = {GRID}\nprint(len(boxes))",
    'grid = [  # it\'s two boxes\n  "##.#.",  # [top]\n  ".....",\n  "#..#.",\n]\n',
    "[‘■■□■□’, ‘□□□□□’, “■□□■□”]",
    "'■■□■□',\n'□□□□□',\n'■□□■□',\n",
    f'picture = """\\\n{PICTURE}""".split()',
    f"Out[3]: {[list(row) for row in GRID]}",
    f"{BITS}\n",
    f"{BITS}\n".replace("1", "True").replace("0", "False"),
    "array([[1., 1., 0., 1., 0.],\n  [0., 0., 0., 0., 0.],\n  [1., 0., 0., 1., 0.]])",
    'Boxes ("two")\n\n' + PICTURE,
    NON,
    NON.replace("\n0\n", "\n\n"),
    NON.replace("\n", "\n\n"),
    NON.replace(",", " ").replace("width ", "  Width: "),
    NON.replace(",", " , ").replace("2 , 1", "# a note\n2, 1  # another"),
    "title Rows of café &amp; tables\n" + NON + '\ngoal "110100000010010"\n',
    NON[NON.index("columns") :] + NON[: NON.index("columns")],
    NON[NON.index("rows") :],
    XML,
    "\n " + XML.replace('<!DOCTYPE pbn SYSTEM "pbn-0.3.dtd">', ""),
    PATTERN,
    f"Game ID: {PATTERN[:12]}\n{PATTERN[12:]}\n\nSaved on Monday\n",
    TABLE,
    TABLE.replace("\t", ","),
    TABLE.replace("\t", " "),
    TABLE.replace("\u3000", "").replace("\t", ";"),
    TABLE.replace("\u3000", "?").replace("\t", ","),
    TABLE.replace("1", '"1.0"'),
    "My puzzle,,\n,,\n" + TABLE.replace("\t", ",").replace("\n", ",,\n") + ",,,,\n",
    ",,1,,,1,\n,,1,1,,1,\n2,1,,,,,\n,0,,,,,\n1,1,,,,,\n",
    PICTURE,
    PICTURE.replace("■", "■ ").replace("□", "□ "),
    "# Two boxes\n\n  ##.#.\t\n  .....\n  #..#.\n\nby me\n",
    "|XX.X.|\n|.....|\n|X..X.|",
    "11010\n00000\n10010",
    "sep=;\n1;1;0;1;0;\n0;0;0;0;0;\n1;0;0;1;0;\n;;;;;\n",
    '"x", "x", "", "X", ""\n,,,,\nx,,,x,\n',
    "x\tx\t\tx\t\n\t\t\t\t\nx\t\t\tx\t\n",
    "1,1,,1,\n,,,,\n1,,,1,\n",
    "Boxes;;;;\n;;;;\nx;x;;x;\n;;;;\nx;;;x;\n",
    "```text\n" + PICTURE + "```\n",
    "1.0e+00,１,0,1,0\n0,0,0,0,0\n1,0,0,1,0.0\n",
]
UNKNOWN_FORMATS = [
    '# see the file format\n[clues]\nrows = """\n1\n"""\ncolumns = """\n1\n"""',
    "# a puzzle, in TOML\n[clues]\nrows = [[1], [1]]\ncolumns = [[1], [1]]",
    "width = 2\nheight = 1\nrows = [[2]]\ncolumns = [[1], [1]]",
    '{"rows": [[1], [1]], "columns": [[1], [1]]}',
    '{"rows": [[1], [1]], "columns": [2]}',
    "[[1, 1], [2]]",
    "clues = [[[1], [1]], [[1], [1]]]",
    "5 3\n2 1\n0\n1 1\n1 2\n3\n4\n2 2",
    "<html><body>A puzzle</body></html>",
    "%PDF-1.4\n1 0 obj\n<< /Type /Catalog >>\nendobj",
]
BROKEN = [
    *((text, "can be read are .non, webpbn XML") for text in UNKNOWN_FORMATS),
    ("data = [\n'■□■',\n'■□',\n'■■■']", "Line 3: Row 2 has 2 cells"),
    ("data = [\n[1, 0],\n[0, 1]", "Line 3: The list is never closed"),
    ("data = ['■□■'] * 2", "write out every row"),
    ("rows\n1\n-\n1\ncolumns\n1\n1", "Line 3: '-' is not a number"),
    (NON.replace("height 3", "height 4 ; tall"), "3 row clues.*height is 4"),
    (GOAL_XML.replace("XX", "Xr"), "second colour"),
    (GOAL_XML.replace("XX", "X?"), "not decided"),
    (GOAL_XML.replace("XX", "X"), "Row 2 has 5 cells"),
    ("\u3000\n11\n12", "Cell|neither|clue table"),
    ("<a>" * 1000, "nested 50 deep"),
    ("rows" + " " * 200_000 + "x", "no puzzle here"),
    (NON.replace("1,1\n\nc", "\nc").replace("\n0\n\nc", "\n1\n\nc"), "2 row clues"),
    (b"\0\0\0\x18ftypheic", "is an image"),
    ("", "empty"),
    ("Just some words", "no puzzle here"),
    (NON.replace("2,1", "4,1"), "Line 5: Row 1 has 5 cells, but 4 1 needs 6"),
    (NON.replace("2,1", "2,?"), r"Line 5: '\?' is not a number"),
    (NON.replace("2,1", "2,-1"), "Line 5: '-1' is not a number"),
    (NON.replace("2,1", "2a,1b"), "Line 5: .*Colour"),
    (NON.replace("2,1", "1,1"), "totals differ"),
    (NON.replace("2,1", "9" * 5000), "Line 5: .*limit"),
    (NON.replace("height 3", "height 4"), "Lines 5 to 8: There are 3 row clues.*height is 4"),
    (NON.replace("width 5", "width 501"), "Line 1: .*limit of 500"),
    (NON[: NON.index("columns")], "'columns' is missing"),
    (NON + NON, "Line 15: A second 'width'"),
    (XML[:-30], "Line 7: .*ends early"),
    (XML.replace('"black"', '"red"'), "Line 6: .*Colour"),
    (XML.replace('"grid"', '"triddler"'), "no <puzzle"),
    (XML.replace('"rows"', '"other"'), 'no <clues type="rows">'),
    (XML.replace(">2<", ">2&two;<"), "Line 4: '2&two' is not a number"),
    (XML.replace('SYSTEM "pbn-0.3.dtd"', '[<!ENTITY a "aaa">]'), "Line 2: XML entities"),
    (PATTERN + "/1", "5x3 needs 8 clues, not 9"),
    (PATTERN + ",aBc", "Only clues"),
    (TABLE.replace("2", "5"), "Line 3: Row 1 has 5 cells"),
    (TABLE[:-2] + "4\n", "clue table"),
    ("■□■\n■□\n■■■", "Line 2: Row 2 has 2 cells"),
    ("Title\n\n#o#\n#.#", "Line 3: Cell 2 is 'o'"),
    ("#ab#\n#..#", "Line 1: Cell 2 is 'a'"),
    ("#ab#\n\n#..#\n\n#..#", "Line 1: Cell 2 is 'a'"),
    ("x,a,b,\nx,,,x", "Line 1: Cell 2 is 'a'"),
    ("x,,a note\nx,x,", "Line 1: Cell 3 is 'a note'"),
    ("#..#\n#\0.#\n#..#", r"Line 2: Cell 2 is '.x00'"),
    ("#..#\nabcd", "Line 2: Cell 1 is 'a'"),
    ("■□■\n■x■", "Line 2: Cell 2 is 'x'"),
    ("■□■\n■?■", r"Line 2: Cell 2 is '\?'"),
    ("1,0,0\n1,,1", "Line 2: Cell 2 is ''"),
    ("1,0\n2,1", "Line 2: Cell 1 is '2'"),
    ("# #\n ##", "Line 1: Mark the empty cells"),
    ("#" * 501, "1 to 500"),
    ("#\n" * 6000, "limit"),
    ("#" * 5_000_001, "limit of 5 MB"),
    (b"\x89PNG\r\n", "from_picture"),
    (b"PK\x03\x04", "CSV"),
]


@pytest.fixture
def saved(tmp_path):
    def save(content):
        path = tmp_path / "puzzle.dat"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return save


@pytest.mark.parametrize("text", SPELLINGS, ids=range(len(SPELLINGS)))
def test_every_spelling_in_every_encoding_is_the_same_puzzle(text, saved):
    for encoding in "utf-8", "utf-8-sig", "utf-16", "utf-32":
        for end in "\n", "\r\n", "\r":
            assert read(saved(text.replace("\n", end).encode(encoding))) == PUZZLE
    assert read(saved(text.upper())) == PUZZLE


@pytest.mark.parametrize("encoding", ["cp932", "euc_jp", "gbk", "cp949", "big5"])
def test_another_encoding_is_refused_unless_it_is_named(encoding, saved):
    for text in PICTURE, TABLE, GOAL_XML.replace("X", "■").replace(".", "□"):
        with pytest.raises(PuzzleError, match=r"^puzzle.dat: Line \d: .*Save the file as UTF-8"):
            read(saved(text.encode(encoding)))
    assert read(saved(TABLE.encode(encoding)), encoding) == PUZZLE
    assert read_grid(saved(PICTURE.encode(encoding)), encoding=encoding) == GRID


@pytest.mark.parametrize("text", [XML, "title café\n" + NON, "Café au lait\n" + PICTURE])
def test_an_unreadable_byte_in_a_title_does_no_harm(text, saved):
    assert read(saved(text.replace("■", "#").replace("□", ".").encode("cp1252"))) == PUZZLE


def test_an_unreadable_byte_in_a_cell_is_refused(saved):
    with pytest.raises(PuzzleError, match="Line 2: This is not UTF-8"):
        read(saved("###\n#·#".encode("cp1252")))


@pytest.mark.parametrize(("content", "message"), BROKEN, ids=range(len(BROKEN)))
def test_a_broken_file_is_refused_with_its_cause(content, message, saved):
    with pytest.raises(PuzzleError, match=f"^puzzle.dat: .*{message}"):
        read(saved(content))


def test_xml_does_not_open_its_dtd(saved, tmp_path):
    dtd = tmp_path / "two.dtd"
    dtd.write_text('<!ENTITY two "2">')
    with pytest.raises(PuzzleError, match="'&two' is not a number"):
        read(saved(XML.replace("pbn-0.3.dtd", dtd.as_uri()).replace(">2<", ">&two;<")))


@given(grids(side=7))
def test_what_is_written_reads_back_equal(tmp_path_factory, grid):
    folder, puzzle = tmp_path_factory.mktemp("files"), Puzzle.from_grid(grid)
    for name in "a.non", "a.txt":
        for subject in puzzle, grid:
            write(subject, folder / name)
            assert read(folder / name) == puzzle
    assert read_grid(folder / "a.txt") == grid
    (folder / "a.tsv").write_text(clue_table(grid), "utf-8")
    assert read(folder / "a.tsv") == puzzle


@given(st.sampled_from(SPELLINGS), st.integers(0, 99), st.integers(0, 9), st.data())
@settings(max_examples=500)
def test_damage_never_raises_anything_but_a_puzzle_error(text, percent, cut, data):
    start = len(text) * percent // 100
    junk = data.draw(st.text("\n\t ,;\"<>&#x.019/[]'|²■\u3000\0", max_size=3))
    try:
        assert files.parse(text[:start] + junk + text[start + cut :])
    except PuzzleError as error:
        assert str(error)


def test_a_blank_first_row_may_stand_beside_a_zero(saved):
    text = "width 2\nheight 2\nrows\n\n1\n\ncolumns\n1\n0\n"
    assert read(saved(text)) == Puzzle.from_grid(["□□", "■□"])


def test_a_goal_tells_two_pictures_with_the_same_clues_apart(tmp_path):
    for grid in ("■□", "□■"), ("□■", "■□"):
        write(grid, tmp_path / "a.non")
        assert read_grid(tmp_path / "a.non") == grid


@given(grids(side=7), st.sampled_from([list, tuple]), st.sampled_from([str, list]), st.booleans())
def test_any_picture_reads_back_from_python(grid, outer, inner, one_line):
    text = f"data = {outer(map(inner, grid))!r}"
    assert files.parse(text if one_line else text.replace(", ", ",\n")) == grid


@given(grids(side=7), st.sampled_from(["", "0"]), st.sampled_from(["", "0"]), st.booleans())
def test_any_puzzle_reads_back_from_any_dialect(grid, no_row, no_column, spaced):
    puzzle = Puzzle.from_grid(grid)
    lines = [f"width {puzzle.width}", f"height {puzzle.height}"]
    for key, clues, empty in ("rows", puzzle.rows, no_row), ("columns", puzzle.columns, no_column):
        lines += [key, *(",".join(map(str, clue)) or empty for clue in clues), *[""] * spaced]
    assert files.parse("\n".join([*lines, "----"])) == puzzle


def test_clues_are_no_picture(saved):
    with pytest.raises(PuzzleError, match="holds clues"):
        read_grid(saved(NON))
    with pytest.raises(PuzzleError, match="holds clues"):
        read_grid(saved(NON + 'goal "110100000010001"'))


def test_a_refused_write_leaves_the_file_alone(tmp_path):
    write(GRID, tmp_path / "a.txt")
    with pytest.raises(PuzzleError, match="Row 2"):
        write(["■■", "■"], tmp_path / "a.txt")
    with pytest.raises(PuzzleError, match=r"\.non or \.txt"):
        write(GRID, tmp_path / "a.png")
    assert [read_grid(file) for file in tmp_path.iterdir()] == [GRID]
