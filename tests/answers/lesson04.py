import math

import numpy as np


def to_gray(picture):
    return picture @ [0.3, 0.6, 0.1]


def shrink(gray, block):
    small = np.zeros([math.ceil(side / block) for side in gray.shape])
    for r, c in np.ndindex(small.shape):
        small[r, c] = np.mean(gray[r * block :, c * block :][:block, :block])
    return small


def threshold(gray, cutoff):
    return ["".join("□" if value >= cutoff else "■" for value in row) for row in gray]


def picture_to_grid(picture, size, cutoff):
    block = 1
    while block * size < max(picture.shape[:2]):
        block += 1
    return threshold(shrink(to_gray(picture), block), cutoff)


def strip_means(strip, block):
    return [piece.mean() for piece in np.hsplit(strip, range(block, strip.shape[1], block))]


def count_shades(pixels):
    return {shade: pixels.count(shade) for shade in pixels}


def find_cutoff(gray):
    for cutoff in np.arange(gray.max(), gray.min(), -0.25):
        if abs((gray[gray < cutoff].mean() + gray[gray >= cutoff].mean()) / 2 - cutoff) < 0.3:
            return cutoff
    return None
