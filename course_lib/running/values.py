"""Reduce any result to plain data, so that none of the learner's code takes part in judging it.

`encode` gives what JSON can hold; `decode` builds ordinary Python values from that.
"""

import sys
from collections import deque
from collections.abc import Iterator, KeysView, ValuesView
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

MAX_SIZE = 200_000  # items and characters in one result
MAX_DEPTH = 60


class TooBig(Exception):
    """The result is far larger than any right one, or contains itself."""


@dataclass(frozen=True, repr=False)
class Other:
    """Stands for an object of a type that no exercise asks for."""

    name: str

    def __repr__(self) -> str:
        return f"<{self.name} object>"


class Yielded(list[Any]):
    """What a generator or another iterator gave."""


class ObjectArray(list[Any]):
    """The items of a numpy array that holds something other than numbers."""


def encode(result: object) -> Any:
    room = MAX_SIZE
    numpy = sys.modules.get("numpy")

    def reduce(value: Any, depth: int) -> Any:
        nonlocal room
        kind = type(value)
        room -= str.__len__(value) + 1 if issubclass(kind, str) else 1
        if (
            room < 0
            or depth > MAX_DEPTH
            or (issubclass(kind, int) and int.bit_length(value) > 9999)
        ):
            raise TooBig
        if value is None or kind in (bool, int, float, str):
            return value
        if numpy and issubclass(kind, numpy.generic):
            return reduce(value.item(), depth + 1)
        if numpy and issubclass(kind, numpy.ndarray):
            if value.size > room:
                raise TooBig
            items = reduce(value.tolist(), depth + 1)
            if value.dtype.kind in "biuf":
                return ["array", value.dtype.name, items]
            return ["objects", *items[1:]] if value.ndim else items
        for base, exact in (int, int.__int__), (float, float.__float__), (str, str.__str__):
            if issubclass(kind, base):
                return exact(value)
        if kind is Fraction:
            return ["fraction", reduce(value.numerator, depth), reduce(value.denominator, depth)]
        if issubclass(kind, dict):
            return ["dict", *(reduce(pair, depth + 1) for pair in dict.items(value))]
        for tag, bases in _COLLECTIONS.items():
            if issubclass(kind, bases):
                return [tag, *(reduce(item, depth + 1) for item in value)]
        return ["other", kind.__name__[:60]]

    return reduce(result, 0)


_COLLECTIONS: dict[str, tuple[type, ...]] = {
    "tuple": (tuple,),
    "list": (list, range, deque, KeysView, ValuesView),
    "set": (set, frozenset),
    "yielded": (Iterator,),
}
_BUILDERS: dict[str, Any] = {kind.__name__: kind for kind in (tuple, list, set, dict)}
_BUILDERS |= {"yielded": Yielded, "objects": ObjectArray}


def decode(data: Any) -> Any:
    match data:
        case ["array", dtype, items]:
            import numpy

            return numpy.array(decode(items), dtype=dtype)
        case ["fraction", numerator, denominator]:
            return Fraction(int(numerator), int(denominator))
        case ["other", name]:
            return Other(str(name))
        case [tag, *items]:
            try:
                return _BUILDERS[tag](map(decode, items))
            except TypeError:  # its keys were of a type that we can't hash any more
                return Other(tag)
    return data


def show(value: Any, most: int = MAX_SIZE) -> str:
    """Like `repr`, but the same in every run. Of each collection, `most` items are written out."""
    if hasattr(value, "dtype"):
        return f"np.array({show(value.tolist(), most)})"
    if isinstance(value, dict):
        items = [f"{show(key, most)}: {show(item, most)}" for key, item in value.items()]
    elif isinstance(value, list | tuple | set) and value:
        items = [show(item, most) for item in value]
    else:
        return "<yields []>" if isinstance(value, Yielded) else repr(value)
    if isinstance(value, set):
        items.sort()
    if len(items) > most + 1:
        items[most:] = [f"… {len(items) - most} more"]
    text = ", ".join(items)
    if isinstance(value, tuple):
        return f"({text},)" if len(value) == 1 else f"({text})"
    if isinstance(value, Yielded):
        return f"<yields [{text}]>"
    return f"[{text}]" if isinstance(value, list) else f"{{{text}}}"


def brief(value: Any, width: int = 90) -> str:
    """The value in at most about `width` characters, with the ends of long collections left out."""
    for most in MAX_SIZE, 24, 12, 6, 3:
        if len(text := show(value, most)) <= width:
            return text
    return text[:width] + "…"
