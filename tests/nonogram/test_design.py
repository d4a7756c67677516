from io import BytesIO

import numpy as np
import pytest
from hypothesis import given
from matplotlib import style
from PIL import Image, ImageDraw

from course_lib import PuzzleError
from course_lib.nonogram import (
    Puzzle,
    from_picture,
    gallery,
    images,
    random_puzzle,
    repair,
    sheet,
    verdict,
)
from course_lib.nonogram.puzzle import differences
from tests.nonogram.oracle import every_solution, grids, noise

KEY = gallery()["key"]
INK = np.array([[cell == "■" for cell in row] for row in KEY])


def painted(dark, light, dtype=np.uint8, scale=1):
    pixels = np.array([light, dark], dtype)[INK.astype(int)]
    return Image.fromarray(pixels.repeat(scale, 0).repeat(scale, 1))


def encoded(image, kind="PNG", **options):
    buffer = BytesIO()
    image.save(buffer, kind, **options)
    return buffer.getvalue()


PICTURES = {
    "grey": encoded(painted(0, 255)),
    "enlarged": encoded(painted(0, 255, scale=13)),
    "one bit": encoded(painted(0, 255).convert("1")),
    "pale": encoded(painted(200, 240)),
    "dim": encoded(painted(10, 60)),
    "16 bits": encoded(painted(20_000, 50_000, np.uint16)),
    "16 bits, clear": encoded(painted(20_000, 5, np.uint16), transparency=5),
    "colours": encoded(painted((200, 0, 0), (255, 255, 0), scale=4)),
    "clear paper": encoded(painted((0, 0, 0, 255), (0, 0, 0, 0))),
    "white on clear": encoded(painted((255, 255, 255, 255), (0, 0, 0, 0))),
    "clear GIF": encoded(painted((90, 0, 0, 255), (0, 0, 0, 0), scale=3), "GIF"),
    "animation": encoded(painted(0, 255), "GIF", save_all=True, append_images=[painted(255, 0)]),
}


@pytest.mark.parametrize("name", PICTURES)
def test_pixel_art_is_taken_cell_for_cell(name):
    assert from_picture(PICTURES[name]) == from_picture(PICTURES[name], size=15) == KEY


@pytest.mark.parametrize("mode", ["L", "RGB", "CMYK"])
def test_a_photo_is_turned_the_right_way_up(mode):
    exif = Image.Exif()
    exif[0x0112] = 6
    photo = painted(30, 220, scale=21).convert(mode).rotate(90, expand=True)
    assert from_picture(encoded(photo, "JPEG", exif=exif), size=15) == KEY


def test_paths_and_open_files(tmp_path):
    path = tmp_path / "key.png"
    path.write_bytes(PICTURES["grey"])
    with path.open("rb") as file:
        assert from_picture(path) == from_picture(str(path)) == from_picture(file) == KEY


def test_a_drawing_keeps_its_proportions():
    image = Image.new("L", (500, 200), 255)
    ImageDraw.Draw(image).ellipse((0, 0, 499, 199), fill=0)
    grid = from_picture(encoded(image))
    assert (len(grid), len(grid[0]), grid[0][0], grid[5]) == (10, 25, "□", "■" * 25)
    assert from_picture(encoded(Image.new("L", (900, 2))), size=3) == ("■■■",)


@pytest.mark.parametrize("ink", [0, 235])
def test_a_thin_pale_line_is_found(ink):
    image = Image.new("L", (600, 600), 255)
    ImageDraw.Draw(image).line((0, 300, 599, 300), ink)
    assert from_picture(encoded(image), size=3) == ("□□□", "■■■", "□□□")
    assert 254 < images.automatic_threshold(encoded(image), 3) < 255


def test_the_grain_of_blank_paper_is_no_picture():
    paper = np.random.default_rng(0).normal(230, 4, (400, 400)).astype(np.uint8)
    assert set("".join(from_picture(encoded(Image.fromarray(paper))))) == {"□"}


@pytest.mark.parametrize("kind", images.FORMATS)
def test_an_image_is_known_by_its_first_bytes(kind):
    assert images.is_image(encoded(painted(0, 255), kind))
    assert not images.is_image(b"BMW logo\n#.#")


