"""Lesson 4: from a picture to a grid, with numpy.

Each function imports numpy or Pillow for itself, so that listing the lessons loads neither.
"""

from pathlib import Path
from typing import IO, Any

from course_lib.nonogram import EMPTY, FILLED

Array = Any  # a numpy array


def to_gray(picture: Array) -> Array:
    """The brightness of each pixel: 3 parts red, 6 parts green and 1 part blue."""
    values = picture.astype(float)  # uint8 has no room for 6 * 255
    red, green, blue = values[:, :, 0], values[:, :, 1], values[:, :, 2]
    return (3 * red + 6 * green + blue) / 10


def strip_means(strip: Array, block: int) -> list[float]:
    """The mean of each piece of the strip, when it is cut every `block` columns."""
    width = strip.shape[1]
    return [strip[:, left : left + block].mean() for left in range(0, width, block)]


def shrink(gray: Array, block: int) -> Array:
    """The mean of each square of block × block pixels, and of what is left at the edges."""
    import numpy as np

    height, width = gray.shape
    rows = []
    for top in range(0, height, block):
        strip = gray[top : top + block, :]
        rows.append([strip[:, left : left + block].mean() for left in range(0, width, block)])
    return np.array(rows)


def threshold(gray: Array, cutoff: float) -> tuple[str, ...]:
    """The grid that is filled where the picture is darker than the cutoff."""
    import numpy as np

    symbols = np.where(gray < cutoff, FILLED, EMPTY)
    return tuple(["".join(row) for row in symbols])


def picture_to_grid(picture: Array, size: int, cutoff: float) -> tuple[str, ...]:
    """A colour picture as a grid with at most `size` cells each way."""
    gray = to_gray(picture)
    longer = max(gray.shape)
    block = (longer + size - 1) // size  # rounded up, or there would be too many cells
    return threshold(shrink(gray, block), cutoff)


def count_shades(pixels: list[int]) -> dict[int, int]:
    """How many of the pixels have each brightness."""
    counts = {}
    for shade in pixels:
        if shade not in counts:
            counts[shade] = 0
        counts[shade] += 1
    return counts


def find_cutoff(gray: Array) -> float:
    """A cutoff halfway between the mean of the pixels below it and the mean of the rest."""
    cutoff = gray.mean()
    for _ in range(100):
        dark, light = gray[gray < cutoff], gray[gray >= cutoff]
        better = (dark.mean() + light.mean()) / 2
        if better == cutoff:
            break
        cutoff = better
    return float(cutoff)


def sailing_boat() -> Array:
    """The lesson's picture, 150 pixels high and 200 wide."""
    import numpy as np
    from PIL import Image, ImageDraw

    image = Image.new("RGB", (200, 150), (205, 230, 250))
    pen = ImageDraw.Draw(image)
    pen.ellipse((158, 10, 190, 42), fill=(255, 215, 40))  # the sun
    pen.rectangle((0, 128, 200, 150), fill=(110, 190, 225))  # the sea
    pen.polygon([(106, 18), (106, 98), (170, 98)], fill=(225, 40, 35))  # the sails
    pen.polygon([(84, 36), (84, 98), (34, 98)], fill=(30, 70, 200))
    pen.rectangle((92, 2, 98, 110), fill=(50, 35, 25))  # the mast
    pen.polygon([(18, 110), (186, 110), (156, 139), (44, 139)], fill=(105, 60, 30))  # the hull
    return np.array(image)


def load_picture(path: str | Path | IO[bytes]) -> Array:
    """A picture file as an array of red, green and blue, at most 600 pixels each way."""
    import numpy as np
    from PIL import Image, ImageOps

    with Image.open(path) as stored:
        image = ImageOps.exif_transpose(stored)  # cameras store photographs lying on their side
    if image.mode.startswith("I"):  # 16 bits to a pixel, as scanners write
        image = Image.fromarray((np.array(image) // 256).astype(np.uint8))
    paper = Image.new("RGBA", image.size, "white")  # shows through transparent parts
    paper.alpha_composite(image.convert("RGBA"))
    paper.thumbnail((600, 600))
    return np.array(paper.convert("RGB"))
