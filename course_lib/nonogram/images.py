"""From an image to a grid: turn it grey, average each cell, and fill the dark ones."""

from __future__ import annotations

import math
import re
from io import BytesIO
from os import PathLike
from pathlib import Path
from typing import IO, TYPE_CHECKING

from course_lib.errors import PuzzleError
from course_lib.nonogram.puzzle import EMPTY, FILLED, Grid, check_size

if TYPE_CHECKING:  # these take long to load, so each function imports what it uses
    import numpy as np
    from numpy.typing import NDArray
    from PIL.Image import Image

    Greys = NDArray[np.float32]  # one for each cell: 0 is black and 255 is white

Source = str | PathLike[str] | bytes | bytearray | memoryview | IO[bytes]

FORMATS = ("PNG", "JPEG", "GIF", "BMP", "WEBP", "TIFF")
MAX_PIXELS = 64_000_000
USUAL_SIZE = 25  # cells along the longer side
PIXEL_ART = 100  # an image with no more squares than this to a side is taken as it is
ICON = 16  # and in one as small as this, every pixel is a square
FLAT = 8  # greys as close together as this are one grey with some noise

# How the files begin. Phones save HEIC, which Pillow does not read.
READABLE = re.compile(
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|BM....\0\0|RIFF....WEBP|II\*\0|MM\0\*", re.S
)
FROM_PHONE = re.compile(rb"\0...ftyp(he[iv].|m[is]f1|avi[fs])", re.S)


def is_image(content: bytes) -> bool:
    """Does a file with this content begin as an image does?"""
    return bool(READABLE.match(content) or FROM_PHONE.match(content))


def from_picture(source: Source, size: int | None = None, threshold: float | None = None) -> Grid:
    """An image as a grid with `size` cells along its longer side.

    Cells darker than `threshold` (0 is black, 255 white) are filled. If it is left out, it is
    chosen to part the dark from the light. If `size` is, pixel art is taken square for square.
    """
    if threshold is not None and not (threshold == 0 or 1 <= threshold <= 256):
        raise PuzzleError(f"The threshold goes from 0 (black) to 255 (white), not {threshold}.")
    image = on_white_paper(open_image(source))
    cells = shrink(image, size)
    dark = cells < (best_threshold(cells, image) if threshold is None else threshold)
    return tuple("".join(FILLED if cell else EMPTY for cell in row) for row in dark)


def automatic_threshold(source: Source, size: int | None = None) -> float:
    """The threshold that `from_picture` takes when it is given none."""
    image = on_white_paper(open_image(source))
    return best_threshold(shrink(image, size), image)


def open_image(source: Source) -> Image:
    """The first frame of an image, the right way up."""
    from PIL import Image, ImageOps, UnidentifiedImageError

    if isinstance(source, str | PathLike):
        with Path(source).open("rb") as file:
            return open_image(file)
    stream = BytesIO(source) if isinstance(source, bytes | bytearray | memoryview) else source
    try:
        image = Image.open(stream, formats=FORMATS)
        image.draft(None, (2000, 2000))  # a large JPEG can be decoded at a fraction of its size
        if image.width * image.height > MAX_PIXELS:
            raise Image.DecompressionBombError
        image.load()
        ImageOps.exif_transpose(image, in_place=True)
        return image
    except Image.DecompressionBombError:
        raise PuzzleError(f"The image is past the limit of {MAX_PIXELS:,} pixels.") from None
    except UnidentifiedImageError:
        advice = "use PNG, JPEG or GIF. Save a phone's HEIC or AVIF as JPEG"
        raise PuzzleError(f"This is not an image that can be read: {advice}.") from None
    except (OSError, SyntaxError, ValueError) as error:
        raise PuzzleError(f"The image is damaged: {error}.") from None


def on_white_paper(image: Image) -> Image:
    """The image in 256 greys, with white for what is transparent."""
    import numpy as np
    from PIL import Image

    if image.mode.startswith("I"):  # 16 bits, which Pillow would clip to 8 rather than scale
        levels = np.asarray(image)
        greys = (levels // 257).clip(0, 255).astype(np.uint8)
        greys[levels == image.info.get("transparency", -1)] = 255
        return Image.fromarray(greys)
    if not image.has_transparency_data:
        return image.convert("L")
    coloured = image if image.mode == "RGBA" else image.convert("RGBA")
    paper, alpha = Image.new("L", image.size, 255), coloured.getchannel("A")
    paper.paste(coloured.convert("L"), mask=alpha)
    if not any(paper.histogram()[:-FLAT]) and alpha.histogram()[0]:
        paper.paste(0, mask=alpha)  # drawn in white, for a dark page: take its shape
    return paper


def natural_size(image: Image) -> int:
    """The number of squares along the longer side of pixel art, or else the usual size."""
    import numpy as np

    pixels = np.asarray(image)
    edges = [np.flatnonzero((p[1:] != p[:-1]).any(axis=1)) + 1 for p in (pixels, pixels.T)]
    places, longer = np.concatenate(edges).tolist(), max(image.size)
    squares = longer // math.gcd(*image.size, *places) if places and longer > ICON else longer
    return squares if squares <= PIXEL_ART else USUAL_SIZE


def shrink(image: Image, size: int | None) -> Greys:
    """The average grey of each cell."""
    import numpy as np
    from PIL.Image import Resampling

    size = natural_size(image) if size is None else size
    check_size(size, size)
    width, height = (max(1, round(side * size / max(image.size))) for side in image.size)
    return np.asarray(image.convert("F").resize((width, height), Resampling.BOX))


def best_threshold(cells: Greys, image: Image) -> float:
    """Otsu's method: the cut that leaves the dark and the light cells furthest apart."""
    import numpy as np

    greys = np.sort(cells, axis=None).astype(float)
    if greys[-1] - greys[0] < noise(image, greys.size):
        return 256 if greys.mean() < 128 else 0
    darker = np.arange(1, greys.size)
    spread = np.cumsum(greys - greys.mean())[:-1] ** 2 / (darker * (greys.size - darker))
    cut = spread.argmax()
    return float(greys[cut] + greys[cut + 1]) / 2


def noise(image: Image, cells: int) -> float:
    """How much the cells of a blank page could differ by chance.

    A thin, pale line hardly darkens a large cell, but the paper's grain averages out still more.
    """
    from PIL.ImageStat import Stat

    pixels = Stat(image)
    darkest, lightest = pixels.extrema[0]
    by_chance = 8 * pixels.stddev[0] * math.sqrt(cells / pixels.count[0])  # 4 deviations each way
    return FLAT if lightest - darkest < FLAT else min(FLAT, by_chance)