def test_thresholds():
    assert set("".join(from_picture(PICTURES["pale"], threshold=128))) == {"□"}
    assert from_picture(PICTURES["pale"], threshold=201) == KEY
    assert from_picture(encoded(painted(252, 255)), size=2) == ("□□",)


@pytest.mark.parametrize(
    ("data", "options", "message"),
    [
        (b"\0\0\0\x18ftypheic" + bytes(40), {}, "HEIC.*JPEG"),
        (b"hello", {}, "not an image"),
        (PICTURES["enlarged"][:-60], {}, "damaged"),
        (PICTURES["grey"], {"size": 0}, "1 to 500"),
        (PICTURES["grey"], {"size": 2.5}, "1 to 500"),
        (PICTURES["grey"], {"threshold": 0.5}, "threshold"),
    ],
    ids=range(6),
)
def test_bad_pictures(data, options, message):
    with pytest.raises(PuzzleError, match=message):
        from_picture(data, **options)


def test_too_many_pixels(monkeypatch):
    monkeypatch.setattr(images, "MAX_PIXELS", 50)
    with pytest.raises(PuzzleError, match="limit"):
        from_picture(PICTURES["grey"])


@given(grids())
def test_repair_makes_a_picture_unique_and_leaves_a_unique_one_alone(grid):
    repaired = repair(grid)
    assert every_solution(Puzzle.from_grid(repaired)) == {repaired}
    assert (repaired == grid) == (len(every_solution(Puzzle.from_grid(grid))) == 1)


def test_repair_never_rubs_out_a_thin_line():
    diagonal = ["□" * n + "■" + "□" * (5 - n) for n in range(6)]
    assert all(row[n] == "■" for n, row in enumerate(repair(diagonal)))


def test_repair_has_a_time_limit_and_says_what_to_try():
    assert repair.__defaults__ == (20,)
    with pytest.raises(TimeoutError, match=r"within 0\.01 seconds.*smaller"):
        repair(noise(30, 30, 0.2), 0.01)


def test_repair_changes_little():
    assert len(differences(repair(["■□", "□■"]), ("■□", "□■"))) == 1
    assert repair(gallery()["ghost"]) == gallery()["ghost"]
    grid = noise(20, 20, 0.5)
    repaired = repair(grid)
    assert 0 < len(differences(grid, repaired)) <= 8
    assert verdict(Puzzle.from_grid(repaired)).grids == (repaired,)


@pytest.mark.parametrize("shape", [(1, 1), (1, 9), (2, 2), (12, 7), (40, 40)])
def test_random_puzzles_are_unique_and_repeatable(shape):
    for seed in range(3):
        puzzle = random_puzzle(*shape, seed)
        assert (puzzle.height, puzzle.width) == shape and any(puzzle.rows)
        assert verdict(puzzle).status == "unique" and puzzle == random_puzzle(*shape, seed)


def test_seeds_differ():
    assert len({random_puzzle(6, 6, seed) for seed in range(10)}) == 10


def test_sheets(tmp_path):
    puzzle = Puzzle.from_grid(KEY)
    with style.context("dark_background"):
        sheet(puzzle, tmp_path / "blank.png")
    sheet(puzzle, tmp_path / "answer.PNG", answer=KEY)
    sheet(puzzle, tmp_path / "blank.pdf")
    blank, answer = (
        np.asarray(Image.open(tmp_path / name).convert("L")) < 100
        for name in ("blank.png", "answer.PNG")
    )
    assert 0 < blank.mean() < 0.02
    rows, columns = np.nonzero(answer & ~blank)
    ink = ~answer[rows.min() : rows.max(), columns.min() : columns.max()]
    assert from_picture(encoded(Image.fromarray(ink)), size=15) == KEY
    assert (tmp_path / "blank.pdf").read_bytes().startswith(b"%PDF")
    with pytest.raises(PuzzleError, match=r"\.png or \.pdf"):
        sheet(puzzle, tmp_path / "blank.doc")
